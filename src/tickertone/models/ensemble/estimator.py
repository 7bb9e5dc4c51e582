"""Learning the members' weights."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.models.base import Model
from tickertone.models.ensemble import Settings
from tickertone.models.saving import load_models
from tickertone.models.settings import with_settings


@with_settings
class Ensemble(Settings, Model):
    """It is fitted on rows with a column of out-of-fold predictions for each member.

    Cross-validating it therefore cross-fits the weights. Saved, it reads its members from the
    folders beside its own, and predicts from headlines like any other model.
    """

    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        from scipy.optimize import nnls  # predicting should not wait for it

        predictions = rows[self.members].to_numpy(float)
        known = np.isfinite(predictions).all(axis=1)  # forward in time, the first rows have none
        weights = np.full(len(self.members), 1 / len(self.members))
        if known.any():
            weights, _ = nnls(predictions[known], np.asarray(scores, float)[known])
        self.weights_ = dict(zip(self.members, weights.tolist(), strict=True))
        self.loaded_: dict[str, Model] = {}
        return self

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        predictions = {name: member.predict(rows) for name, member in self.loaded_.items()}
        return weighted_sum(self.weights_, predictions or rows, len(rows))

    def artifacts(self) -> dict[str, Any]:
        return {"weights": self.weights_}

    def known_words(self) -> Iterable[str]:
        return {word for member in self.loaded_.values() for word in member.known_words()}

    def packages(self) -> set[str]:
        return {name for member in self.loaded_.values() for name in member.packages()}

    def write(self, folder: Path) -> None:
        (folder / "weights.json").write_text(json.dumps(self.weights_))

    def read(self, folder: Path) -> Self:
        self.weights_ = json.loads((folder / "weights.json").read_text())
        used = [name for name, weight in self.weights_.items() if weight]
        self.loaded_ = {name: load_models(folder.parents[1] / name) for name in used}
        return self


def weighted_sum(weights: dict[str, float], predictions: Mapping, count: int) -> np.ndarray:
    terms = (
        weight * np.asarray(predictions[name], float) for name, weight in weights.items() if weight
    )
    return sum(terms, np.zeros(count))
