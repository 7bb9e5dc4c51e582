"""Word vectors in word2vec's binary format, which holds no pickle, and their nearest neighbours."""

import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import IO

import numpy as np

from tickertone.errors import Diverged

TRUNCATED = "its header promises {:,} words, but it holds {:,}. Was it cut short?"


@dataclass(frozen=True, eq=False)
class Embedding:
    words: list[str]
    vectors: np.ndarray
    losses: list[float] = field(default_factory=list)  # one for each epoch

    @cached_property
    def indices(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def unit_vectors(self) -> np.ndarray:
        return self.vectors / np.linalg.norm(self.vectors, axis=1, keepdims=True).clip(min=1e-12)

    def __contains__(self, word: str) -> bool:
        return word in self.indices

    def find_neighbours(self, word: str, count: int) -> dict[str, float]:
        """Return the `count` words nearest to `word`, the nearest first, with their cosines."""
        cosines = self.unit_vectors @ self.unit_vectors[index := self.indices[word]]
        nearest = np.argsort(-cosines, kind="stable")[: count + 1]
        return {self.words[x]: float(cosines[x]) for x in nearest[nearest != index][:count]}

    def save(self, vectors_file: Path, losses_file: Path, seconds: float = 0) -> None:
        """Diverged vectors are saved as none, so that only the models which read them fail."""
        is_finite = np.isfinite(self.vectors).all() and np.isfinite(self.losses).all()
        words = self.words if is_finite else []
        with vectors_file.open("wb") as file:
            file.write(f"{len(words)} {self.vectors.shape[1]}\n".encode())
            for word, vector in zip(words, self.vectors.astype("<f4"), strict=False):
                file.write(f"{word} ".encode() + vector.tobytes())
        losses_file.write_text(json.dumps({"losses": self.losses, "seconds": round(seconds, 2)}))


def parse_binary_vectors(stream: IO[bytes]) -> Embedding:
    """Read a line with the shape, then each word, a space and its floats. Raises ValueError."""
    count, dimensions = map(int, stream.readline().split())
    body, words, vectors, end = stream.read(), [], [], 0
    for index in range(count):
        start = body.find(b" ", end) + 1
        if not start or len(body) < start + 4 * dimensions:
            raise ValueError(TRUNCATED.format(count, index))
        words.append(body[end : start - 1].lstrip(b"\n").decode(errors="replace"))
        vectors.append(memoryview(body)[start : (end := start + 4 * dimensions)])
    if body[end : end + 1024].strip():
        raise ValueError(f"it goes on after the {count:,} words that its header promises")
    return Embedding(words, np.frombuffer(b"".join(vectors), "<f4").reshape(count, dimensions))


def read_vectors(file: Path) -> Embedding:
    """Read a file that `Embedding.save` wrote."""
    with file.open("rb") as stream:
        embedding = parse_binary_vectors(stream)
    if not embedding.words:
        raise Diverged("The embedding diverged. Lower its learning_rate.")
    return embedding


def load_vectors(file: Path) -> Embedding:
    """As `read_vectors`, but once for all the fits of a job."""
    return _read_memoised(file.resolve(), file.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _read_memoised(file: Path, modification_time: int) -> Embedding:
    return read_vectors(file)


@lru_cache(maxsize=2**14)
def find_nearest_words(embedding: Embedding, word: str, count: int) -> tuple[str, ...]:
    """Return the words of `find_neighbours`, or none for an unknown word."""
    return tuple(embedding.find_neighbours(word, count)) if count and word in embedding else ()
