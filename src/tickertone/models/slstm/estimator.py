"""Training the standard BLSTM."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.models.neural.stacked import StackedModel
from tickertone.models.settings import with_settings
from tickertone.models.slstm import Settings


@with_settings
class Slstm(Settings, StackedModel):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        from tickertone.models.neural.stacked_network import StackedNetwork  # it needs numba

        network = StackedNetwork(self.start_training(), self.units, self.seed, inside=self.dropout)
        sequences, scores = self.encode(rows), np.asarray(scores, np.float32)
        self.curves_["loss"] = [
            network.run_epoch(sequences, scores, self.batch_size, self.learning_rate)
            for _ in range(self.epochs)
        ]
        self.weights_ = network.weights
        return self
