"""The SVR's view of a row: n-grams after replacement, and the company."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from tickertone.models.counts import TermMatrix, count_terms
from tickertone.text.replacement import Replacer
from tickertone.text.tokenisers import tokenise

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Capitals cannot clash with an n-gram, which is lower-cased.
ASPECT = "COMPANY="
WordLists = tuple[tuple[str, tuple[str, ...]], ...]  # a replacement, and the phrases it replaces

_tokenise = lru_cache(maxsize=2**16)(tokenise)


@dataclass(frozen=True)
class Features:
    tokeniser: str
    ngrams: str
    aspect: bool
    counts: str
    word_lists: WordLists

    def terms(self, headlines: Sequence[str], companies: Sequence[str]) -> list[list[str]]:
        replace = Replacer(
            {
                tuple(_tokenise(phrase, self.tokeniser)): replacement
                for replacement, phrases in reversed(self.word_lists)  # so the first list wins
                for phrase in phrases
            }
        )
        rows = []
        for headline, company in zip(headlines, companies, strict=True):
            tokens = replace(_tokenise(headline, self.tokeniser))
            terms = [] if self.ngrams == "2" else tokens[:]
            if self.ngrams != "1":
                terms += map(" ".join, pairwise(tokens))
            if self.aspect:
                terms.append(ASPECT + company.lower())
            rows.append(terms)
        return rows

    def matrix(self, rows: list[list[str]], vocabulary: dict[str, int]) -> TermMatrix:
        matrix = count_terms(rows, vocabulary)
        if self.counts == "binary":
            matrix.values[:] = 1
        return matrix


def merge_equal_columns(counts: csr_array) -> csr_array:
    """A projection that joins equal columns and keeps every product of two rows.

    Most n-grams occur in one headline only. The SVR sees rows only through their products, so it
    finds the same solution on the joined columns, sooner.
    """
    from scipy.sparse import csr_array  # scoring does without SciPy

    keys = np.random.default_rng(0).integers(2**63, size=counts.shape[0])
    hashes = keys @ counts.astype(np.int64)
    _, groups, sizes = np.unique(hashes, return_inverse=True, return_counts=True)
    starts = np.arange(len(groups) + 1, dtype=np.int32)
    return csr_array((sizes[groups] ** -0.5, groups.astype(np.int32), starts))
