"""scikit-learn's LinearSVR, on features that the cells of a sweep share."""

import json
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.models.base import Model
from tickertone.models.counts import TermMatrix, number_terms
from tickertone.models.settings import with_settings
from tickertone.models.svr import Settings
from tickertone.models.svr.features import Features, WordLists, merge_equal_columns

if TYPE_CHECKING:
    from scipy.sparse import csr_array

HEAVIEST_TERMS = 25
Texts = tuple[str, ...]


@with_settings
class Svr(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        from sklearn import config_context  # predicting needs none of these, and they are slow
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.svm import LinearSVR

        from tickertone.models.svr.word_lists import learn_word_lists

        headlines, companies = _texts(rows)
        word_lists = learn_word_lists(
            self.vectors,
            companies,
            self.company,
            self.multiword_companies,
            positive=(self.positive_word, self.positive),
            negative=(self.negative_word, self.negative),
        )
        self.encoder_, merge, matrix = _fit_encoder(
            self._features(word_lists), headlines, companies
        )
        svr = LinearSVR(
            C=self.C,
            epsilon=self.epsilon,
            tol=self.tolerance,
            max_iter=self.max_iterations,
            random_state=self.seed,
        )
        with warnings.catch_warnings(), config_context(skip_parameter_validation=True):
            warnings.simplefilter("ignore", ConvergenceWarning)  # `converged` reports it
            svr.fit(matrix, scores)
        self.weights_, self.intercept_ = merge @ svr.coef_, float(svr.intercept_[0])
        self.iterations_ = int(svr.n_iter_)
        return self

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        return _encode(self.encoder_, *_texts(rows)).multiply(self.weights_) + self.intercept_

    def converged(self) -> bool:
        return self.iterations_ < self.max_iterations

    def artifacts(self) -> dict[str, Any]:
        ranked = sorted(self._term_weights().items(), key=lambda pair: pair[1])
        return {
            "replacements": dict(self.encoder_.features.word_lists),
            "heaviest_terms": dict(ranked[:HEAVIEST_TERMS] + ranked[-HEAVIEST_TERMS:]),
        }

    def known_words(self) -> Iterable[str]:
        return chain(self.encoder_.vocabulary, *dict(self.encoder_.features.word_lists).values())

    def write(self, folder: Path) -> None:
        learnt = {
            "word_lists": dict(self.encoder_.features.word_lists),
            "weights": self._term_weights(),
            "intercept": self.intercept_,
        }
        (folder / "svr.json").write_text(json.dumps(learnt))

    def read(self, folder: Path) -> Self:
        learnt = json.loads((folder / "svr.json").read_text())
        word_lists = tuple((name, tuple(words)) for name, words in learnt["word_lists"].items())
        self.encoder_ = _saved_encoder(self._features(word_lists), tuple(learnt["weights"]))
        self.weights_ = np.array(list(learnt["weights"].values()))
        self.intercept_ = learnt["intercept"]
        return self

    def _features(self, word_lists: WordLists) -> Features:
        return Features(self.tokeniser, self.ngrams, self.aspect, self.counts, word_lists)

    def _term_weights(self) -> dict[str, float]:
        return dict(zip(self.encoder_.vocabulary, self.weights_.tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class Encoder:
    features: Features
    vocabulary: dict[str, int]


@lru_cache(maxsize=1)
def _saved_encoder(features: Features, terms: Texts) -> Encoder:
    """One for all of a model's seeds, so that they share the matrix of the rows to predict."""
    return Encoder(features, number_terms(terms))


def _texts(rows: pd.DataFrame) -> tuple[Texts, Texts]:
    return tuple(rows["headline"].tolist()), tuple(rows["company"].tolist())


# Neighbouring cells of a sweep differ only in C and epsilon, so they share these two matrices.
@lru_cache(maxsize=1)
def _fit_encoder(
    features: Features, headlines: Texts, companies: Texts
) -> tuple[Encoder, csr_array, csr_array]:
    terms = features.terms(headlines, companies)
    vocabulary = number_terms(chain.from_iterable(terms))
    counts = features.matrix(terms, vocabulary).to_scipy()
    merge = merge_equal_columns(counts)
    return Encoder(features, vocabulary), merge, (counts @ merge).sorted_indices()


@lru_cache(maxsize=1)
def _encode(encoder: Encoder, headlines: Texts, companies: Texts) -> TermMatrix:
    terms = encoder.features.terms(headlines, companies)
    return encoder.features.matrix(terms, encoder.vocabulary)
