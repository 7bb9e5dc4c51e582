"""Words on a plane, with every label readable."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

LETTER, LINE = 0.0135, 0.045  # a label's size, as shares of the plot's width and height
RINGS, DIRECTIONS = 14, 12  # of the places that are tried around a word


def draw_words(axes: Axes, words: pd.DataFrame) -> None:
    """A label that would cover another moves aside, and keeps a line to its point."""
    points = words[["x", "y"]].to_numpy(float)
    points = 0.1 + 0.8 * (points - points.min(0)) / np.ptp(points, axis=0).clip(min=1e-9)
    colours = [f"C{number}" for number in pd.factorize(words["probe"])[0]]
    is_probe = (words["word"] == words["probe"]).to_numpy()
    taken = np.hstack([points, np.zeros_like(points)])  # a centre and half a size each
    for at in np.argsort(~is_probe, kind="stable"):
        word = words["word"].iloc[at]
        box = _free_box(points[at], np.array([LETTER * (len(word) + 1), LINE]) / 2, taken)
        taken = np.vstack([taken, box])
        axes.plot(*np.stack([points[at], box[:2]], 1), color=colours[at], lw=0.4, alpha=0.5)
        weight = "bold" if is_probe[at] else "normal"
        axes.text(box[0], box[1], word, size=8, weight=weight, ha="center", va="center")
    axes.scatter(points[:, 0], points[:, 1], 10, colours)
    axes.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])


def _free_box(point: np.ndarray, half: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """The nearest place inside the plot that covers the fewest others."""
    angles = np.linspace(0, 2 * np.pi, DIRECTIONS, endpoint=False)
    ways = np.stack([np.cos(angles), np.sin(angles)], 1)
    centres = np.vstack([point + ways * (half + 0.005 + ring * LINE / 2) for ring in range(RINGS)])
    centres = centres.clip(half, 1 - half)
    covers = (np.abs(centres[:, None] - taken[:, :2]) < half + taken[:, 2:]).all(axis=2)
    return np.append(centres[covers.sum(axis=1).argmin()], half)
