"""GloVe (Pennington et al., 2014), trained by AdaGrad on a co-occurrence matrix on disk.

Within a part of the matrix, words of remainder r (modulo the number of parts) meet words of just
one other remainder. Those cells are a tile. A tile's vectors fit in the processor's cache, and no
two tiles of a part share a word, so threads never collide and their number changes no result.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from tickertone.compiling import compiler
from tickertone.embeddings.cooccurrence import CELL, temporary_matrix
from tickertone.embeddings.vectors import Embedding
from tickertone.embeddings.vocabulary import build_vocabulary
from tickertone.errors import InputError
from tickertone.progress import Progress

EXAMPLE = np.dtype([("row", "i4"), ("column", "i4"), ("target", "f4"), ("weight", "f4")])
WORD, CONTEXT = 0, 1
VALUE, SQUARED_STEPS = 0, 1


@dataclass(frozen=True)
class Factors:
    vectors: np.ndarray  # [WORD or CONTEXT, word, dimension]
    biases: np.ndarray  # [WORD or CONTEXT, word]
    losses: list[float]


def train_glove(
    tokens: Path,
    *,
    min_count: int,
    window: int,
    weight_by_distance: bool,
    memory_mb: float,
    threads: int = 1,
    **training: Any,
) -> Embedding:
    """Count, then factorise. `training` holds the settings of `factorise`."""
    vocabulary = build_vocabulary(tokens, min_count, threads)
    counting = {"window": window, "weight_by_distance": weight_by_distance, "memory_mb": memory_mb}
    with temporary_matrix(tokens, vocabulary, **counting, threads=threads) as parts:
        factors = factorise(parts, len(vocabulary.words), threads=threads, **training)
    return Embedding(vocabulary.words, factors.vectors.sum(axis=0), factors.losses)


def factorise(
    parts: list[Path],
    words: int,
    *,
    dimensions: int,
    epochs: int,
    learning_rate: float,
    x_max: float,
    alpha: float,
    target: str,
    seed: int,
    threads: int = 1,
) -> Factors:
    """Fit the matrix, whose files are overwritten. A loss is the mean of f(X) * error^2 / 2."""
    random = np.random.default_rng(seed)
    vectors = np.ones((2, words, 2, dimensions), np.float32)
    vectors[:, :, VALUE] = (random.random((2, words, dimensions), np.float32) - 0.5) / dimensions
    biases = np.ones((2, words, 2), np.float32)
    biases[:, :, VALUE] = 0
    learn = partial(_learn, vectors, biases, np.float32(learning_rate))
    to_target = {"log": np.log, "log1p": np.log1p}[target]

    def arrange(part: Path, random: np.random.Generator) -> np.ndarray:
        """Shuffle a part within its tiles, and return where its threads' shares start."""
        cells = np.fromfile(part, CELL)
        cells = cells.take(random.permutation(len(cells)))
        tiles = np.minimum(cells["row"] % len(parts), cells["column"] % len(parts))
        order = np.argsort(tiles.astype(np.min_scalar_type(len(parts))), kind="stable")
        cells, tiles = cells.take(order), tiles[order]
        weights = np.minimum(1, (cells["count"] / x_max) ** alpha)
        columns = [cells["row"], cells["column"], to_target(cells["count"]), weights]
        np.rec.fromarrays(columns, EXAMPLE).tofile(part)
        even_shares = np.arange(1, threads) * len(cells) // threads
        return np.searchsorted(tiles, tiles[even_shares]) if len(cells) else even_shares

    losses = []
    progress = Progress("GloVe", epochs * len(parts))
    with ThreadPoolExecutor(threads) as pool:
        shares = list(pool.map(arrange, parts, random.spawn(len(parts))))
        for _ in range(epochs):
            totals = np.zeros(2)
            for number in random.permutation(len(parts)):
                examples = np.split(np.fromfile(parts[number], EXAMPLE), shares[number])
                totals += np.sum(list(pool.map(learn, examples)), axis=0)
                progress.update()
            losses.append(_mean_loss(*totals))
            if not np.isfinite(losses[-1]):
                break
    return Factors(vectors[:, :, VALUE], biases[:, :, VALUE], losses)


def _mean_loss(loss: float, cells: float) -> float:
    if not cells:
        raise InputError("No two words share a line of the corpus, so GloVe has nothing to fit.")
    return float(loss / cells)


@compiler(fastmath=True, error_model="numpy")
def _learn(
    vectors: np.ndarray, biases: np.ndarray, rate: np.float32, examples: np.ndarray
) -> tuple[float, int]:
    """One AdaGrad step for each cell and its mirror image. Returns their loss and number."""
    loss, cells = 0.0, 0
    for example in examples:
        i, j = example.row, example.column
        for _ in range(1 if i == j else 2):
            word, word_steps = vectors[WORD, i, VALUE], vectors[WORD, i, SQUARED_STEPS]
            context, context_steps = vectors[CONTEXT, j, VALUE], vectors[CONTEXT, j, SQUARED_STEPS]
            error = biases[WORD, i, VALUE] + biases[CONTEXT, j, VALUE] - example.target
            for k in range(len(word)):
                error += word[k] * context[k]
            gradient = example.weight * error
            for k in range(len(word)):
                word_step, context_step = rate * gradient * context[k], rate * gradient * word[k]
                word[k] -= word_step / np.sqrt(word_steps[k])
                context[k] -= context_step / np.sqrt(context_steps[k])
                word_steps[k] += word_step * word_step
                context_steps[k] += context_step * context_step
            # As in the reference implementation, the learning rate does not scale the biases.
            for side, index in ((WORD, i), (CONTEXT, j)):
                biases[side, index, VALUE] -= gradient / np.sqrt(biases[side, index, SQUARED_STEPS])
                biases[side, index, SQUARED_STEPS] += gradient * gradient
            loss += 0.5 * gradient * error
            cells += 1
            i, j = j, i
    return loss, cells
