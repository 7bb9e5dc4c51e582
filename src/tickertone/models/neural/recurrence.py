"""The step-by-step part of a bidirectional LSTM and its gradient, compiled by numba.

At 21 units, a TensorFlow loop spends nearly all its time starting operations. Here a batch is
its rows' tokens end to end, so there is no padding either: row r is starts[r]:starts[r + 1].
The loops index whole arrays, because in numba taking a view costs more than a step's arithmetic.
"""

import numpy as np

from tickertone.compiling import compiler

DIRECTIONS, GATES = 2, 4
INPUT, FORGET, CANDIDATE, OUTPUT = range(GATES)  # Keras' order
ZERO, ONE = np.float32(0), np.float32(1)

compiled = compiler(fastmath={"contract", "reassoc"}, error_model="numpy")


@compiled
def forward(
    projected: np.ndarray,  # [token, direction, gate * unit]: the input's share of each gate
    kernels: np.ndarray,  # [direction, unit, gate * unit]
    kept: np.ndarray,  # [row, direction, gate, unit]: the recurrent dropout masks, or no rows
    starts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each token's outputs, memories and activated gates."""
    _, units, width = kernels.shape
    outputs = np.empty((len(projected), DIRECTIONS, units), np.float32)
    memories, activated = np.empty_like(outputs), np.empty_like(projected)
    kernel, sums = np.empty((units, width), np.float32), np.empty(width, np.float32)
    gates = activated.reshape(len(projected), DIRECTIONS, GATES, units)
    output, memory = np.empty(units, np.float32), np.empty(units, np.float32)
    for way in range(DIRECTIONS):
        kernel[:] = kernels[way]
        for row in range(len(starts) - 1):
            if len(kept):
                _mask(kernels[way], kept[row, way], kernel)
            output[:] = memory[:] = 0
            for t in _in_reading_order(starts, row, way):
                for k in range(width):
                    sums[k] = projected[t, way, k]
                _add_product(output, kernel, sums)
                for k in range(width):
                    sigmoid, softsign = _sigmoid(sums[k]), _softsign(sums[k])
                    is_candidate = (k >= CANDIDATE * units) & (k < OUTPUT * units)
                    activated[t, way, k] = softsign if is_candidate else sigmoid
                for u in range(units):
                    new = gates[t, way, INPUT, u] * gates[t, way, CANDIDATE, u]
                    memory[u] = memories[t, way, u] = gates[t, way, FORGET, u] * memory[u] + new
                    output[u] = outputs[t, way, u] = gates[t, way, OUTPUT, u] * _softsign(memory[u])
    return outputs, memories, activated


def backward(
    d_outputs: np.ndarray,
    outputs: np.ndarray,
    memories: np.ndarray,
    activated: np.ndarray,
    kernels: np.ndarray,
    kept: np.ndarray,
    starts: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The loss's gradient by `projected` and by `kernels`, from its gradient by the outputs."""
    d_projected = _d_projected(d_outputs, memories, activated, kernels, kept, starts)
    earlier = np.empty_like(outputs)
    earlier[1:, 0], earlier[:-1, 1] = outputs[:-1, 0], outputs[1:, 1]
    earlier[starts[:-1], 0] = earlier[starts[1:] - 1, 1] = 0
    read = earlier[:, :, None]
    if len(kept):
        read = read * kept.repeat(np.diff(starts), axis=0)
    by_mask = d_projected.reshape(*read.shape[:3], -1)
    d_kernels = read.transpose(1, 2, 3, 0) @ by_mask.transpose(1, 2, 0, 3)
    return d_projected, d_kernels.swapaxes(1, 2).reshape(kernels.shape)


@compiled
def _d_projected(
    d_outputs: np.ndarray,
    memories: np.ndarray,
    activated: np.ndarray,
    kernels: np.ndarray,
    kept: np.ndarray,
    starts: np.ndarray,
) -> np.ndarray:
    _, units, width = kernels.shape
    d_projected, kernel = np.empty_like(activated), np.empty((units, width), np.float32)
    gates = activated.reshape(len(activated), DIRECTIONS, GATES, units)
    d_gates = d_projected.reshape(gates.shape)
    d_later_output, d_memory = np.empty(units, np.float32), np.empty(units, np.float32)
    for way in range(DIRECTIONS):
        kernel[:] = kernels[way]
        for row in range(len(starts) - 1):
            if len(kept):
                _mask(kernels[way], kept[row, way], kernel)
            d_later_output[:] = d_memory[:] = 0
            for t in _in_reading_order(starts, row, 1 - way):
                before = t + 1 if way else t - 1
                has_before = starts[row] <= before < starts[row + 1]
                for u in range(units):
                    i, f = gates[t, way, INPUT, u], gates[t, way, FORGET, u]
                    c, o = gates[t, way, CANDIDATE, u], gates[t, way, OUTPUT, u]
                    squashed = _softsign(memories[t, way, u])
                    earlier = memories[before, way, u] if has_before else ZERO
                    d_output = d_outputs[t, way, u] + d_later_output[u]
                    d_cell = d_memory[u] + d_output * o * _softsign_slope(squashed)
                    d_gates[t, way, INPUT, u] = d_cell * c * i * (ONE - i)
                    d_gates[t, way, FORGET, u] = d_cell * earlier * f * (ONE - f)
                    d_gates[t, way, CANDIDATE, u] = d_cell * i * _softsign_slope(c)
                    d_gates[t, way, OUTPUT, u] = d_output * squashed * o * (ONE - o)
                    d_memory[u] = d_cell * f
                for u in range(units if has_before else 0):
                    total = ZERO
                    for k in range(width):
                        total += kernel[u, k] * d_projected[t, way, k]
                    d_later_output[u] = total
    return d_projected


@compiled
def _add_product(vector: np.ndarray, matrix: np.ndarray, sums: np.ndarray) -> None:
    """Three rows at a time, as storing the sums costs more than adding to them."""
    rows, width = matrix.shape
    for u in range(0, rows - 2, 3):
        a, b, c = vector[u], vector[u + 1], vector[u + 2]
        for k in range(width):
            sums[k] += a * matrix[u, k] + b * matrix[u + 1, k] + c * matrix[u + 2, k]
    for u in range(rows - rows % 3, rows):
        for k in range(width):
            sums[k] += vector[u] * matrix[u, k]


@compiled
def _in_reading_order(starts: np.ndarray, row: int, direction: int) -> range:
    first, last = starts[row], starts[row + 1] - 1
    return range(last, first - 1, -1) if direction else range(first, last + 1, 1)


@compiled
def _mask(kernel: np.ndarray, kept: np.ndarray, masked: np.ndarray) -> None:
    """Dropping a unit's output for one gate is dropping its weights to that gate."""
    units = len(kernel)
    source, target = kernel.reshape(units, GATES, units), masked.reshape(units, GATES, units)
    for unit in range(units):
        for gate in range(GATES):
            scale = kept[gate, unit]
            for k in range(units):
                target[unit, gate, k] = source[unit, gate, k] * scale


@compiled
def _sigmoid(value: np.float32) -> np.float32:
    """Within 2e-6. It takes exp(x) as exp(x / 64) ** 64, as numba cannot vectorise `exp`."""
    x = min(max(value, np.float32(-20)), np.float32(20)) * np.float32(-1 / 64)
    power = ONE
    for order in range(6, 0, -1):
        power = ONE + power * x * np.float32(1 / order)
    for _ in range(6):
        power *= power
    return ONE / (ONE + power)


@compiled
def _softsign(value: np.float32) -> np.float32:
    return value / (ONE + abs(value))


@compiled
def _softsign_slope(result: np.float32) -> np.float32:
    return (ONE - abs(result)) * (ONE - abs(result))
