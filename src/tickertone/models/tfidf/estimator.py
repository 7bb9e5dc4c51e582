"""Logistic regression where the labels are classes, and otherwise ridge regression."""

import json
import re
from itertools import chain, pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.data.classes import classes_of
from tickertone.models.base import Model
from tickertone.models.counts import TermMatrix, count_terms, number_terms
from tickertone.models.settings import with_settings
from tickertone.models.tfidf import Settings

WORD = re.compile(r"\w\w+")
RUNS = (1, 2, 3, 4)  # characters
RIDGE_PENALTY = 5  # over C
LEARNT = ("idf", "weights", "intercepts", "classes")


@with_settings
class Tfidf(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        from sklearn.linear_model import LogisticRegression, Ridge  # predicting needs neither

        terms = list(map(self._terms, rows["headline"]))
        self.vocabulary_ = number_terms(chain.from_iterable([[""], *terms]))
        counts = count_terms(terms, self.vocabulary_)
        frequencies = np.bincount(counts.columns, minlength=counts.shape[1])
        self.idf_ = 1 + np.log((1 + len(terms)) / (1 + frequencies))
        features, classes = self._weighted(counts).to_scipy(), classes_of(scores)
        self.classes_ = np.array(classes if len(classes) > 1 else [])
        if len(self.classes_):
            linear = LogisticRegression(alpha=1 / self.C, solver="newton-cg")
            linear.fit(features, np.searchsorted(classes, scores))
        else:
            linear = Ridge(RIDGE_PENALTY / self.C).fit(features, scores)
        self.weights_, self.intercepts_ = np.atleast_2d(linear.coef_).T, linear.intercept_
        return self

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        counts = count_terms(map(self._terms, rows["headline"].tolist()), self.vocabulary_)
        products = map(self._weighted(counts).multiply, self.weights_.T)
        outputs = np.column_stack(list(products)) + self.intercepts_
        if not len(self.classes_):
            return outputs[:, 0]
        if len(self.classes_) == 2:  # there is one output, for the better class
            outputs = outputs * [0, 1]
        odds = np.exp(outputs - outputs.max(axis=1, keepdims=True))
        return odds @ self.classes_ / odds.sum(axis=1)

    def write(self, folder: Path) -> None:
        (folder / "terms.json").write_text(json.dumps(list(self.vocabulary_)))
        np.savez(folder / "weights.npz", **{name: getattr(self, f"{name}_") for name in LEARNT})

    def read(self, folder: Path) -> Self:
        self.vocabulary_ = number_terms(json.loads((folder / "terms.json").read_text()))
        with np.load(folder / "weights.npz") as saved:
            self.idf_, self.weights_, self.intercepts_, self.classes_ = (saved[x] for x in LEARNT)
        return self

    def _terms(self, headline: str) -> list[str]:
        text = headline.lower()
        if self.terms == "characters":
            return [text[at : at + size] for size in RUNS for at in range(len(text) - size + 1)]
        words = WORD.findall(text)
        return [*words, *map(" ".join, pairwise(words))]

    def _weighted(self, counts: TermMatrix) -> TermMatrix:
        """Convert `counts` to TF-IDF weights in place, with each row of unit length."""
        counts.values = (1 + np.log(counts.values)) * self.idf_[counts.columns]
        counts.values /= np.sqrt(counts.sum_rows(counts.values**2))[counts.rows]
        return counts
