"""All that we rely on in gensim beyond its documents. envs/gensim.in caps its version for this.

gensim starts its threads at equal numbers of bytes, but stops them at equal numbers of words.
Each reads whole lines until it has over 10,000 words, and drops those that it keeps past 10,000.
So in our copy of a token file, all batches are filled to one length with an unknown word, and all
threads' shares have as many batches and as many bytes.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from gensim.models import Word2Vec

BLOCK_BYTES = 2**22
BATCH_WORDS = 10_001
MOST_REAL_WORDS = BATCH_WORDS - 2  # with the filler's, no more lines than gensim has room for
MOST_FILLERS = 1000  # a line is cut sooner than leave more of a batch empty
FILLER = b"\xff "  # not UTF-8, so in no vocabulary
SHORT_LINE_BYTES = 1000
MOST_KEPT = 0.9  # of the corpus, by subsampling
SPACE, LINE_END = b" \n"


class Batch(NamedTuple):
    size: int  # in bytes of the token file
    words: int

    @property
    def filling(self) -> bytes:
        return b"\n" + FILLER * (BATCH_WORDS - self.words) + b"\n"


def lines_fit_batches(model: Word2Vec, tokens: Path, corpus_tokens: int) -> bool:
    """gensim overfills a batch by one line. Subsampling usually makes room for a short one."""
    kept = model.wv.expandos["count"] @ chances_kept(model)
    with tokens.open("rb") as lines:
        return kept <= MOST_KEPT * corpus_tokens and max(map(len, lines)) <= SHORT_LINE_BYTES


def chances_kept(model: Word2Vec) -> np.ndarray:
    return model.wv.expandos["sample_int"] / 2**32


def draw_negatives(model: Word2Vec, count: int, random: np.random.Generator) -> np.ndarray:
    draws = random.integers(model.cum_table[-1], size=(model.negative, count))
    return np.searchsorted(model.cum_table, draws)


def output_vectors(model: Word2Vec) -> np.ndarray:
    return model.syn1neg


def write_shares(tokens: Path, copy: Path, threads: int) -> tuple[int, int]:
    """Returns gensim's `workers` and `total_words` for the copy."""
    batches: list[Batch] = []
    with tokens.open("rb") as source:
        while block := source.read(BLOCK_BYTES) + source.readline():
            batches += _batches(block)
    each = math.ceil(len(batches) / threads)
    batches += [Batch(0, 0)] * (-len(batches) % each)
    shares = [batches[first : first + each] for first in range(0, len(batches), each)]
    size = max(sum(batch.size + len(batch.filling) for batch in share) for share in shares)
    with tokens.open("rb") as source, copy.open("wb") as output:
        for number, share in enumerate(shares):
            output.seek(number * size)  # no thread reads as far as the gap that this leaves
            output.writelines(source.read(batch.size) + batch.filling for batch in share)
        output.truncate(len(shares) * size)
    return len(shares), len(shares) * (each * BATCH_WORDS - 1)  # a thread stops once past its part


def _batches(block: bytes) -> Iterator[Batch]:
    characters = np.frombuffer(block + b"\n", np.uint8)
    blank = (characters == SPACE) | (characters == LINE_END)
    word_ends = np.flatnonzero(blank[1:] > blank[:-1]) + 1
    done = start = 0
    while len(word_ends) - done > MOST_REAL_WORDS:
        last_ends = word_ends[done + MOST_REAL_WORDS - MOST_FILLERS : done + MOST_REAL_WORDS]
        # Back to the last line end among them. With none, argmax is 0 and the line is cut.
        words = MOST_REAL_WORDS - int(np.argmax(characters[last_ends[::-1]] == LINE_END))
        end = int(word_ends[done + words - 1])
        yield Batch(end - start, words)
        done, start = done + words, end
    yield Batch(len(block) - start, len(word_ends) - done)
