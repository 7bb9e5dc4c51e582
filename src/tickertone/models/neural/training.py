"""The training loop of a Keras network: shuffled batches, each step one call of one graph."""

from collections.abc import Sequence

import numpy as np

from tickertone.models.losses import row_losses
from tickertone.models.neural.backend import keras, tf
from tickertone.models.neural.batches import Batch, Sequences

__all__ = ["Trainer", "keras"]


class Trainer:
    def __init__(
        self,
        network: keras.Model,
        token_shape: list[int],
        optimiser: keras.Optimizer,
        batch_size: int,
        seed: int,
        sign_penalty: float,
    ) -> None:
        self.network, self.batch_size = network, batch_size
        self.random = np.random.default_rng(seed)
        weights = network.trainable_weights
        optimiser.build(weights)
        self.set_rate = optimiser.learning_rate.assign

        def step(scores: tf.Tensor, *batch: tf.Tensor) -> tf.Tensor:
            with tf.GradientTape() as tape:
                predicted = network(Batch(*batch), training=True)
                value = tf.reduce_mean(row_losses(scores, predicted, sign_penalty))
            optimiser.apply(tape.gradient(value, weights), weights)
            return value

        self.step = tf.function(step, autograph=False).get_concrete_function(
            tf.TensorSpec([None]),
            tf.TensorSpec([None, *token_shape]),
            tf.TensorSpec([None], tf.int32),
            tf.TensorSpec([None], tf.int32),
        )

    def run_epoch(
        self, sequences: Sequences, scores: np.ndarray, rates: Sequence[float] = ()
    ) -> float:
        """Returns the mean loss. The learning rate goes from the first of `rates` to the second."""
        total, batches = 0.0, list(sequences.shuffled(self.batch_size, self.random))
        for number, rows in enumerate(batches):
            if rates:
                self.set_rate(np.interp(number / len(batches), [0, 1], rates))
            arguments = map(tf.constant, [scores[rows], *sequences.batch(rows)])
            total += len(rows) * float(self.step(*arguments))
        return total / len(sequences)
