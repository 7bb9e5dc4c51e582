"""Looking each row up among those of the study's files."""

import json
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.digests import digest
from tickertone.errors import InputError
from tickertone.models.base import Model
from tickertone.models.column import Settings
from tickertone.models.settings import with_settings

FILE = "scores.json"


@with_settings
class Column(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        assert self.start
        return self.read(self.start.parent)

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        try:
            return np.array([self.scores_[key] for key in row_keys(rows)])
        except KeyError:
            raise InputError(f"The column {self.column!r} scores only its study's rows.") from None

    def write(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(self.scores_))

    def read(self, folder: Path) -> Self:
        self.scores_: dict[str, float] = json.loads((folder / FILE).read_text())
        return self


def row_keys(rows: pd.DataFrame) -> list[str]:
    return list(map(digest, rows[["id", "headline", "company"]].to_numpy().tolist()))
