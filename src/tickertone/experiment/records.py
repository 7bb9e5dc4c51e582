"""Run records: the files of which the leaderboard, the report and MLflow are all views."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tickertone.digests import digest
from tickertone.models.settings import settings_class
from tickertone.stored import read_versioned
from tickertone.study.trial import Trial

FORMAT_VERSION = 1
HISTORY = "history"


@dataclass(kw_only=True)
class Run(Trial):
    """A trial that has been cross-validated and, if final, refitted."""

    # What it was made from.
    rule: str = ""
    digests: dict[str, str] = field(default_factory=dict)  # of data, vectors and code
    commit: str = ""
    fitted_at: str = ""
    libraries: dict[str, str] = field(default_factory=dict)  # the versions that its model needs
    # What came out.
    failure: str = ""  # why it has no scores
    folder: str = ""  # of its saved model, within models/
    seconds: float = 0.0
    megabytes: float | None = None  # of its saved model, with any that it predicts from
    rows_per_second: float | None = None  # when it predicts
    converged: bool = True
    fold_scores: list[dict[str, float]] = field(default_factory=list)
    out_of_fold: list[float] = field(default_factory=list)  # a sweep's cells keep none
    # Where the labels are classes. Each fold's come from thresholds learnt on the other folds.
    out_of_fold_labels: list[float] = field(default_factory=list)
    thresholds: list[float] = field(default_factory=list)  # learnt on all the folds
    test_predictions: list[list[float]] = field(default_factory=list)  # a list a refit
    curves: dict[str, list[float]] = field(default_factory=dict)
    artifacts: dict[str, Any] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        asked = [self.group, self.name, self.model, self.folds, self.seed, self.refits]
        return digest([*asked, self.settings, self.rule, self.digests])

    @property
    def embedding(self) -> str:
        return self.settings["embedding"] if "vectors" in self.files else ""

    @property
    def parts(self) -> list[str]:
        """The folders of the models from which an ensemble predicts."""
        weights = self.artifacts.get("weights", {})
        return [member for member, weight in weights.items() if weight]

    def fail(self, reason: str) -> None:
        """The fits that came before the failure count for nothing."""
        self.failure, self.converged = reason, False
        self.fold_scores, self.out_of_fold, self.test_predictions = [], [], []
        self.out_of_fold_labels, self.thresholds, self.curves, self.artifacts = [], [], {}, {}

    def why_apart(self, folds: dict[str, Any]) -> str:
        """Why its scores cannot be set against those of runs on these folds. Empty if they can."""
        if not self.converged:
            return "it did not converge"
        if reason := settings_class(self.model).unranked:
            return reason
        ours, theirs = self.folds["scheme"], folds["scheme"]  # pairing keeps the study's folds
        return "" if ours == theirs else f"it is on {ours} folds, and the study on {theirs} folds"

    def cv(self, metric: str) -> float:
        return sum(scores[metric] for scores in self.fold_scores) / len(self.fold_scores)


@dataclass(kw_only=True)
class EmbeddingRun:
    name: str
    settings: dict[str, Any]
    digests: dict[str, str]
    commit: str
    fitted_at: str
    failure: str = ""
    seconds: float = 0.0
    scores: dict[str, float] = field(default_factory=dict)
    curves: dict[str, list[float]] = field(default_factory=dict)
    artifacts: dict[str, Any] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        return digest([self.name, self.settings, self.digests])


def summarise(prefix: str, scores: list[dict[str, float]]) -> dict[str, float]:
    """Each metric's mean and, given several scores, its sample standard deviation."""
    names = list(scores[0])
    table = np.array([[each[name] for name in names] for each in scores])
    summary = {f"{prefix}_{name}": x for name, x in zip(names, table.mean(0), strict=True)}
    if len(scores) > 1:
        spreads = zip(names, table.std(0, ddof=1), strict=True)
        summary |= {f"{prefix}_{name}_sd": spread for name, spread in spreads}
    return {name: float(value) for name, value in summary.items()}


def best_run(runs: Iterable[Run], metric: str) -> Run | None:
    """The best converged run by cross-validation. A tie goes to the first."""
    return max((run for run in runs if run.converged), key=lambda run: run.cv(metric), default=None)


def save_runs(runs: Iterable[Run | EmbeddingRun], record: Path) -> None:
    record.parent.mkdir(exist_ok=True)
    record.write_text(json.dumps({"format": FORMAT_VERSION, "runs": [vars(run) for run in runs]}))


def name_in_history(record: Path) -> str:
    runs = map(_as_run, _read(record))
    return f"{HISTORY}/{record.stem}.{digest([run.fingerprint for run in runs])}.json"


def load_runs(records: Iterable[Path]) -> list[Run]:
    return [Run(**run) for record in records for run in _read(record)]


def load_embedding_runs(records: Iterable[Path]) -> list[EmbeddingRun]:
    return [EmbeddingRun(**run) for record in records for run in _read(record)]


def load_history(records: Path) -> list[Run | EmbeddingRun]:
    """Every run that a folder of records has held, the oldest first."""
    held = (run for file in (records / HISTORY).glob("*.json") for run in _read(file))
    return sorted(map(_as_run, held), key=lambda run: run.fitted_at)


def _as_run(run: dict) -> Run | EmbeddingRun:
    return Run(**run) if "group" in run else EmbeddingRun(**run)


def _read(record: Path) -> list[dict]:
    return read_versioned(record, FORMAT_VERSION, record)["runs"]
