"""The shapes of a company's chart, as SVG paths. A long span is thinned to keep the page small."""

from dataclasses import dataclass

import numpy as np

PRICE_HEIGHT = 70
BAR_HEIGHT = 30  # above or below the base
MOST_STEPS = 200


@dataclass
class Axes:
    """Shared by all the charts, so that they can be compared."""

    first: int  # trading days, by position
    last: int
    base: float  # the score from which bars rise and fall
    reach: float  # the distance from it of a full bar

    @property
    def days_a_step(self) -> int:
        return -(-(self.last - self.first + 1) // MOST_STEPS)

    @property
    def steps(self) -> int:
        return (self.last - self.first) // self.days_a_step + 1

    def bars(self, days: np.ndarray, scores: np.ndarray) -> tuple[str, str]:
        """Those above the base, and those below. Their x counts steps."""
        steps, means = self._by_step(days, scores)
        heights = np.rint(np.clip((means - self.base) / self.reach, -1, 1) * BAR_HEIGHT)
        # A neutral day gets a stub, to tell it from a day without news.
        pairs = list(zip(steps.tolist(), heights.astype(int).tolist(), strict=True))
        above = "".join(f"M{x} 0v-{max(height, 1)}" for x, height in pairs if height >= 0)
        return above, "".join(f"M{x} 0v{-height}" for x, height in pairs if height < 0)

    def line(self, closes: np.ndarray) -> tuple[str, float, float] | None:
        """The path, broken where prices are missing, and the prices at its bottom and top."""
        days = np.arange(self.first, self.last + 1)
        steps, means = self._by_step(days, closes[days])
        if not len(steps):
            return None
        low, high = means.min(), means.max()
        depths = np.rint((high - means) / (high - low or 1) * PRICE_HEIGHT).astype(int)
        starts = np.diff(steps, prepend=-2) > 1
        points = zip(starts.tolist(), steps.tolist(), depths.tolist(), strict=True)
        path = "".join(f"M{x} {y}L{x} {y}" if new else f" {x} {y}" for new, x, y in points)
        return path, low, high

    def _by_step(self, days: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        known = ~np.isnan(values)
        steps = (days[known] - self.first) // self.days_a_step
        counts, sums = np.bincount(steps), np.bincount(steps, values[known])
        filled = np.flatnonzero(counts)
        return filled, sums[filled] / counts[filled]


def shared_axes(days: np.ndarray, scores: np.ndarray) -> Axes:
    known = scores[~np.isnan(scores)]
    # A scale with no negative scores, such as 1 to 5, has no neutral point that we know of.
    base = float(np.median(known)) if len(known) and known.min() >= 0 else 0.0
    reach = float(np.abs(known - base).max(initial=0)) or 1.0
    return Axes(int(days.min()), int(days.max()), base, reach)
