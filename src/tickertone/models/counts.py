"""Rows of terms as sparse counts. Scoring needs only NumPy; training converts them for SciPy."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np


@dataclass
class TermMatrix:
    """The non-zero entries of a matrix, in row-major order."""

    rows: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    shape: tuple[int, int]

    def sum_rows(self, values: np.ndarray) -> np.ndarray:
        """Return each row's sum of `values`, which has one value for each entry."""
        return np.bincount(self.rows, values, minlength=self.shape[0])

    def multiply(self, weights: np.ndarray) -> np.ndarray:
        """Return the product with a vector that has one weight for each column."""
        return self.sum_rows(self.values * weights[self.columns])

    def to_scipy(self) -> Any:
        from scipy import sparse

        indices = self.rows.astype(np.int32), self.columns.astype(np.int32)
        return sparse.csr_array((self.values, indices), shape=self.shape)


def number_terms(terms: Iterable[str]) -> dict[str, int]:
    return {term: column for column, term in enumerate(dict.fromkeys(terms))}


def count_terms(rows: Iterable[list[str]], vocabulary: dict[str, int]) -> TermMatrix:
    """A column for each term of the vocabulary. Other terms are left out."""
    columns = [[vocabulary[term] for term in row if term in vocabulary] for row in rows]
    width = max(1, len(vocabulary))
    offsets = np.repeat(np.arange(len(columns)) * width, [len(row) for row in columns])
    flat_indices = offsets + np.fromiter(chain.from_iterable(columns), np.int64)
    distinct, counts = np.unique(flat_indices, return_counts=True)
    shape = len(columns), len(vocabulary)
    return TermMatrix(distinct // width, distinct % width, counts.astype(float), shape)
