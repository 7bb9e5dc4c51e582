"""Which study suits a file's rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from tickertone.data.classes import classes_of
from tickertone.data.rows import UNLABELLED, read_rows
from tickertone.errors import InputError
from tickertone.experiment.study_rows import MOST_SEEN
from tickertone.models import builtin
from tickertone.tables.options import ReadOptions
from tickertone.text.language import ENGLISH, WITHOUT_SPACES, main_language

ROWS_LOOKED_AT = 2_000
CHARACTERS_IN_TIME = 1_100_000  # over all epochs of fine-tuning, for a study of about a minute
MANY_ROWS = 10_000  # one fold of so many tells models apart


@dataclass
class Suited:
    is_full: bool
    rows: int = 0
    characters: int = 0
    has_classes: bool = False
    language: str = ENGLISH
    is_seen: bool = False  # by the built-in model

    @classmethod
    def to(cls, rows: pd.DataFrame, is_full: bool) -> Self:
        some = rows["headline"][:: 1 + len(rows) // ROWS_LOOKED_AT]
        language = main_language(some)
        return cls(
            is_full and language not in WITHOUT_SPACES,  # the paper's models all read words
            len(rows),
            int(rows["headline"].map(len).sum()),
            has_classes="score" in rows and bool(classes_of(rows["score"])),
            language=language,
            is_seen=bool(np.mean(builtin.Settings().has_seen(some)) > MOST_SEEN),
        )

    @classmethod
    def to_unreadable(
        cls, file: Path, reading: ReadOptions, is_full: bool, fault: InputError
    ) -> Self:
        """The user mends the study's file next. Most often only the labels' meaning is missing."""
        try:
            suited = cls.to(read_rows(file, UNLABELLED, reading), is_full)
        except InputError:
            suited = cls(is_full)
        suited.has_classes = "data.labels" in str(fault)
        return suited

    @property
    def is_english(self) -> bool:
        return self.language == ENGLISH

    @property
    def has_spaces(self) -> bool:
        return self.language not in WITHOUT_SPACES

    @property
    def has_builtin(self) -> bool:
        return self.is_english and not self.is_seen

    @property
    def has_one_fold(self) -> bool:
        return self.rows > MANY_ROWS and not self.is_full

    @property
    def epochs(self) -> int:
        """A little text can be gone over more often in the same time."""
        return min(8, max(3, round(CHARACTERS_IN_TIME / (self.characters or CHARACTERS_IN_TIME))))

    def sentences(self) -> Iterator[str]:
        if not self.is_english:
            yield (
                "The text is not English, so VADER and the built-in model are left out. The "
                "study's file shows how to add a multilingual transformer."
            )
        if not self.has_spaces:
            yield "It has no spaces between words, so the models that read words are left out too."
        if self.is_seen:
            yield "The built-in model was trained on many of these rows, so it is left out."
        if self.has_classes:
            yield "The labels are classes, so the best model is chosen by macro-F1."
        if self.is_full:
            yield "This is the paper's whole study."
        elif self.has_spaces:
            yield "This is a quick study. For the paper's whole one, use --full."
