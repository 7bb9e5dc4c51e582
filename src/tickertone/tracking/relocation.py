"""Whether a SQLite store still fits its project. MLflow keeps artifacts' absolute paths."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import unquote

from tickertone.digests import short_checksum

LOGGED = "tickertone.logged"  # an experiment's tag: the checksum of the study.json that it holds
ARTIFACTS = "mlruns"
COLUMNS_OF_PATHS = {
    "experiments": ["artifact_location"],
    "runs": ["artifact_uri"],
    "logged_models": ["artifact_location"],
    "model_versions": ["source", "storage_location"],
}
ESCAPES = str.maketrans({"%": "%25", "?": "%3F", "#": "%23"})


def folder_at(place: str) -> Path:
    """MLflow reads a location as a URI, though it writes its default one as a plain path."""
    return Path(unquote(place))


def holds_study(store: Path, study: str) -> bool:
    """Whether the store still has the study, with its artifacts where it expects them."""
    try:
        with closing(open_store(store)) as database:
            query = "SELECT artifact_location FROM experiments WHERE name = ?"
            places = [place for (place,) in database.execute(query, [study])]
            in_place = all(x.is_dir() or not x.is_absolute() for x in map(folder_at, places))
            return bool(places) and in_place and not any(_moves(database, store, study))
    except sqlite3.Error:  # it is absent or broken, and logging will make it or say so
        return False


def finished_logging(store: Path, study: str, manifest: Path) -> bool:
    """Whether logging came to its end for these results. An older copy of a store has others."""
    query = (
        "SELECT value FROM experiment_tags JOIN experiments USING (experiment_id) "
        "WHERE name = ? AND key = ?"
    )
    if not manifest.exists():
        return False
    with suppress(sqlite3.Error), closing(open_store(store)) as database:
        return database.execute(query, [study, LOGGED]).fetchone() == (short_checksum(manifest),)
    return False


def follow_project(store: Path, study: str) -> None:
    """MLflow has no call for this. Runs keep their ids, and all that users added to them."""
    with closing(open_store(store)) as database, database:
        for number, old, new in list(_moves(database, store, study)):
            if Path(old) == folder_at(new):
                _fetch_strays(database, number, folder_at(old), folder_at(new))
            for table, columns in COLUMNS_OF_PATHS.items():
                for column in columns:
                    database.execute(
                        f"UPDATE {table} SET {column} = :new || substr({column}, length(:old) + 1) "
                        f"WHERE instr({column} || '/', :old || '/') = 1",
                        {"old": old, "new": new},
                    )


def _moves(database: sqlite3.Connection, store: Path, study: str) -> Iterator[tuple[int, str, str]]:
    """Each experiment that is this project's, with its old and its new artifact location."""
    experiments = "SELECT experiment_id, name, artifact_location FROM experiments"
    came_along = store.resolve().is_relative_to(Path.cwd())
    for number, name, place in database.execute(experiments).fetchall():
        old, new = folder_at(place), Path.cwd() / ARTIFACTS / str(number)
        right = str(new).translate(ESCAPES)
        if place == right or not old.is_absolute() or old.parts[-2:] != new.parts[-2:]:
            continue
        # Other projects may log to the same store.
        ours = name == study or any((new / run).is_dir() for run in _runs(database, number))
        if place == str(new) or (ours and (came_along or not old.exists())):
            yield number, place, right


def _fetch_strays(database: sqlite3.Connection, experiment: int, old: Path, new: Path) -> None:
    """Left unescaped, a project in `a%20b` has had its artifacts written to `a b`."""
    for run in _runs(database, experiment):
        if old != new and (old / run).is_dir():
            shutil.copytree(old / run, new / run, dirs_exist_ok=True)


def _runs(database: sqlite3.Connection, experiment: int) -> list[str]:
    query = "SELECT run_uuid FROM runs WHERE experiment_id = ?"
    return [run for (run,) in database.execute(query, [experiment])]


def open_store(store: Path) -> sqlite3.Connection:
    """It never creates the file."""
    return sqlite3.connect(f"{store.resolve().as_uri()}?mode=rw", uri=True, timeout=20)
