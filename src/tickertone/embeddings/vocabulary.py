"""Counting and numbering the words of a token file, in Arrow arrays rather than Python objects."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from joblib import Parallel, delayed

from tickertone.errors import InputError

BLOCK_BYTES = 2**22
BLOCKS_BETWEEN_MERGES = 16
RARE = -1
LINE_END = -2


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]  # the most frequent first
    counts: np.ndarray
    corpus_tokens: int  # rare words included

    def encode(self, block: bytes) -> np.ndarray:
        """Each token's index in `words`, or RARE, and LINE_END after each line."""
        ids = pc.index_in(_split(block), self._words_and_line_end).fill_null(RARE).to_numpy()
        return np.where(ids == len(self.words), LINE_END, ids)

    @cached_property
    def _words_and_line_end(self) -> pa.Array:
        return pa.array([*self.words, "\n"], pa.binary())


def read_blocks(tokens: Path, size: int = BLOCK_BYTES) -> Iterator[bytes]:
    with tokens.open("rb") as file:
        while block := file.read(size) + file.readline():
            yield block


def build_vocabulary(tokens: Path, min_count: int, threads: int = 1) -> Vocabulary:
    in_threads = Parallel(n_jobs=threads, prefer="threads", return_as="generator")
    tables = [_count(b"")]
    for table in in_threads(map(delayed(_count), read_blocks(tokens))):
        tables.append(table)
        if len(tables) > BLOCKS_BETWEEN_MERGES:
            tables = [_merge(tables)]
    words = _merge(tables).filter(~pc.field("word").isin([b"", b"\n"]))
    total = pc.sum(words["count"], min_count=0).as_py()
    kept = words.filter(pc.field("count") >= min_count)
    if len(kept) < 2:
        raise InputError(
            f"The corpus is too small: of its {total:,} tokens, fewer than two words occur "
            f"{min_count} times. Lower the embedding's min_count, or use more text."
        )
    kept = kept.sort_by([("count", "descending"), ("word", "ascending")])
    return Vocabulary(kept["word"].cast(pa.string()).to_pylist(), kept["count"].to_numpy(), total)


def _split(block: bytes) -> pa.Array:
    return pc.split_pattern(pa.array([block.replace(b"\n", b" \n ")], pa.binary()), " ").values


def _count(block: bytes) -> pa.Table:
    return pa.table(pc.value_counts(_split(block)).flatten(), names=["word", "count"])


def _merge(tables: list[pa.Table]) -> pa.Table:
    sums = pa.concat_tables(tables).group_by("word", use_threads=False)
    return sums.aggregate([("count", "sum")]).rename_columns({"count_sum": "count"})
