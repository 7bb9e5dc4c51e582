"""Word vectors from a truncated singular value decomposition of the co-occurrence matrix."""

from pathlib import Path

import numpy as np
from scipy import linalg, sparse
from sklearn.utils.extmath import randomized_svd

from tickertone.embeddings.cooccurrence import CELL, temporary_matrix
from tickertone.embeddings.vectors import Embedding
from tickertone.embeddings.vocabulary import build_vocabulary
from tickertone.errors import InputError

MOST_WORDS_FOR_WHOLE_SPECTRUM = 2000


def train_svd(
    tokens: Path,
    *,
    min_count: int,
    window: int,
    weight_by_distance: bool,
    transform: str,
    dimensions: int,
    kept_share: float | None,
    seed: int,
    memory_mb: float,
    threads: int = 1,
) -> Embedding:
    """A word's vector is its row of U times the root of S. A loss is the share lost at a rank."""
    vocabulary = build_vocabulary(tokens, min_count, threads)
    counting = {"window": window, "weight_by_distance": weight_by_distance, "memory_mb": memory_mb}
    with temporary_matrix(tokens, vocabulary, **counting, threads=threads) as parts:
        matrix = transformed(read_matrix(parts, len(vocabulary.words)), transform)
    left, values, kept = decompose(matrix, dimensions, seed)
    if kept_share is not None:
        if kept[-1] < kept_share - 1e-6:
            raise InputError(
                f"{len(kept)} dimensions keep {kept[-1]:.3f} of the matrix, less than kept_share. "
                "Raise the embedding's dimensions, or lower its kept_share."
            )
        dimensions = int(np.searchsorted(kept, kept_share - 1e-6)) + 1
    vectors = (left * np.sqrt(values))[:, :dimensions].astype(np.float32)
    return Embedding(vocabulary.words, vectors, (1 - kept).tolist())


def read_matrix(parts: list[Path], words: int) -> sparse.csr_array:
    cells = np.concatenate([np.fromfile(part, CELL) for part in parts])
    upper = sparse.csr_array((cells["count"], (cells["row"], cells["column"])), (words, words))
    del cells
    return upper + sparse.triu(upper, 1, "csr").T


def transformed(counts: sparse.csr_array, transform: str) -> sparse.csr_array:
    """Overwrites the counts."""
    if transform == "log1p":
        np.log1p(counts.data, out=counts.data)
    if transform == "ppmi":
        totals = counts.sum(axis=1, dtype=np.float64).astype(np.float32)
        counts.data *= totals.sum() / np.repeat(totals, np.diff(counts.indptr))
        counts.data /= totals[counts.indices]
        np.log(counts.data.clip(min=1), out=counts.data)
        counts.eliminate_zeros()
    if not counts.nnz:
        raise InputError("The co-occurrence matrix is empty, so the SVD has nothing to fit.")
    return counts


def decompose(matrix: sparse.csr_array, rank: int, seed: int) -> tuple[np.ndarray, ...]:
    """U, S and the share kept at each rank.

    It is a share of the singular values' sum where all can be had, else of their squares' sum.
    """
    if matrix.shape[0] <= MOST_WORDS_FOR_WHOLE_SPECTRUM:
        left, values, _ = linalg.svd(matrix.toarray())
        return left[:, :rank], values[:rank], np.cumsum(values)[:rank] / values.sum()
    left, values, _ = randomized_svd(matrix, rank, n_iter=4, random_state=seed)
    return left, values, np.cumsum(values**2) / np.sum(matrix.data**2, dtype=np.float64)
