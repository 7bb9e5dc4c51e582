"""Vectors that are not trained here: a user's file, or random ones as a baseline."""

from pathlib import Path
from subprocess import CalledProcessError

import numpy as np
import smart_open

from tickertone.embeddings.gensim_bridge import read_keyed_vectors
from tickertone.embeddings.vectors import TRUNCATED, Embedding, parse_binary_vectors
from tickertone.embeddings.vocabulary import build_vocabulary
from tickertone.errors import InputError


def random_vectors(tokens: Path, *, min_count: int, dimensions: int, seed: int) -> Embedding:
    words = build_vocabulary(tokens, min_count).words
    vectors = np.random.default_rng(seed).standard_normal((len(words), dimensions), np.float32)
    return Embedding(words, vectors * np.float32(4 / dimensions**0.5), [])


def read_pretrained(file: Path, format: str, python: Path | None = None) -> Embedding:
    """The models read lower-cased tokens, so each word keeps the vector of its first spelling.

    Published files list the most frequent spelling first. A phrase is no token, and is left out.
    The format `keyedvectors` needs `python`, an interpreter that has gensim.
    """
    try:
        embedding = _read_file(file, format, python)
    except CalledProcessError:
        raise InputError(f"gensim cannot load {file} as keyedvectors: see the job's log.") from None
    except Exception as error:  # each kind of compression has its own
        raise InputError(f"Cannot read {file} as {format} vectors: {error}") from None
    words, vectors = embedding.words, embedding.vectors
    first: dict[str, int] = {}
    for row, word in enumerate(words):
        if len(str(word).split()) == 1:
            first.setdefault(str(word).strip().lower(), row)
    if not first or not np.isfinite(vectors).all():
        raise InputError(f"{file} holds no words, or holds values that are not numbers.")
    return Embedding(list(first), vectors[list(first.values())].astype(np.float32), [])


def _read_file(file: Path, format: str, python: Path | None) -> Embedding:
    if format == "keyedvectors":
        assert python
        return read_keyed_vectors(python, file)
    if format == "text":
        return _read_text(file)
    with smart_open.open(file, "rb") as stream:
        return parse_binary_vectors(stream)


def _read_text(file: Path) -> Embedding:
    """word2vec's or GloVe's. gensim cannot read GloVe's published files: some words hold spaces."""
    words, vectors, promised, dimensions = [], [], None, 0
    with smart_open.open(file, encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, start=1):
            fields = line.rstrip().split(" ")
            if number == 1 and len(fields) == 2 and all(map(str.isdecimal, fields)):
                promised, dimensions = map(int, fields)  # word2vec's header
            elif line.strip():
                if not line[-1].isspace():
                    raise ValueError(
                        f"line {number} has no line end, so its last number may be cut short. "
                        "If the file is whole, add one."
                    )
                dimensions = dimensions or len(fields) - 1
                if not 0 < dimensions < len(fields):
                    raise ValueError(f"line {number} is not a word and {dimensions} numbers")
                words.append(" ".join(fields[:-dimensions]))
                vectors.append(np.array(fields[-dimensions:], np.float32))
    if promised not in (None, len(words)):
        raise ValueError(TRUNCATED.format(promised, len(words)))
    return Embedding(words, np.array(vectors))
