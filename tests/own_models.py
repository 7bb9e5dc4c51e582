"""A user's models, which the tests copy into a project."""

import time
from collections import deque
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

FITS = []


def join(rows):
    return rows.assign(headline=rows["headline"] + " " + rows["company"])


def ridge(alpha=1.0, ngram_max=1):
    words = make_column_transformer((TfidfVectorizer(ngram_range=(1, ngram_max)), "headline"))
    return make_pipeline(FunctionTransformer(join), words, Ridge(alpha))


def logistic():
    words = make_column_transformer((TfidfVectorizer(), "headline"))
    return make_pipeline(words, LogisticRegression())


def with_a_lambda():
    return make_pipeline(FunctionTransformer(lambda rows: rows), ridge())


def misspelt():
    return ridge(alhpa=1)


def with_a_method_of_str():
    """skops saves it, and cannot load it."""
    words = TfidfVectorizer(tokenizer=str.split, token_pattern=None)
    return make_pipeline(make_column_transformer((words, "headline")), Ridge())


class WithDeque(BaseEstimator):
    """skops loads a deque empty."""

    def fit(self, rows, scores):
        self.levels_ = deque([0.5])
        return self

    def predict(self, rows):
        return np.full(len(rows), sum(self.levels_))


class Restless(BaseEstimator):
    """No two fits are alike, as on a GPU."""

    def fit(self, rows, scores):
        self.level_ = np.random.default_rng().uniform(0.1, 0.9)
        return self

    def predict(self, rows):
        return np.full(len(rows), self.level_)


class Held(Restless):
    """It waits in its second fit, for as long as a test holds it."""

    def fit(self, rows, scores):
        FITS.append(len(rows))
        while len(FITS) > 1 and Path("hold").exists():
            Path("waiting").touch()
            time.sleep(0.02)
        return super().fit(rows, scores)
