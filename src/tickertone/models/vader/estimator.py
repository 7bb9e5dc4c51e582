"""VADER's compound score."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from tickertone.companies.words import ORDINARY
from tickertone.models.base import Model
from tickertone.models.settings import with_settings
from tickertone.models.vader import Settings

_analyser = cache(SentimentIntensityAnalyzer)


@with_settings
class Vader(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        return self

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        headlines = rows["headline"].tolist()
        return np.array([_analyser().polarity_scores(each)["compound"] for each in headlines])

    def known_words(self) -> Iterable[str]:
        return ORDINARY

    def packages(self) -> set[str]:
        return {"vaderSentiment"}

    def write(self, folder: Path) -> None:
        (folder / "untrained.txt").write_text("VADER has no weights of ours.\n")

    def read(self, folder: Path) -> Self:
        return self
