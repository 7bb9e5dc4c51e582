"""Publishing keeps what the user added or edited, on any file system."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tickertone import durable
from tickertone.workflow.steps.publish import publish_study
from tickertone.workflow.user_files import Listing, get_next_revision

FILES = {"leaderboard.md": "first", "tables/a.csv": "a", "models/tuned/seed0/weights.npz": "1"}


@pytest.fixture(params=["exchange", "two renames"])
def publish(request, tmp_path, monkeypatch):
    """Return a function that publishes files, by name and text, and returns the directory."""
    if request.param == "two renames":  # as on NFS and macOS
        monkeypatch.setattr(durable, "_exchange", lambda *paths: False)

    def publish_files(files, private_files=()):
        source = tmp_path / f"source{len(list(tmp_path.glob('source*')))}"
        for name, text in files.items():
            write_file(source / name, text)
        version_file = tmp_path / f"results/tiny/version-{source.name}.txt"
        publish_study(version_file, {".": source}, Listing(), private_files)
        return version_file.parent

    return publish_files


def write_file(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def read_files(study):
    files = (file for file in study.rglob("*") if file.is_file() and file.name != "made.json")
    return {str(x.relative_to(study)): x.read_text() for x in files if "version-" not in x.name}


def test_added_files_stay_and_outdated_ones_go(publish):
    study = publish(FILES)
    added = {"models/tuned/NOTES.md": "notes", "tables/mine.csv": "mine", ".hidden": "x"}
    for name, text in added.items():
        write_file(study / name, text)
    new = {"leaderboard.md": "second", "models/tuned/seed1/weights.npz": "2"}
    assert read_files(publish(new)) == new | added
    assert read_files(publish({"leaderboard.md": "third"})) == {"leaderboard.md": "third"} | added
    assert [file.name for file in study.glob("version-*")] == ["version-source2.txt"]


def test_an_edit_stays_in_place_until_the_result_changes_and_is_then_kept_beside_it(
    publish, caplog
):
    study = publish(FILES)
    (study / "leaderboard.md").write_text("FIRST")  # of the same size
    (study / "tables/a.csv").write_text("edited")
    assert get_next_revision(study) == 0
    assert read_files(publish(FILES)) == FILES | {
        "leaderboard.md": "FIRST",
        "tables/a.csv": "edited",
    }
    expected = {
        "leaderboard.md": "second",
        "leaderboard.md.edited": "FIRST",
        "tables/a.csv": "edited",
    }
    assert read_files(publish({"leaderboard.md": "second"})) == expected
    assert "Your version is leaderboard.md.edited" in caplog.text
    (study / "leaderboard.md").write_text("again")
    expected |= {"leaderboard.md": "third", "leaderboard.md.edited2": "again"}
    assert read_files(publish({"leaderboard.md": "third"})) == expected


def test_a_listing_without_checksums_tells_edits_by_size_and_date(publish):
    study = publish(FILES)
    listing = json.loads((study / "made.json").read_text())
    (study / "made.json").write_text(json.dumps({"key": "", "sizes": listing["sizes"]}))
    (study / "leaderboard.md").write_text("FIRST")
    os.utime(study / "leaderboard.md", (2**32, 2**32))
    expected = {"leaderboard.md": "second", "leaderboard.md.edited": "FIRST"}
    assert read_files(publish({"leaderboard.md": "second"})) == expected


def test_a_directory_that_cannot_be_removed_blocks_no_later_publication(publish, monkeypatch):
    """On NFS, removing a directory fails while any process has one of its files open."""
    remove_tree = shutil.rmtree

    def remove_unless_open(path, ignore_errors):
        if not Path(path, "logs/open.log").exists():
            remove_tree(path, ignore_errors)

    write_file((study := publish(FILES)) / "logs/open.log", "")
    with monkeypatch.context() as patched:
        patched.setattr(shutil, "rmtree", remove_unless_open)
        for text in ("second", "third", "fourth"):
            assert read_files(publish({"leaderboard.md": text}))["leaderboard.md"] == text
    publish(FILES)
    assert not list(study.parent.glob(".staging/*/"))


def test_user_files_survive_a_kill_between_the_two_renames(publish):
    write_file((study := publish(FILES)) / "NOTES.md", "notes")
    study.rename(study.parent / ".staging/tiny.previous-1")
    assert read_files(publish(FILES)) == FILES | {"NOTES.md": "notes"}


def test_weights_are_shared_and_read_only_unless_a_rule_asks_for_them(publish):
    name = "models/tuned/seed0/weights.npz"
    shared = (publish(FILES) / name).stat()
    assert shared.st_nlink == 2 and not shared.st_mode & 0o222
    private = (publish(FILES, [name]) / name).stat()
    assert private.st_nlink == 1 and private.st_mode & 0o200
