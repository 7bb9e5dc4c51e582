"""The paper's two BLSTMs in training, with Keras' first weights, dropout and RMSprop.

At 21 units a step is a millisecond of arithmetic, and TensorFlow would spend several more on
starting operations. So the gradient is written out here, and tests hold it to Keras' own.
"""

from collections.abc import Callable

import numpy as np

from tickertone.models.neural.batches import Batch, Sequences
from tickertone.models.neural.recurrence import DIRECTIONS, GATES, backward, forward
from tickertone.models.neural.settings import GRADIENT_LIMIT

DECAY, EPSILON = 0.9, 1e-7  # RMSprop's
Masks = Callable[..., np.ndarray]  # from a share to drop, and a shape


class LstmLayer:
    """`Bidirectional(LSTM(units, activation="softsign", dropout=d, recurrent_dropout=d))`.

    It takes a batch's tokens end to end, [token, feature], and where each row starts.
    """

    def __init__(self, weights: list[np.ndarray], masks: Masks) -> None:
        self.kernel, self.recurrent_kernel, self.bias = weights
        self.masks, self.units = masks, self.recurrent_kernel.shape[1]

    def forward(self, inputs: np.ndarray, starts: np.ndarray, dropout: float) -> np.ndarray:
        rows, (tokens, features) = len(starts) - 1, inputs.shape
        self.starts, self.inputs, self.kept_inputs = starts, inputs[None, None], None
        if dropout:  # as in Keras, each gate has its own masks, and they hold for a whole row
            self.kept_inputs = self.masks(dropout, DIRECTIONS, GATES, rows, features)
            self.inputs = self.kept_inputs.repeat(np.diff(starts), axis=2)
            self.inputs *= inputs
        projected = np.empty((tokens, *self.bias.shape), np.float32)
        np.matmul(self.inputs, self._kernels(self.kernel), out=self._by_mask(projected))
        projected += self.bias
        self.kept_outputs = self.masks(
            dropout, rows if dropout else 0, DIRECTIONS, GATES, self.units
        )
        self.states = forward(projected, self.recurrent_kernel, self.kept_outputs, starts)
        return self.states[0].reshape(tokens, -1)

    def backward(self, d_outputs: np.ndarray) -> list[np.ndarray]:
        """The gradient by its weights, at its last `forward`."""
        d_projected, d_recurrent = backward(
            d_outputs.reshape(self.states[0].shape),
            *self.states,
            self.recurrent_kernel,
            self.kept_outputs,
            self.starts,
        )
        self.d_projected, d_kernel = self._by_mask(d_projected), np.empty_like(self.kernel)
        np.matmul(self.inputs.mT, self.d_projected, out=self._kernels(d_kernel))
        return [d_kernel, d_recurrent, d_projected.sum(0)]

    def d_inputs(self) -> np.ndarray:
        shares = self.d_projected @ self._kernels(self.kernel).mT
        if self.kept_inputs is not None:
            shares *= self.kept_inputs.repeat(np.diff(self.starts), axis=2)
        return shares.sum((0, 1))

    def _kernels(self, kernel: np.ndarray) -> np.ndarray:
        return self._by_mask(kernel.swapaxes(0, 1))

    def _by_mask(self, values: np.ndarray) -> np.ndarray:
        """A view as [direction, mask, :, unit]. Without masks, all four gates are one product."""
        shape = len(values), DIRECTIONS, self.inputs.shape[1], -1
        return values.reshape(shape).transpose(1, 2, 0, 3)


