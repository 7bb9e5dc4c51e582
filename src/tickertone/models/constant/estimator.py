"""Predicting one number."""

import json
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.models.base import Model
from tickertone.models.constant import Settings
from tickertone.models.settings import with_settings


@with_settings
class Constant(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        self.score_ = float(np.asarray(scores).mean()) if self.value == "mean" else 0.0
        return self

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        return np.full(len(rows), self.score_)

    def write(self, folder: Path) -> None:
        (folder / "score.json").write_text(json.dumps(self.score_))

    def read(self, folder: Path) -> Self:
        self.score_ = json.loads((folder / "score.json").read_text())
        return self
