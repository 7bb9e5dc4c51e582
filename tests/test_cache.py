"""Work is cached by what it was made from, and a study is published whole."""

import json
import os
import random
import shutil
import time

import pytest

from checks.outcome import files, outcome
from checks.project import rules_in
from tests.project import Project
from tickertone.study import cache

HEADLINE = ["--headline", "Ostra profit soars", "--company", "Ostra"]
VIEWS = {"report", "publish", "track"}


def edit_rows(file, change):
    """The new file gets an older date."""
    file.write_text(json.dumps(change(json.loads(file.read_text()))))
    os.utime(file, (0, 0))


def test_a_training_file_with_an_older_date_is_noticed(project):
    edit_rows(project.folder / "data/train.json", lambda rows: rows[:-1])
    rules = project.would_run()
    assert rules >= {"prepare", "svr_sweep", "slstm_cbow"} and "word2vec" not in rules


def test_a_new_test_file_refits_nothing(project):
    for name in ("test", "gold"):
        edit_rows(project.folder / f"data/{name}.json", lambda rows: rows[:-5])
    assert project.would_run() == {"prepare", "predict_test", *VIEWS}


def test_what_changes_no_result_reruns_nothing_and_a_dry_run_changes_no_file(project):
    package = project.folder / "src/tickertone"
    for module, text in {
        "models/svr/estimator.py": "# A comment\n",
        "errors.py": "class Other(Exception): ...\n",
        "tables/delimited.py": "EDITED = True\n",
        "cli.py": "EDITED = True\n",
    }.items():
        (package / module).write_text((package / module).read_text() + text)
    edit_rows(project.folder / "data/train.json", lambda rows: [x | {"note": 1} for x in rows])
    assert not project.would_run()
    shutil.rmtree(project.folder / ".snakemake")
    (project.folder / "mlflow.db").unlink()
    before = {x: cache.get_stat_signature(x) for x in project.folder.glob("results/**/*")}
    assert project.would_run() == {"track"}
    assert {x: cache.get_stat_signature(x) for x in project.folder.glob("results/**/*")} == before


def test_a_copy_that_resets_the_dates_of_data_and_results_refits_nothing(project):
    for file in [*project.folder.glob("results/**/*"), *project.folder.glob("data/*")]:
        date = time.time() + random.Random(file.name).randrange(10**4)
        os.utime(file, (date, date), follow_symlinks=False)
    assert project.would_run() <= {"publish", "track"}


def test_a_new_library_version_refits_what_uses_it(project):
    (metadata := project.folder / "src/numba-0.1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: numba\nVersion: 0.1\n")
    rules = project.would_run()
    assert rules >= {"glove", "slstm_cbow"} and not rules & {"word2vec", "svr_sweep"}


def test_a_failed_or_partial_run_leaves_the_published_study_in_service(finished, project):
    served = project.tickertone("predict", *HEADLINE, "--model", "svr")
    misspelt = ["models={svr: {positive_word: excelent}}", "ablations=null"]
    assert "'excelent' is not in" in project.snakemake("-k", config=misspelt, succeeds=False)
    output = project.snakemake("--until", "svr", config=["sweep={C: [1]}"])
    assert "svr" in rules_in(output) and "Leaderboard" not in output
    assert outcome(project) == outcome(finished)
    assert project.tickertone("predict", *HEADLINE, "--model", "svr") == served
    assert not project.would_run()


def test_a_second_study_on_one_corpus_trains_no_embedding(project):
    study = (project.folder / "studies/tiny.yaml").read_text()
    (project.folder / "studies/twin.yaml").write_text(study.replace("{count: 2}", "{count: 3}"))
    rules = Project(project.folder, "twin").would_run()
    assert "slstm_cbow" in rules and not rules & {"tokens", "word2vec", "glove", "svd"}


def test_work_that_was_made_from_other_vectors_is_redone(project):
    """As when a refit of the vectors was stopped before the models that read them."""
    [vectors] = project.folder.glob("results/_kept/embeddings/svd-*/vectors.bin")
    content = vectors.read_bytes()
    vectors.unlink()
    vectors.write_bytes(content[:-1] + b"x")
    rules = project.would_run()
    assert "attention_svd" in rules and "slstm_cbow" not in rules


def test_publishing_keeps_the_users_own_files_and_puts_back_a_lost_one(finished, project):
    (project.results / "models/svr/NOTES.md").write_text("mine")
    (project.results / "leaderboard.md").unlink()
    assert rules_in(project.snakemake()) == {"publish", "track"}
    assert files(project).keys() - files(finished).keys() == {"models/svr/NOTES.md"}
    assert files(finished).items() <= files(project).items()
    assert not project.would_run()


def test_clean_frees_only_when_asked_and_touches_no_study(finished, project):
    changed = ["ablations={c: {vary: {C: [0.5]}}}"]
    project.snakemake("ablation_c", config=changed)
    assert "Add --yes" in project.tickertone("clean")
    assert "ablation_c" not in project.would_run(config=changed)
    assert "Freed" in project.tickertone("clean", "--yes")
    assert "ablation_c" in project.would_run(config=changed) and not project.would_run()
    project.tickertone("clean", "--all", "--yes")
    assert not list(project.folder.glob("results/_kept/fits/*/record.json"))
    assert outcome(project) == outcome(finished)


@pytest.mark.parametrize("large_bytes", [1, 100])
def test_a_file_of_the_same_size_and_date_has_another_digest(tmp_path, monkeypatch, large_bytes):
    monkeypatch.setattr(cache, "MIN_MEMOISED_BYTES", large_bytes)
    digests, found = cache.FileChecksums(), set()
    for text in ("one", "two"):
        (new := tmp_path / "new").write_text(text)
        os.utime(new, (0, 0))
        found.add(digests.compute(new.replace(tmp_path / "corpus")))
    assert len(found) == 2