class StackedNetwork:
    """Two bidirectional LSTMs and a linear unit, with dropout inside or around the LSTMs."""

    def __init__(
        self, dimensions: int, units: int, seed: int, inside: float = 0, around: float = 0
    ) -> None:
        self.inside, self.around = inside, around
        self.random = np.random.default_rng(seed)
        weights = [*self._new_lstm(dimensions, units), *self._new_lstm(2 * units, units)]
        weights += [self._glorot(2 * units, 1), np.zeros(1)]
        self.values = np.concatenate(weights, axis=None, dtype=np.float32)
        parts = np.split(self.values, np.cumsum([each.size for each in weights])[:-1])
        self.weights = [part.reshape(x.shape) for part, x in zip(parts, weights, strict=True)]
        self.first, self.second = (LstmLayer(self.weights[x : x + 3], self.masks) for x in (0, 3))
        self.mean_squares = np.zeros_like(self.values)

    def run_epoch(self, sequences: Sequences, scores: np.ndarray, size: int, rate: float) -> float:
        """Returns the mean loss."""
        total = 0.0
        with np.errstate(all="ignore"):  # the losses show a network that diverged
            for rows in sequences.shuffled(size, self.random):
                errors = self.forward(sequences.batch(rows), training=True) - scores[rows]
                gradient = np.concatenate(self.backward(2 * errors / len(rows)), axis=None)
                gradient.clip(-GRADIENT_LIMIT, GRADIENT_LIMIT, out=gradient)
                self.mean_squares += (1 - DECAY) * (gradient**2 - self.mean_squares)
                self.values -= rate * gradient / np.sqrt(self.mean_squares + EPSILON)
                total += float(errors @ errors)
        return total / len(sequences)

    def forward(self, batch: Batch, training: bool = False) -> np.ndarray:
        inside, around = self.inside * training, self.around * training
        (inputs, _, starts), units = batch, self.first.units
        inputs = inputs * self.masks(around, *inputs.shape) if around else inputs
        outputs = self.first.forward(inputs, starts, inside)
        self.kept_between = self.masks(around, *outputs.shape)
        outputs = self.second.forward(outputs * self.kept_between, starts, inside)
        # For each row, what each direction gave when it had read the whole row.
        tokens = np.stack([starts[1:] - 1, starts[:-1]], axis=1).repeat(units, axis=1)
        self.last = tokens, np.arange(2 * units)
        self.kept_summary = self.masks(around, *tokens.shape)
        self.summary = outputs[self.last] * self.kept_summary
        return self.summary @ self.weights[6][:, 0] + self.weights[7]

    def backward(self, d_scores: np.ndarray) -> list[np.ndarray]:
        """The gradient by its weights, at its last `forward`."""
        d_outputs = np.zeros_like(self.kept_between)
        d_outputs[self.last] = np.outer(d_scores, self.weights[6]) * self.kept_summary
        second = self.second.backward(d_outputs)
        first = self.first.backward(self.second.d_inputs() * self.kept_between)
        return [*first, *second, self.summary.T @ d_scores[:, None], d_scores.sum(keepdims=True)]

    def masks(self, share: float, *shape: int) -> np.ndarray:
        if not share:
            return np.ones(shape, np.float32)
        count = int(np.prod(shape))  # 16 random bits each are several times quicker than a float
        draws = self.random.bit_generator.random_raw(count // 4 + 1).view(np.uint16)[:count]
        return (draws >= int(share * 2**16)).reshape(shape) * np.float32(1 / (1 - share))

    def _new_lstm(self, features: int, units: int) -> list[np.ndarray]:
        kernel = np.stack([self._glorot(features, GATES * units) for _ in range(DIRECTIONS)])
        columns, upper = np.linalg.qr(self.random.normal(size=(DIRECTIONS, GATES * units, units)))
        orthogonal = (columns * np.sign(upper.diagonal(0, 1, 2))[:, None]).mT
        bias = np.tile(np.repeat([0, 1, 0, 0], units), (DIRECTIONS, 1))  # remember, at first
        return [kernel, orthogonal, bias]

    def _glorot(self, inputs: int, outputs: int) -> np.ndarray:
        limit = np.sqrt(6 / (inputs + outputs))
        return self.random.uniform(-limit, limit, (inputs, outputs))
