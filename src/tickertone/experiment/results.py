"""A finished study: its runs, and the test labels if they may be read."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tickertone.companies.duplicates import repeated_rows
from tickertone.data.classes import classes_of
from tickertone.digests import short_checksum
from tickertone.errors import InputError
from tickertone.experiment.manifest import read_manifest
from tickertone.experiment.metrics import ALL_METRICS, CLASS_METRICS, METRICS, score, score_classes
from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.records import (
    EmbeddingRun,
    Run,
    load_embedding_runs,
    load_runs,
    summarise,
)
from tickertone.experiment.thresholds import to_labels
from tickertone.models.settings import settings_class
from tickertone.study.trial import CONSTANTS, FINAL


@dataclass(frozen=True)
class Results:
    study: str
    title: str
    sample: bool
    select_by: str
    notes: list[str]
    runs: list[Run]
    embeddings: list[EmbeddingRun]
    train: pd.DataFrame
    test: pd.DataFrame
    grids: dict[str, dict[str, str]] = field(default_factory=dict)  # axes, and values as set
    gold: pd.DataFrame | None = None
    dates: pd.DataFrame | None = None  # of the training rows
    outside: pd.DataFrame | None = None  # the rows that any model was pretrained on

    def group(self, name: str) -> list[Run]:
        return [run for run in self.runs if run.group == name]

    def sweeps(self) -> dict[str, list[Run]]:
        """The cells of each model that has a grid."""
        cells: dict[str, list[Run]] = {}
        for run in filter(lambda run: run.is_cell, self.runs):
            cells.setdefault(run.label, []).append(run)
        return cells

    def ablations(self) -> dict[str, list[Run]]:
        return {run.group: self.group(run.group) for run in self.runs if run.reference}

    @cached_property
    def folds(self) -> dict[str, Any]:
        """The study's own. No setting moves the constant baselines off them."""
        constants = (run for run in self.runs if run.label in CONSTANTS)
        return next(constants, self.runs[0]).folds

    @cached_property
    def classes(self) -> list[float]:
        """None if the labels are graded, or the runs were made before classes were scored."""
        return classes_of(self.train["score"]) if any(x.thresholds for x in self.runs) else []

    @property
    def metrics(self) -> tuple[str, ...]:
        return ALL_METRICS if self.classes else METRICS

    @property
    def leading_metrics(self) -> tuple[str, ...]:
        """The same, with the three that a reader wants most in front."""
        return (*CLASS_METRICS, *METRICS) if self.select_by in CLASS_METRICS else self.metrics

    def finals(self) -> list[Run]:
        """Those that are ranked, the best by cross-validation first."""
        return [run for run in self._scored_finals() if not run.why_apart(self.folds)]

    def apart(self) -> list[Run]:
        """The final runs whose scores cannot be set against the rest's."""
        return [run for run in self._scored_finals() if run.why_apart(self.folds)]

    def _scored_finals(self) -> list[Run]:
        scored = [run for run in self.group(FINAL) if not run.failure]
        return sorted(scored, key=lambda run: -run.cv(self.select_by))

    def failed_finals(self) -> list[Run]:
        return [run for run in self.group(FINAL) if run.failure]

    def failures(self) -> list[str]:
        """A sentence for each failed run, and one for all of a sweep's."""
        said = {}
        for run in filter(lambda run: run.failure, self.runs):
            name = run.name if run.group == FINAL else f"In {run.group}, {run.name}"
            said[f"A part of {run.group}" if run.is_cell else name] = run.failure
        said |= {f"The embedding {x.name}": x.failure for x in self.embeddings if x.failure}
        return [f"{name} failed and is not ranked. {reason}" for name, reason in said.items()]

    def left_out(self) -> list[str]:
        """Sentences on the runs that are not ranked, and the test rows that are not scored."""
        said = self.failures()
        said += [f"{x.name} is not ranked, as {x.why_apart(self.folds)}." for x in self.apart()]
        if self.gold is not None and (count := self.repeated.sum()):
            said.append(
                f"{count} of the {len(self.test)} test rows repeat the headline and company of a "
                "training row, and do not count in the test scores."
            )
        for rows, seen in (("training", self.train.get("seen", [])), ("test", self.seen)):
            if count := sum(seen):
                said.append(
                    f"The built-in model was trained on {count} of the {len(seen)} {rows} rows, so "
                    "no model is scored on those. To score them, leave it out of the study."
                )
        return said

    def chosen(self) -> dict[str, Run]:
        """For each ranked model, its run on the embedding that cross-validation picks."""
        return _first_of_each_model(self.finals())

    def usable(self) -> dict[str, Run]:
        """The run that each model's name stands for: the chosen ones, then those apart."""
        return _first_of_each_model([*self.finals(), *self.apart()])

    def champion(self) -> Run | None:
        return next(iter(self.chosen().values()), None)

    def downstream(self, embedding: str) -> Run | None:
        """The best run on an embedding: of a model that compares embeddings, if there is one."""
        scored = [*self.finals(), *(run for run in self.runs if not run.why_apart(self.folds))]
        users = [run for run in scored if run.embedding == embedding]
        comparing = [run for run in users if settings_class(run.model).compares_embeddings]
        return next(iter(comparing or users), None)

    @cached_property
    def repeated(self) -> np.ndarray:
        """Which test rows the models were trained on."""
        return repeated_rows(self.train, self.test)

    @cached_property
    def seen(self) -> np.ndarray:
        """Which test rows a model was trained on before the study began."""
        places = [
            at for run in self.runs for at in run.artifacts.get("seen", {}).get("test_rows", [])
        ]
        return np.isin(np.arange(len(self.test)), places)

    @cached_property
    def counted(self) -> np.ndarray:
        """Which test rows are scored. One whose gold label is skipped has none."""
        return ~(self.repeated | self.seen) & (
            self.gold is not None and self.gold["score"].notna().to_numpy()
        )

    @cached_property
    def counted_gold(self) -> pd.DataFrame | None:
        """The test rows that are scored, with their labels."""
        return self.gold[self.counted] if self.gold is not None and self.counted.any() else None

    def counted_predictions(self, run: Run) -> list[list[float]]:
        """Each seed's, for the rows of `counted_gold`."""
        return [np.array(each)[self.counted].tolist() for each in run.test_predictions]

    def counted_labels(self, run: Run) -> list[np.ndarray]:
        """The same as classes, if both the training labels and the test labels are."""
        if self.counted_gold is None or not (
            self.classes and classes_of(self.counted_gold["score"])
        ):
            return []
        return [to_labels(x, run.thresholds, self.classes) for x in self.counted_predictions(run)]

    def test_scores(self, run: Run) -> list[dict[str, float]]:
        """A set for each seed. Empty unless the run is final and there are labels."""
        if (gold := self.counted_gold) is None:
            return []
        seeds = [score(gold["score"], x, gold["headline"]) for x in self.counted_predictions(run)]
        for scores, labels in zip(seeds, self.counted_labels(run), strict=False):
            scores |= score_classes(gold["score"], labels)
        return seeds

    def summary(self, run: Run) -> dict[str, float]:
        if run.failure:
            return {}
        tested = self.test_scores(run)
        return summarise("cv", run.fold_scores) | (summarise("test", tested) if tested else {})


def _first_of_each_model(runs: list[Run]) -> dict[str, Run]:
    first: dict[str, Run] = {}
    for run in runs:
        if not run.baseline:
            first.setdefault(run.label, run)
    return first


def load_results(
    about: dict, records: list[Path], embeddings: list[Path], rows: list[Path]
) -> Results:
    """`rows` holds train.json and test.json, and any of gold, dates and outside."""
    frames = {file.stem: load_prepared(file) for file in rows}
    return Results(
        **about, runs=load_runs(records), embeddings=load_embedding_runs(embeddings), **frames
    )


def load_published(file: Path) -> Results:
    folder, manifest = file.parent, read_manifest(file)
    kinds = (manifest.records, manifest.embeddings, manifest.rows)
    for name, checksum in (pair for kind in kinds for pair in kind.items()):
        if not (folder / name).is_file() or short_checksum(folder / name) != checksum:
            raise InputError(
                f"{folder / name} is missing, or has changed since the study's report was made. "
                "Run the study again, which also logs it."
            )
    records, embeddings, rows = ([folder / name for name in kind] for kind in kinds)
    return load_results(manifest.about, records, embeddings, rows)
