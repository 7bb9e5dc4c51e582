"""The interface of every model."""

import importlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.errors import Diverged
from tickertone.models.settings import with_settings
from tickertone.settings import unknown

WORST_LOSS = 100  # no prediction from -1 to 1 has a squared error above 4


@with_settings
class Model(ABC):
    """A scikit-learn regressor over a frame of `headline` and `company`, whose fields are settings.

    It does not inherit from BaseEstimator, whose import takes longer than a prediction may.
    """

    seed: int
    vectors: Path = Path()  # of its `embedding`, if it has one
    start: Path | None = None  # a folder of weights from its pretraining
    predicts_from_vectors: ClassVar[bool] = False

    @abstractmethod
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self: ...

    def predict(self, rows: pd.DataFrame) -> np.ndarray:
        predicted = self.predict_unclipped(rows).astype(float)
        if not np.isfinite(predicted).all():
            raise Diverged("It diverged: its predictions are not finite numbers.")
        return np.clip(predicted, -1, 1)

    @abstractmethod
    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray: ...

    @abstractmethod
    def write(self, folder: Path) -> None:
        """Save what was learnt, without pickling."""

    @abstractmethod
    def read(self, folder: Path) -> Self: ...

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        for name in settings.keys() - self.get_params().keys():
            raise ValueError(unknown("setting", name, self.get_params()))
        vars(self).update(settings)
        return self

    def score(self, rows: pd.DataFrame, scores: ArrayLike) -> float:
        from sklearn.metrics import r2_score

        return r2_score(scores, self.predict(rows))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        return Tags("regressor", TargetTags(required=True), regressor_tags=RegressorTags())

    def converged(self) -> bool:
        return True

    def check_losses(self) -> None:
        """Clipping would otherwise turn the output of a diverged network into a score."""
        for curve, values in self.curves().items():
            if curve.endswith("loss") and not (
                np.isfinite(values).all() and values[-1] < WORST_LOSS
            ):
                raise Diverged(
                    f"It diverged: its {curve} ended at {values[-1]:.3g}. Lower its learning_rate."
                )

    def curves(self) -> dict[str, list[float]]:
        """Values for each epoch of the last fit."""
        return {}

    def artifacts(self) -> dict[str, Any]:
        """What a reader may want to see of a final model. Each value is kept as JSON."""
        return {}

    def row_artifacts(self, test_rows: pd.DataFrame) -> dict[str, Any]:
        """The same, of how it reads these rows."""
        return {}

    def known_words(self) -> Iterable[str]:
        """Those that it can read, beyond the words of its training rows."""
        return ()

    def packages(self) -> set[str]:
        """What it imports when it predicts, beyond what every model does."""
        return set()


def model_class(name: str) -> type[Model]:
    """`svr` is Svr in models/svr/estimator.py. Imported on demand, as some load TensorFlow."""
    module = importlib.import_module(f"tickertone.models.{name}.estimator")
    return getattr(module, name.capitalize())
