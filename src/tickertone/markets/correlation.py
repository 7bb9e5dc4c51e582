"""The rank correlation of daily sentiment with returns, and an interval that resamples days."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

SHIFTS = {"previous_day": -1, "same_day": 0, "next_day": 1}
DRAWS = 2_000
DRAW_BATCH_SIZE = 100
MIN_PAIRS = 3
MIN_DAYS = 10  # for an interval: resampling fewer makes it far too narrow


@dataclass
class Correlation:
    spearman: float | None = None
    low: float | None = None  # of the 95% interval
    high: float | None = None
    pairs: int = 0  # company-days with both a score and a return
    days: int = 0

    def __str__(self) -> str:
        if self.spearman is None:
            return "none: too few scores and returns that differ"
        interval = "too few days for an interval"
        if self.low is not None:
            interval = f"95% interval {self.low:+.3f} to {self.high:+.3f}"
        return f"{self.spearman:+.3f} ({interval}; {self.pairs:,} company-days)"


def compute_correlation(scores: np.ndarray, returns: np.ndarray, days: np.ndarray) -> Correlation:
    """Companies move together, so a day is drawn whole.

    The ranks are those of all the pairs, so that a draw needs only each day's sums.
    """
    pairs = pd.DataFrame({"x": scores, "y": returns}, index=days).dropna()
    result = Correlation(pairs=len(pairs), days=pairs.index.nunique())
    if len(pairs) < MIN_PAIRS or pairs.nunique().min() < 2:
        return result
    x, y = (pairs[name].rank().to_numpy() - (len(pairs) + 1) / 2 for name in "xy")
    terms = pd.DataFrame({"n": 1.0, "x": x, "y": y, "xx": x * x, "yy": y * y, "xy": x * y})
    sums = terms.groupby(pairs.index.to_numpy()).sum().to_numpy()
    result.spearman = float(_compute_pearson(sums.sum(axis=0)))
    if result.days >= MIN_DAYS:
        random, probabilities = np.random.default_rng(0), np.full(result.days, 1 / result.days)
        draws = [
            _compute_pearson(
                (random.multinomial(result.days, probabilities, DRAW_BATCH_SIZE) @ sums).T
            )
            for _ in range(DRAWS // DRAW_BATCH_SIZE)
        ]
        result.low, result.high = np.nanquantile(draws, [0.025, 0.975]).tolist()
    return result


def _compute_pearson(sums: np.ndarray) -> np.ndarray:
    n, x, y, xx, yy, xy = sums
    with np.errstate(invalid="ignore", divide="ignore"):  # a draw may hold a single value
        return np.clip((n * xy - x * y) / np.sqrt((n * xx - x * x) * (n * yy - y * y)), -1, 1)
