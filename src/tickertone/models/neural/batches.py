"""Tokens to the arrays that a network reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tickertone.embeddings.vectors import read_vectors

MOST_ROLES = 4
UNKNOWN = -1  # the last row of a table
STANDARD_LENGTH = 8


class Batch(NamedTuple):
    vectors: np.ndarray  # [token, dimension]: the rows' tokens, end to end
    roles: np.ndarray  # [token]: which company a token names, for a model that cares
    starts: np.ndarray  # [row + 1]


class Sequences:
    """Rows of token numbers and roles, from which batches are cut."""

    def __init__(
        self,
        table: np.ndarray,
        ids: Sequence[Sequence[int]],
        roles: Sequence[Sequence[int]] | None = None,
    ) -> None:
        self.table = table
        self.lengths = np.array([len(row) for row in ids], int)
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.ids = np.fromiter(chain.from_iterable(ids), np.int32)
        self.roles = np.zeros_like(self.ids)
        if roles is not None:
            self.roles = np.fromiter(chain.from_iterable(roles), np.int32)

    def __len__(self) -> int:
        return len(self.lengths)

    @cached_property
    def distinct(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The ids and roles of the distinct tokens, and each token's place among them."""
        pairs, index = np.unique(self.ids * MOST_ROLES + self.roles, return_inverse=True)
        return pairs // MOST_ROLES, pairs % MOST_ROLES, index

    def shuffled(self, size: int, random: np.random.Generator) -> Iterator[np.ndarray]:
        """The rows of each of an epoch's batches."""
        rows = random.permutation(len(self))
        return (rows[start : start + size] for start in range(0, len(rows), size))

    def batch(self, rows: np.ndarray) -> Batch:
        lengths = self.lengths[rows]
        starts = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
        places = np.arange(starts[-1]) + np.repeat(self.starts[rows] - starts[:-1], lengths)
        return Batch(self.table[self.ids[places]], self.roles[places], starts)


@dataclass(frozen=True, eq=False)
class WordTable:
    numbers: dict[str, int]
    vectors: np.ndarray  # a row a word, then zeros for unknown words

    def ids(self, tokens: Iterable[str]) -> list[int]:
        return [self.numbers.get(token, UNKNOWN) for token in tokens]


def word_table(file: Path, standardise: bool) -> WordTable:
    """One for all the seeds and models that read the same file, under whatever name."""
    status = file.stat()
    key = (status.st_dev, status.st_ino, status.st_mtime_ns, status.st_size, standardise)
    if key not in _tables:
        embedding = read_vectors(file)
        vectors = embedding.vectors
        if standardise:
            vectors = vectors - vectors.mean(axis=0)
            lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
            vectors *= STANDARD_LENGTH / lengths.clip(min=1e-9)
        _tables.clear()
        with_unknown = np.vstack([vectors, np.zeros_like(vectors[:1])])
        _tables[key] = WordTable(embedding.indices, with_unknown)
    return _tables[key]


_tables: dict[tuple, WordTable] = {}
