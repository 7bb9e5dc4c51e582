"""Training the early-stopping BLSTM."""

from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.models.elstm import Settings
from tickertone.models.neural.stacked import StackedModel
from tickertone.models.settings import with_settings
from tickertone.text.repeats import draw_groups, get_deduplication_key

ROWS_AT_ONCE = 500  # of the validation rows


@with_settings
class Elstm(Settings, StackedModel):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        from tickertone.models.neural.stacked_network import StackedNetwork  # it needs numba

        network = StackedNetwork(self.start_training(), self.units, self.seed, around=self.dropout)
        scores = np.asarray(scores, np.float32)
        held = draw_groups(
            rows["headline"].map(get_deduplication_key), self.validation_share, self.seed
        )
        training, validation = self.encode(rows[~held]), self.encode(rows[held])
        parts = np.array_split(np.arange(len(validation)), 1 + len(validation) // ROWS_AT_ONCE)
        losses, validation_losses = [], []
        for epoch in range(self.epochs):
            losses.append(
                network.run_epoch(training, scores[~held], self.batch_size, self.learning_rate)
            )
            with np.errstate(all="ignore"):  # the losses show a network that diverged
                predicted = [network.forward(validation.batch(each)) for each in parts]
                errors = np.concatenate(predicted) - scores[held]
                validation_losses.append(float(np.mean(errors**2)))
            best_epoch = np.argmin(validation_losses)
            if best_epoch == epoch:
                best_weights = [each.copy() for each in network.weights]
            if epoch - best_epoch >= self.patience:
                break
        self.weights_ = best_weights if self.restore_best else network.weights
        self.curves_ = {"loss": losses, "validation_loss": validation_losses}
        return self
