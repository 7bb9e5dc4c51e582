"""Logging a sweep's runs to SQLite, beside MLflow's client with one batch a run."""

import os
import uuid
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice

import tickertone.tracking  # noqa: F401 (it turns MLflow's telemetry off)

# isort: split
from mlflow import MlflowClient
from mlflow.entities import Metric, Param

from benchmarks.harness import Bench, Outcome, alternate
from tickertone.experiment.results import load_published
from tickertone.tracking.entries import run_entry
from tickertone.tracking.sync import Sync


def measure(bench: Bench) -> Iterator[Outcome]:
    results = load_published(bench.file("study.json"))
    cells = islice(cycle(results.sweeps()["svr"]), bench.pick(100, 1000))
    entries = [replace(run_entry(results, run), fingerprint=str(n)) for n, run in enumerate(cells)]
    os.environ["MLFLOW_TRACKING_URI"] = f"sqlite:///{bench.scratch}/mlflow.db"
    client = MlflowClient()

    def ours() -> str:
        experiment = client.create_experiment(uuid.uuid4().hex, str(bench.scratch))
        Sync(client, experiment).log([replace(entries[0], children=entries[1:])])
        return experiment

    def plain() -> str:
        experiment = client.create_experiment(uuid.uuid4().hex, str(bench.scratch))
        for entry in entries:
            run = client.create_run(experiment, tags=entry.tags, run_name=entry.name).info
            metrics = [Metric(name, x, run.start_time, 0) for name, x in entry.metrics.items()]
            params = [Param(name, str(x)) for name, x in entry.params.items()]
            client.log_batch(run.run_id, metrics, params)
            client.set_terminated(run.run_id)
        return experiment

    def contents(experiment: str) -> list:
        runs = [run.data for run in client.search_runs([experiment])]
        return sorted((sorted(x.params.items()), sorted(x.metrics.items())) for x in runs)

    seconds, (first, second) = alternate(ours, plain)
    sizes = f"{len(entries[0].params)} parameters and {len(entries[0].metrics)} metrics"
    same = contents(first) == contents(second)
    yield Outcome(*seconds, 1, f"{len(entries)} runs of {sizes}", f"same runs: {same}")
