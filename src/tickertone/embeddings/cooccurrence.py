"""The co-occurrence matrix, counted within a memory limit and kept on disk.

X is symmetric, so only cells with row <= column are stored. A cell belongs to part
(row + column) % parts. That spreads frequent words evenly, so that a part fits in memory.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from tickertone.compiling import compiler
from tickertone.embeddings.vocabulary import (
    BLOCK_BYTES,
    LINE_END,
    RARE,
    Vocabulary,
    read_blocks,
)
from tickertone.progress import Progress

CELL = np.dtype([("row", np.int32), ("column", np.int32), ("count", np.float32)])
FEWEST_PARTS = 127
# One sighting of two words is an int64: row, column and distance, from the high bits down.
WORD_BITS = 26
DISTANCE_BITS = 10
BYTES_TO_SUM_A_SIGHTING = 64


@contextmanager
def temporary_matrix(tokens: Path, vocabulary: Vocabulary, **counting: Any) -> Iterator[list[Path]]:
    """In a job, the temporary folder is among the results: the system's is often in memory."""
    with TemporaryDirectory(prefix="cooccurrence-") as folder:
        yield count_cooccurrences(tokens, vocabulary, Path(folder), **counting)


def count_cooccurrences(
    tokens: Path,
    vocabulary: Vocabulary,
    folder: Path,
    *,
    window: int,
    weight_by_distance: bool,
    memory_mb: float,
    threads: int = 1,
) -> list[Path]:
    """Write the matrix to `folder` as files of CELL records, and return them in part order.

    As in the reference GloVe, rare words are dropped before distances are measured.
    """
    sightings_in_memory = int(memory_mb * 2**20 / BYTES_TO_SUM_A_SIGHTING)
    most_sightings = int(vocabulary.counts.sum()) * window
    part_count = max(FEWEST_PARTS, most_sightings // sightings_in_memory) | 1
    parts = [folder / f"part-{number}" for number in range(part_count)]
    chunk = max(window, sightings_in_memory // threads)
    for part in parts:
        part.write_bytes(b"")

    def sight(block: bytes) -> tuple[int, np.ndarray, np.ndarray]:
        ids = vocabulary.encode(block)
        return len(block), *_sightings_by_part(ids[ids != RARE], window, part_count)

    progress = Progress("Counting co-occurrences", tokens.stat().st_size)
    blocks = read_blocks(tokens, min(BLOCK_BYTES, chunk // window))
    with ThreadPoolExecutor(threads) as pool:
        # A round at a time, so that counting cannot run ahead of a slow disk.
        while round_ := list(islice(blocks, threads)):
            for size, sightings, ends in pool.map(sight, round_):
                for part, piece in zip(parts, np.split(sightings, ends[:-1]), strict=True):
                    with part.open("ab") as file:
                        file.write(piece.data)
                progress.update(size)
        list(pool.map(lambda part: _sum_part(part, chunk, weight_by_distance), parts))
    return parts


@compiler()
def _sightings_by_part(ids: np.ndarray, window: int, parts: int) -> tuple[np.ndarray, np.ndarray]:
    """A counting sort: the first pass sizes the parts and the second fills them."""
    remainders = ids % parts
    positions = np.zeros(parts, np.int64)
    sightings = np.empty(0, np.int64)
    for filling in (False, True):
        if filling:
            sightings = np.empty(positions.sum(), np.int64)
            positions = np.cumsum(positions) - positions
        line_start = 0
        for here in range(len(ids)):
            if ids[here] == LINE_END:
                line_start = here + 1
            for there in range(max(line_start, here - window), here):
                part = remainders[here] + remainders[there]
                part -= parts * (part >= parts)
                if filling:
                    row, column = min(ids[here], ids[there]), max(ids[here], ids[there])
                    cell = np.int64(row) << WORD_BITS | column
                    sightings[positions[part]] = cell << DISTANCE_BITS | here - there
                positions[part] += 1
    return sightings, positions


def _sum_part(part: Path, chunk: int, weight_by_distance: bool) -> None:
    """Replace a file of sightings with its cells."""
    keys = np.empty(0, np.int64)
    counts: np.ndarray = np.empty(0)
    total = part.stat().st_size // 8
    for start in range(0, total, chunk):
        sightings = np.fromfile(part, np.int64, min(chunk, total - start), offset=8 * start)
        sightings.sort()
        new_keys, new_counts = _sum_sorted(sightings, weight_by_distance)
        if len(keys):
            keys, places = np.unique(np.concatenate([keys, new_keys]), return_inverse=True)
            counts = np.bincount(places, np.concatenate([counts, new_counts]))
        else:
            keys, counts = new_keys, new_counts
    cells = np.empty(len(keys), CELL)
    cells["row"], cells["column"] = keys >> WORD_BITS, keys & (2**WORD_BITS - 1)
    # A word beside itself is seen from both sides.
    cells["count"] = np.where(cells["row"] == cells["column"], 2 * counts, counts)
    cells.tofile(part)


@compiler()
def _sum_sorted(sightings: np.ndarray, weight_by_distance: bool) -> tuple[np.ndarray, np.ndarray]:
    keys = np.empty(len(sightings), np.int64)
    counts = np.zeros(len(sightings))
    found = 0
    for sighting in sightings:
        key = sighting >> DISTANCE_BITS
        if found == 0 or key != keys[found - 1]:
            keys[found] = key
            found += 1
        distance = sighting & (2**DISTANCE_BITS - 1)
        counts[found - 1] += 1 / distance if weight_by_distance else 1
    return keys[:found], counts[:found]
