"""Runs written straight to SQLite, against the same runs logged through MLflow's client."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from tickertone.experiment.results import load_published
from tickertone.tracking.bulk import read_runs
from tickertone.tracking.entries import study_entries
from tickertone.tracking.store import all_runs, connect_to_write
from tickertone.tracking.sync import Sync

ODD = [
    {"params": {"long": "x" * 7000}},
    {"params": {"quoted": "'); DROP TABLE runs; --", "with space": "é\n"}},
    {"metrics": {"huge": float("inf")}},
    {"curves": {"loss/fold0": [0.5, 0.25, 0.3]}},
    {"tags": {"failure": "It diverged."}, "metrics": {}},
    {"artifacts": {"words": {"good": 1}}},
]


def rows_of(database, experiment):
    """Each run's rows in every table, less its id, its parent's and the time of day."""
    database.row_factory, runs = sqlite3.Row, []
    query = "SELECT * FROM runs WHERE experiment_id = ? ORDER BY start_time"
    for run in map(dict, database.execute(query, [experiment]).fetchall()):
        name, start = run.pop("run_uuid"), run.pop("start_time")
        run["artifact_uri"] = run["artifact_uri"].replace(name, "")
        run |= {"end_time": run["end_time"] - start, "experiment_id": 0}
        for table in ("tags", "params", "metrics", "latest_metrics"):
            found = database.execute(f"SELECT * FROM {table} WHERE run_uuid = ?", [name])
            run[table] = sorted(
                repr({**x, "run_uuid": 0, "timestamp": x.get("timestamp", start) - start})
                for x in map(dict, found)
                if x["key"] != "mlflow.parentRunId"
            )
        runs.append(run)
    return runs


def test_it_writes_and_reads_what_the_client_does(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    monkeypatch.setenv("MLFLOW_TRACKING_URI", f"sqlite:///{project.folder}/mlflow.db")
    sweep = study_entries(load_published(project.results / "study.json"))[0]
    odd = [replace(sweep.children[0], fingerprint=str(n), **x) for n, x in enumerate(ODD)]
    sweep.children += odd
    with connect_to_write(project.study) as client:
        quick, slow = (client.create_experiment(x, str(project.folder / "files")) for x in "ab")
        Sync(client, quick).log([sweep])
        one_by_one = Sync(client, slow)
        one_by_one.store = None
        one_by_one.log([sweep])
        with closing(sqlite3.connect("mlflow.db")) as database:
            assert len(written := rows_of(database, quick)) == 1 + len(sweep.children)
            assert written == rows_of(database, slow)
        client.delete_run(next(all_runs(client, quick)).info.run_id)
        read = read_runs(project.folder / "mlflow.db", quick)
        for ours, theirs in zip(read, all_runs(client, quick), strict=True):
            assert (ours.info, ours.data.tags) == (theirs.info, theirs.data.tags)
            assert ours.data.metrics == theirs.data.metrics
