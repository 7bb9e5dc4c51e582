"""Many runs at once, straight to and from a SQLite store.

MLflow has no call for this, and takes six transactions for each run. A test holds these rows to
those that it writes, and pyproject.toml caps its version.
"""

import math
import re
import sqlite3
import uuid
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mlflow.entities import Metric, Run, RunData, RunInfo, RunTag

from tickertone.tracking.entries import Entry
from tickertone.tracking.relocation import open_store
from tickertone.tracking.store import USER

PLAIN_KEY = re.compile(r"\w[\w-]{0,60}([./]\w[\w-]{0,40}){0,4}", re.ASCII)
LONGEST_VALUE = 6000
RUN_NAME = "mlflow.runName"


@dataclass(frozen=True)
class NewRun:
    entry: Entry
    tags: dict[str, str]
    start: int  # in milliseconds

    def is_plain(self) -> bool:
        """It has no files, and nothing that MLflow would cut, alter or refuse."""
        entry, texts = self.entry, self.tags | self.entry.params
        return (
            not (entry.artifacts or entry.texts)
            and all(map(_is_plain_key, [*texts, *entry.metrics, *entry.curves]))
            and all(len(str(value)) <= LONGEST_VALUE for value in texts.values())
            and all(math.isfinite(value) for _, value, _ in entry.points())
        )


@cache
def _is_plain_key(key: str) -> bool:
    return bool(PLAIN_KEY.fullmatch(key))


def add_runs(store: Path, experiment: str, runs: list[NewRun]) -> None:
    """In one transaction, so that a stop leaves all of them or none."""
    with closing(open_store(store)) as database, database:
        query = "SELECT artifact_location FROM experiments WHERE experiment_id = ?"
        [(location,)] = database.execute(query, [experiment])
        database.execute("PRAGMA cache_size = -200000")  # kilobytes, for the indexes
        for run in runs:
            _add(database, run, experiment, location)


def _add(database: sqlite3.Connection, run: NewRun, experiment: str, location: str) -> None:
    entry, start, name = run.entry, run.start, uuid.uuid4().hex

    def insert(table: str, columns: str, rows: list[tuple]) -> None:
        blanks = ", ?" * len(columns.split())
        statement = f"INSERT INTO {table} (run_uuid, {columns}) VALUES ('{name}'{blanks})"
        database.executemany(statement, rows)

    about = {
        "name": run.tags[RUN_NAME],
        "user_id": run.tags[USER],
        "status": entry.status,
        "start_time": start,
        "end_time": start + entry.milliseconds,
        "artifact_uri": f"{location.rstrip('/')}/{name}/artifacts",
        "experiment_id": experiment,
        "lifecycle_stage": "active",
        "source_type": "UNKNOWN",
        **dict.fromkeys(["source_name", "source_version", "entry_point_name"], ""),
    }
    insert("runs", ", ".join(about), [tuple(about.values())])
    insert("tags", "key, value", list(run.tags.items()))
    insert("params", "key, value", [(key, str(x)) for key, x in entry.params.items()])
    points = [(*point, start, False) for point in entry.points()]
    latest = {point[0]: point for point in points}
    insert("metrics", "key, value, step, timestamp, is_nan", points)
    insert("latest_metrics", "key, value, step, timestamp, is_nan", list(latest.values()))


def read_runs(store: Path, experiment: str) -> list[Run]:
    """As store.all_runs, but without their parameters."""
    tags, metrics = defaultdict(list), defaultdict(list)
    among = "JOIN runs USING (run_uuid) WHERE experiment_id = ?"
    with closing(open_store(store)) as database:
        query = f"SELECT run_uuid, key, value FROM tags {among}"
        for run, key, value in database.execute(query, [experiment]):
            tags[run].append(RunTag(key, value))
        query = f"SELECT run_uuid, key, value, timestamp, step FROM latest_metrics {among}"
        for run, *point in database.execute(f"{query} AND NOT is_nan", [experiment]):
            metrics[run].append(Metric(*point))
        query = (
            "SELECT run_uuid, user_id, status, start_time, end_time, lifecycle_stage, "
            "artifact_uri, name FROM runs WHERE experiment_id = ? "
            "ORDER BY start_time DESC, run_uuid"
        )
        return [
            Run(RunInfo(run, experiment, *about), RunData(metrics[run], [], tags[run]))
            for run, *about in database.execute(query, [experiment])
        ]
