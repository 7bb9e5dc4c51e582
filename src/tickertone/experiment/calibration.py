"""What a model's scores have meant on rows that it was not fitted on: classes, chances, ranges."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.data.classes import classes_of, names_of
from tickertone.experiment.thresholds import to_labels

FILE = "calibration.json"
COVERAGE = 0.9  # of a range
ROWS_A_BAND, MOST_BANDS = 200, 5
SIGNS = [-1.0, 0.0, 1.0]
Curve = list[list[float]]  # scores, and a value at each


@dataclass(frozen=True)
class Calibration:
    classes: list[float]  # none if the labels are graded, and then the chances are of signs
    thresholds: list[float]
    at_least: list[Curve]  # for each class but the worst, the chance of it or a better one
    margins: list[Curve]  # from a graded score to the two ends of its range

    @classmethod
    def learn(cls, true: ArrayLike, out_of_fold: ArrayLike, thresholds: list[float]) -> Self:
        classes, true, scores = classes_of(true), np.asarray(true), np.asarray(out_of_fold)
        true, scores = true[np.isfinite(scores)], scores[np.isfinite(scores)]
        if classes:
            return cls(classes, thresholds, _chances(scores, true, classes), [])
        return cls([], [], _chances(scores, np.sign(true), SIGNS), _margins(scores, true))

    def labels(self, scores: ArrayLike) -> np.ndarray:
        return to_labels(scores, self.thresholds, self.classes)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """A row for each score, and a column for each class."""
        chances = [np.interp(scores, at, values) for at, values in self.at_least]
        ordered = np.minimum.accumulate([np.ones(len(scores)), *chances, np.zeros(len(scores))])
        return (ordered[:-1] - ordered[1:]).T

    def ranges(self, scores: np.ndarray) -> list[np.ndarray]:
        return [(scores + np.interp(scores, at, x)).clip(-1, 1) for at, x in self.margins]

    def interval(self, scores: np.ndarray) -> pd.DataFrame:
        if not self.classes:
            return pd.DataFrame(dict(zip(("low", "high"), self.ranges(scores), strict=True)))
        names = [f"p_{name.replace(' ', '_')}" for name in names_of(self.classes)]
        return pd.DataFrame(self.probabilities(scores), columns=names)

    def uncertainty(self, scores: np.ndarray) -> np.ndarray:
        """The chance that the likeliest class, or sign, is wrong."""
        return 1 - self.probabilities(scores).max(axis=1)

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self)))


def read_calibration(folder: Path) -> Calibration | None:
    file = folder / FILE
    return Calibration(**json.loads(file.read_text())) if file.is_file() else None


def _chances(scores: np.ndarray, true: np.ndarray, classes: list[float]) -> list[Curve]:
    """Isotonic regression, with a line through the middle of each step, so that few rows tie.

    A made-up row of every class at each end keeps all chances off 0 and 1.
    """
    from scipy.optimize import isotonic_regression  # predicting should not wait for it

    scores = np.append(scores, np.repeat([scores.min(), scores.max()], len(classes)))
    true = np.append(true, classes * 2)
    distinct, places, counts = np.unique(scores, return_inverse=True, return_counts=True)
    curves = []
    for each in classes[1:]:
        fitted = isotonic_regression(np.bincount(places, true >= each) / counts, weights=counts)
        starts = fitted.blocks[:-1]
        middles = np.add.reduceat(distinct * counts, starts) / fitted.weights
        curves.append([middles.tolist(), fitted.x[starts].tolist()])
    return curves


def _margins(scores: np.ndarray, true: np.ndarray) -> list[Curve]:
    """Conformal quantiles of the errors, in bands of like scores."""
    count = np.clip(len(np.unique(scores)) // ROWS_A_BAND, 1, MOST_BANDS)
    middles, lows, highs = [], [], []
    for band in np.array_split(np.argsort(scores), count):
        errors = np.sort(true[band] - scores[band])
        outside = max(0, math.floor((len(band) + 1) * (1 - COVERAGE) / 2 + 1e-9) - 1)
        middles.append(float(scores[band].mean()))
        lows.append(float(errors[outside]))
        highs.append(float(errors[-1 - outside]))
    return [[middles, lows], [middles, highs]]
