"""A trained bidirectional LSTM in NumPy, so that predicting waits for no training library."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

GATES = 4
KERAS_ORDER = [0, 1, 3, 2]  # to input, forget, output, candidate
BATCH_CELLS = 16_384  # rows times units; more fall out of the cache


class Lstm:
    """From the weights of a layers.BidirectionalLstm."""

    def __init__(self, kernel: np.ndarray, recurrent_kernel: np.ndarray, bias: np.ndarray) -> None:
        self.units = recurrent_kernel.shape[1]
        self.kernel, self.recurrent_kernel = _by_gate(kernel), _by_gate(recurrent_kernel)
        self.bias = _by_gate(bias[:, None])

    def project(self, inputs: np.ndarray) -> np.ndarray:
        """Each distinct input's share of each gate: [direction, gate, input, unit]."""
        projected = inputs @ self.kernel
        projected += self.bias
        return projected

    def __call__(self, projected: np.ndarray, index: np.ndarray) -> np.ndarray:
        """`index` is [step, row], into the inputs. Returns [step, row, both directions' units]."""
        steps, rows = index.shape
        outputs = np.empty((steps, rows, 2, self.units), np.float32)
        for way, order in enumerate([range(steps), range(steps - 1, -1, -1)]):
            output = memory = np.zeros((rows, self.units), np.float32)
            for step in order:
                gates = projected[way].take(index[step], axis=1)
                if step != order[0]:
                    gates += output @ self.recurrent_kernel[way]
                opening = np.tanh(gates[:3], out=gates[:3])
                opening += 1  # twice the sigmoid
                opening[0] *= _softsign(gates[3])
                memory = np.multiply(opening[1], memory, out=opening[1])
                memory += opening[0]
                memory *= 0.5
                output = np.multiply(opening[2], _softsign(memory), out=opening[2])
                output *= 0.5
                outputs[step, :, way] = output
        return outputs.reshape(steps, rows, -1)


def _by_gate(weights: np.ndarray) -> np.ndarray:
    """Halved for the three sigmoid gates, as a sigmoid is quickest by way of tanh(x / 2)."""
    ways, inputs, _ = weights.shape
    by_gate = weights.reshape(ways, inputs, GATES, -1).swapaxes(1, 2)[:, KERAS_ORDER]
    return np.ascontiguousarray(by_gate * np.array([0.5, 0.5, 0.5, 1], np.float32)[:, None, None])


def _softsign(values: np.ndarray) -> np.ndarray:
    divisors = np.abs(values)
    divisors += 1
    return np.divide(values, divisors, out=divisors)


class EqualRows(NamedTuple):
    rows: np.ndarray
    places: np.ndarray  # [step, row]: of their tokens, among all the rows' tokens end to end


def equal_rows(lengths: np.ndarray, units: int) -> Iterator[EqualRows]:
    """Batches of rows of one length, which need no padding."""
    starts, size = np.cumsum(lengths) - lengths, max(1, BATCH_CELLS // units)
    for length in np.unique(lengths):
        rows = np.flatnonzero(lengths == length)
        for first in range(0, len(rows), size):
            batch = rows[first : first + size]
            yield EqualRows(batch, starts[batch] + np.arange(length)[:, None])
