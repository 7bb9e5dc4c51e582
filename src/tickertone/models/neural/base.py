"""A network over frozen word vectors, as an estimator. NumPy alone predicts with it."""

from abc import abstractmethod
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd

from tickertone.models.base import Model
from tickertone.models.neural.batches import Sequences, word_table
from tickertone.models.neural.settings import Recurrent
from tickertone.models.settings import with_settings


@with_settings
class NeuralModel(Recurrent, Model):
    predicts_from_vectors = True

    @abstractmethod
    def encode(self, rows: pd.DataFrame) -> Sequences: ...

    @abstractmethod
    def run(self, sequences: Sequences) -> np.ndarray:
        """What the network gives with `weights_`."""

    def start_training(self) -> int:
        """Returns the dimensions of its vectors."""
        self.table_ = word_table(self.vectors, self.standardise_vectors)
        self.curves_: dict[str, list[float]] = {}
        return self.table_.vectors.shape[1]

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        with np.errstate(all="ignore"):  # `predict` reports a network that diverged
            return self.run(self.encode(rows))

    def curves(self) -> dict[str, list[float]]:
        return self.curves_

    def known_words(self) -> Iterable[str]:
        return self.table_.numbers

    def write(self, folder: Path) -> None:
        np.savez(folder / "weights.npz", *self.weights_)

    def read(self, folder: Path) -> Self:
        self.table_ = word_table(self.vectors, self.standardise_vectors)
        with np.load(folder / "weights.npz") as weights:
            self.weights_: list[np.ndarray] = list(weights.values())
        return self
