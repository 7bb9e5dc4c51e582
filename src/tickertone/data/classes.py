"""Labels that are classes, and not graded scores. A class is still a number from -1 to 1."""

import numpy as np
from numpy.typing import ArrayLike

NAMES = {
    -1.0: "negative",
    -0.5: "somewhat negative",
    0.0: "neutral",
    0.5: "somewhat positive",
    1.0: "positive",
}


def classes_of(scores: ArrayLike) -> list[float]:
    """From worst to best. There are none if the scores are graded.

    >>> classes_of([1, 0, -1, 0]), classes_of([1, 0.3])
    ([-1.0, 0.0, 1.0], [])
    """
    values = (np.unique(np.asarray(scores, float)) + 0.0).tolist()  # -0.0 becomes 0.0
    return values if NAMES.keys() >= set(values) else []


def names_of(labels: ArrayLike) -> list[str]:
    return [NAMES[label] for label in np.asarray(labels, float).tolist()]
