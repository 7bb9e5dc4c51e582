"""A study's rows, as its jobs are handed them. No test label is among those that they train on."""

import logging
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.companies.duplicates import refuse_if_all_repeated
from tickertone.data.classes import classes_of
from tickertone.data.rows import (
    LABELLED,
    UNLABELLED,
    ParsedTable,
    find_roles,
    parse_file,
    read_rows,
    select_roles,
)
from tickertone.digests import verify
from tickertone.errors import InputError
from tickertone.experiment.folds import check_enough_rows, earliest_rows, hold_out
from tickertone.experiment.matching import matched
from tickertone.experiment.metrics import CLASS_METRICS
from tickertone.experiment.prepared import as_prepared
from tickertone.study.sources import Sources
from tickertone.text.repeats import get_deduplication_key

# About the size of a clearly good or bad headline's score in SemEval's training set.
OUTSIDE_STRENGTH = 0.5
MOST_SEEN = 0.2  # of the training rows. With more, the model that saw them is not scored

logger = logging.getLogger(__name__)


class StudyRows:
    def __init__(self, sources: Sources, dated: bool) -> None:
        self.sources, self.study, self.dated = sources, sources.study, dated
        self.data = self.study.data

    def files_behind(self, part: str) -> list[Path]:
        train, test = self.data.train, self.data.test or self.data.train
        others: dict[str, list] = {
            "test": [test],
            "gold": [test, self.sources.gold],
            "outside": [train, test, *self.data.pretraining],
        }
        return list(filter(None, others.get(part, [train])))

    def describe_settings(self) -> list:
        """Return all but the files' content and the code that the rows depend on."""
        study, shipped = self.study, sorted(x.hash_external_code() for x in self.sources.trained)
        return [self.data.reading, self.data.hold_out, study.folds, study.seed, self.dated, shipped]

    def verify(self, part: str) -> None:
        pinned = self.sources.pinned(*self.files_behind(part))
        verify({str(self._at(file)): checksum for file, checksum in pinned.items()})

    def text(self, part: str) -> str:
        """Of the `train`, `test`, `gold` or `outside` rows, the training `dates` or `corpus`."""
        self.verify(part)
        if part == "corpus":
            return "".join(f"{headline}\n" for headline in self._corpus())
        if part == "train":
            check_enough_rows(self.train, self.study.folds.count, self.study.folds.scheme)
            self._check_select_by()
        if part == "test" and self.sources.copy_of(self.data.train):
            refuse_if_all_repeated(self.train, self.test)
        return as_prepared(getattr(self, part))

    def _check_select_by(self) -> None:
        if self.study.select_by in CLASS_METRICS and not classes_of(self.train["score"]):
            raise InputError(
                f"select_by: {self.study.select_by} needs labels that are classes, and those of "
                f"{self.data.train} are graded. Choose metric1, metric2 or metric3."
            )

    @cached_property
    def _split(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """With no test file, rows are held out of the training file."""
        roles = (*LABELLED, "date") if self.dated else LABELLED
        rows = read_rows(self._at(self.data.train), roles, self.data.reading)
        check_labels_differ(rows, self.data.train)
        if self.data.test:
            return rows, rows[:0]
        scheme = self.study.folds.scheme.replace("paper", "grouped")
        fitted, held = hold_out(rows, self.data.hold_out, self.study.seed, scheme)
        if unused := len(rows) - len(fitted) - len(held):
            logger.info(
                "%d rows share a headline with the hold-out, so they are not trained on.", unused
            )
        return rows.iloc[fitted], select_roles(rows.iloc[held], LABELLED)

    @cached_property
    def _test_file(self) -> ParsedTable:
        """Its labels are read only to find the rows to skip."""
        file, reading = self._at(self.data.test), self.data.reading
        return parse_file(
            file, reading, ["headline"], ["score"] * ("skip" in reading.labels.values())
        )

    @cached_property
    def train(self) -> pd.DataFrame:
        """A few rows that a model has seen are marked, so that no fold is scored on them."""
        rows = self._split[0]
        seen = np.any([each.has_seen(rows["headline"]) for each in self.sources.trained], axis=0)
        return rows.assign(seen=seen) if 0 < np.mean(seen) <= MOST_SEEN else rows

    @cached_property
    def dates(self) -> pd.DataFrame:
        """Only the report wants them, so dates that cannot be read stop nothing."""
        file, reading = self._at(self.data.train), self.data.reading
        with suppress(InputError):
            if "date" in find_roles(file, reading, "date"):
                return read_rows(file, (*LABELLED, "date"), reading).loc[self.train.index, ["date"]]
        return pd.DataFrame(columns=["date"])

    @property
    def test(self) -> pd.DataFrame:
        return select_roles(
            self._test_file.get_retained_rows() if self.data.test else self._split[1], UNLABELLED
        )

    @property
    def gold(self) -> pd.DataFrame:
        if not self.data.test:
            return self._split[1]
        given = parse_file(
            file := self._at(self.sources.gold), self.data.reading, ["score"], ["headline"]
        )
        return self.test.assign(
            score=matched(self._test_file, self.data.test, given, file)["score"]
        )

    @property
    def outside(self) -> pd.DataFrame:
        """The rows for pretraining, less every headline that the study trains or tests on."""
        rows = pd.concat(map(self._outside_file, self.data.pretraining)).fillna("")
        taken = set(map(get_deduplication_key, [*self.train["headline"], *self.test["headline"]]))
        shared = rows["headline"].map(get_deduplication_key).isin(taken)
        logger.info(
            "Pretraining on %d rows; %d more are the study's own.", sum(~shared), sum(shared)
        )
        return rows[~shared]

    def _outside_file(self, file: Path) -> pd.DataFrame:
        rows = read_rows(self._at(file), ["headline", "company", "score"])
        are_classes = rows["score"].isin([-1, 0, 1]).all()
        return rows.assign(score=rows["score"] * (OUTSIDE_STRENGTH if are_classes else 1))

    def _corpus(self) -> list[str]:
        """All folds share the vectors, so forward in time they get only what all train on."""
        rows = (
            self.train.iloc[earliest_rows(self.train, self.study.folds.count)]
            if self.dated
            else self.train
        )
        return list(rows["headline"].unique())

    def _at(self, file: Path | str | None) -> Path:
        return self.sources.copy_of(Path(file or "")) or Path(file or "")


def check_labels_differ(rows: pd.DataFrame, file: Path) -> None:
    if rows["score"].nunique() == 1:
        raise InputError(f"{file}: every label is the same, so there is nothing to learn.")
