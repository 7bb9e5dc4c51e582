"""The three metrics of SemEval-2017 Task 5, and three of classes. docs/methods.md has them."""

from collections.abc import Hashable, Iterable

import numpy as np
from numpy.typing import ArrayLike

from tickertone.errors import InputError

METRICS = ("metric1", "metric2", "metric3")
CLASS_METRICS = ("accuracy", "macro_f1", "weighted_f1")
ALL_METRICS = (*METRICS, *CLASS_METRICS)
SENTENCE_TERMS = 7


def score(true: ArrayLike, predicted: ArrayLike, headlines: Iterable[Hashable]) -> dict[str, float]:
    """Score predictions. Rows with the same headline form one sentence.

    >>> scores = score([0.8, 0.3], [0.9, 0.2], ["Ostra gains", "Brill Water steady"])
    >>> {name: round(value, 3) for name, value in scores.items()}
    {'metric1': 0.99, 'metric2': 1.0, 'metric3': 0.9}
    """
    true, predicted = np.asarray(true, float), np.asarray(predicted, float)
    sentences = number_sentences(headlines)
    if not (len(sentences) and true.shape == predicted.shape == sentences.shape):
        raise InputError(
            "Scoring needs as many true scores and predictions as headlines, and at least one. "
            f"Got {true.size}, {predicted.size} and {sentences.size}."
        )
    if not (np.isfinite(true).all() and np.isfinite(predicted).all()):
        raise InputError("Cannot score NaN or infinite values.")
    totals = sentence_terms(true, predicted, sentences).sum(axis=0)
    return dict(zip(METRICS, from_totals(totals).tolist(), strict=True))


def score_classes(true: ArrayLike, labels: ArrayLike) -> dict[str, float]:
    """
    >>> score_classes([1, 1, 1, 0], [1, 1, 1, -1])
    {'accuracy': 0.75, 'macro_f1': 0.3333333333333333, 'weighted_f1': 0.75}
    """
    true, labels = np.asarray(true, float), np.asarray(labels, float)
    totals = class_terms(true, labels, np.union1d(true, labels)).sum(axis=0)
    return dict(zip(CLASS_METRICS, _from_class_totals(totals).tolist(), strict=True))


def number_sentences(headlines: Iterable[Hashable]) -> np.ndarray:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(headline, len(numbers)) for headline in headlines], int)


def sentence_terms(true: np.ndarray, predicted: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """A row a sentence, whose sums over any set of sentences give that set's metrics."""
    rows = np.bincount(sentences)
    products = np.bincount(sentences, true * predicted)
    true_squares = np.bincount(sentences, true**2)
    predicted_squares = np.bincount(sentences, predicted**2)
    cosines = _cosine(products, true_squares, predicted_squares)
    closeness = np.where(products < 0, 0, 1 - np.bincount(sentences, np.abs(true - predicted)))
    credits = np.where(rows > 1, rows * cosines, closeness)
    terms = [products, true_squares, predicted_squares, cosines, np.ones(len(rows)), credits, rows]
    return np.stack(terms, axis=-1)


def row_terms(true: np.ndarray, predicted: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """Each row's share of `sentence_terms`, for sums over sets that split a sentence."""
    terms = sentence_terms(true, predicted, sentences)
    shares = (terms / terms[:, -1:])[sentences]
    shares[:, :3] = np.stack([true * predicted, true**2, predicted**2], axis=-1)
    return shares


def class_terms(true: np.ndarray, labels: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """For each row and class: whether it is rightly given, whether it is true, whether given."""
    is_true, is_given = true[:, None] == classes, labels[:, None] == classes
    return np.hstack([is_true & is_given, is_true, is_given]).astype(float)


def from_totals(totals: np.ndarray) -> np.ndarray:
    """The metrics, along the last axis, from sums of any `class_terms` and of `sentence_terms`."""
    of_classes, of_sentences = np.split(totals, [-SENTENCE_TERMS], axis=-1)
    *cosine_terms, cosines, sentences, credits, rows = np.moveaxis(of_sentences, -1, 0)
    three = np.stack([_cosine(*cosine_terms), cosines / sentences, credits / rows], axis=-1)
    if not of_classes.size:
        return three
    return np.concatenate([three, _from_class_totals(of_classes)], axis=-1)


def _from_class_totals(totals: np.ndarray) -> np.ndarray:
    """A class that is neither true nor given anywhere does not count in macro-F1."""
    right, true, given = np.split(totals, 3, axis=-1)
    f1, rows = 2 * right / (true + given).clip(min=1), true.sum(-1)
    macro = f1.sum(-1) / (true + given > 0).sum(-1)
    return np.stack([right.sum(-1) / rows, macro, (f1 * true).sum(-1) / rows], axis=-1)


def _cosine(products: np.ndarray, squares: np.ndarray, other_squares: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(squares) * np.sqrt(other_squares)
    return products / np.where(lengths > 0, lengths, np.inf)
