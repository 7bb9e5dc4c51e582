"""From scores to classes: the cuts between them that give the best macro-F1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

CANDIDATES = 160
BEYOND_ANY_SCORE = 2.0


def to_labels(scores: ArrayLike, thresholds: ArrayLike, classes: Sequence[float]) -> np.ndarray:
    """
    >>> to_labels([-0.4, 0.1, 0.3], [-0.2, 0.25], [-1, 0, 1]).tolist()
    [-1.0, 0.0, 1.0]
    """
    return np.array(classes, float)[np.searchsorted(thresholds, scores, side="right")]


def midpoints(classes: Sequence[float]) -> list[float]:
    return np.convolve(classes, [0.5, 0.5])[1:-1].tolist()


def learn_thresholds(scores: np.ndarray, true: np.ndarray, classes: Sequence[float]) -> list[float]:
    """A class's F1 depends only on its own two cuts, so the best are found one class at a time."""
    if not len(scores):
        return midpoints(classes)
    if np.ptp(scores) < 1e-9:
        commonest = max(classes, key=lambda each: np.sum(true == each))
        return [BEYOND_ANY_SCORE * (-1 if x <= commonest else 1) for x in classes[1:]]
    cuts, below = _rows_below(scores, true, classes)
    between = below[:, None, :] - below[:, :, None]  # [class, lower cut, upper cut]
    f1 = 2 * between / (between.sum(axis=0) + below[:, -1:, None]).clip(min=1e-9)
    f1[:, *np.tril_indices(len(cuts), -1)] = -np.inf
    best, choices = f1[0, 0], []
    for one_class in f1[1:]:
        totals = best[:, None] + one_class
        best = totals.max(axis=0)
        choices.append(totals.argmax(axis=0))
    chosen = [len(cuts) - 1]
    for lower_cuts in reversed(choices):
        chosen.insert(0, lower_cuts[chosen[0]])
    return cuts[chosen[:-1]].round(6).tolist()


def _rows_below(
    scores: np.ndarray, true: np.ndarray, classes: Sequence[float]
) -> tuple[np.ndarray, np.ndarray]:
    """Candidate cuts, and each class's rows below each. Blurring keeps a cut off a lucky row."""
    edges = np.linspace(scores.min(), scores.max(), CANDIDATES + 1)
    counts = np.array([np.histogram(scores[true == each], edges)[0] for each in classes])
    cuts = np.array([-BEYOND_ANY_SCORE, *edges, BEYOND_ANY_SCORE])
    blur = 0.5 * scores.std() * len(scores) ** -0.2
    centres = (edges[:-1] + edges[1:]) / 2
    return cuts, counts @ (1 + np.tanh((cuts - centres[:, None]) / blur)) / 2
