"""Intervals and paired tests, by resampling headlines or companies, whose rows go together."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import NormalDist
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from tickertone.companies.duplicates import compute_company_keys
from tickertone.experiment.metrics import (
    ALL_METRICS,
    class_terms,
    from_totals,
    number_sentences,
    row_terms,
)
from tickertone.text.repeats import get_deduplication_key

RESAMPLES = 10_000
# No p is below 2 / resamples, so a corrected test needs 40 for each comparison. This leaves room.
RESAMPLES_A_COMPARISON = 80
RESAMPLES_AT_ONCE = 500
MOST_UNITS = 2_000
SIGNIFICANT = 0.05
Terms = tuple[slice, np.ndarray]


class Part(NamedTuple):
    """Predictions that are scored together: one fold's, or one seed's."""

    rows: np.ndarray  # positions
    predicted: np.ndarray
    labels: np.ndarray | None = None  # where they are classes


def by_seed(predictions: Sequence, labels: Sequence[np.ndarray] = ()) -> list[Part]:
    pairs = zip_longest(predictions, labels)
    return [Part(np.arange(len(each)), np.array(each), classes) for each, classes in pairs]


@dataclass(frozen=True)
class Estimate:
    """The metrics, and what they are on each resample."""

    value: np.ndarray
    resampled: np.ndarray  # has no rows if there was only one headline or company to draw

    @property
    def metrics(self) -> tuple[str, ...]:
        return ALL_METRICS[: len(self.value)]

    def __sub__(self, other: Self) -> Estimate:
        return Estimate(self.value - other.value, self.resampled - other.resampled)

    def interval(self) -> np.ndarray:
        """The low and high ends of each metric's 95% percentile interval."""
        if not len(self.resampled):
            return np.full((2, len(self.value)), np.nan)
        return np.quantile(self.resampled, [SIGNIFICANT / 2, 1 - SIGNIFICANT / 2], axis=0)

    def p_values(self) -> np.ndarray:
        """Two-sided, for a difference of zero."""
        resampled = self.resampled.round(12)
        rarer_side = np.minimum((resampled <= 0).sum(axis=0), (resampled >= 0).sum(axis=0))
        return np.minimum(1, 2 * (rarer_side + 1) / (len(resampled) + 1))


def bootstrap(
    rows: pd.DataFrame,
    systems: Sequence[Sequence[Part]],
    by_company: bool = False,
    comparisons: int = 0,
) -> list[Estimate]:
    """Each system's mean score over its parts. All see the same resamples, to allow pairing.

    `comparisons` is the size of the largest family of tests. Past 125, it adds resamples.
    """
    true, sentences = rows["score"].to_numpy(float), number_sentences(rows["headline"])
    units = _units(rows, by_company)
    count = int(units.max()) + 1
    given = [x.labels for each in systems for x in each if x.labels is not None]
    classes = np.unique(np.concatenate([true, *given]))
    order = _part_by_part(systems[0], units)
    places = np.argsort(order)[units]
    terms = [[_terms(x, true, sentences, places, classes) for x in each] for each in systems]
    values = np.stack([_mean_score(each, np.ones((count, 1))) for each in terms])
    if count == 1:
        return [Estimate(value[0], value[:0]) for value in values]
    random, batches = np.random.default_rng(0), []
    for _ in range(0, max(RESAMPLES, RESAMPLES_A_COMPARISON * comparisons), RESAMPLES_AT_ONCE):
        draws = random.integers(count, size=(RESAMPLES_AT_ONCE, count))
        times = np.stack([np.bincount(each, minlength=count) for each in draws], 1)
        times = times[order].astype(float)
        batches.append([_mean_score(each, times) for each in terms])
    resampled = np.concatenate(batches, axis=1)
    # Forward in time, a resample of a tiny set can miss every row that was held out.
    resampled = resampled[:, np.isfinite(resampled).all(axis=(0, 2))]
    widened = np.clip(values + _widening(units) * (resampled - values), -1, 1)
    return [Estimate(value[0], each) for value, each in zip(values, widened, strict=True)]


def _units(rows: pd.DataFrame, by_company: bool) -> np.ndarray:
    """For each row, the number of what is drawn: its headline with its repeats, or its company."""
    keys = [("headline", get_deduplication_key(headline)) for headline in rows["headline"]]
    if by_company:
        names = compute_company_keys(rows)
        keys = [("company", name) if name else key for name, key in zip(names, keys, strict=True)]
    units = number_sentences(keys)
    if units.max() < MOST_UNITS:
        return units
    # Bundles made at random are as independent as their units, and cost less to draw.
    return np.random.default_rng(0).permutation(units.max() + 1)[units] % MOST_UNITS


def _part_by_part(parts: Sequence[Part], units: np.ndarray) -> np.ndarray:
    """An order in which each fold's units are together, so that its sums can skip the rest."""
    return pd.unique(np.concatenate([*(units[part.rows] for part in parts), units]))


def _terms(
    part: Part, true: np.ndarray, sentences: np.ndarray, units: np.ndarray, classes: np.ndarray
) -> Terms:
    """A column for each unit in its range, with its share of the sums that give the metrics."""
    renumbered = np.unique(sentences[part.rows], return_inverse=True)[1]
    terms = row_terms(true[part.rows], part.predicted, renumbered)
    if part.labels is not None:
        terms = np.hstack([class_terms(true[part.rows], part.labels, classes), terms])
    first, last = (own := units[part.rows]).min(), own.max()
    return slice(first, last + 1), np.stack([np.bincount(own - first, term) for term in terms.T])


def _mean_score(parts: list[Terms], times: np.ndarray) -> np.ndarray:
    """The metrics for each column of `times`, which says how often each unit was drawn.

    A fold weighs as much as was drawn of it. Otherwise a fold of one company would never vary.
    """
    totals = np.stack([terms @ times[span] for span, terms in parts])
    weights = (totals[:, -1] / [[terms[-1].sum()] for _, terms in parts])[..., None]
    with np.errstate(invalid="ignore"):  # a resample can miss a small fold altogether
        scores = from_totals(totals.transpose(0, 2, 1))
        return np.nansum(weights * scores, axis=0) / weights.sum(axis=0)


def _widening(units: np.ndarray) -> float:
    """Resamples of few units vary too little, by about the ratio of Student's t to the normal."""
    sizes = np.bincount(units)
    count = max(2, sizes.sum() ** 2 / (sizes**2).sum())  # uneven units are worth fewer even ones
    level = 1 - SIGNIFICANT / 2
    ratio = compute_t_quantile(count - 1, level) / NormalDist().inv_cdf(level)
    return math.sqrt(count / (count - 1)) * ratio


def compute_t_quantile(degrees: float, level: float) -> float:
    """Return the quantile of Student's t at a `level` above 0.5, as `score` runs without SciPy.

    With t = sqrt(degrees) * tan(angle), the angle's density varies as cos ** (degrees - 1).
    """
    edges = np.linspace(0, np.pi / 2, 50_001)
    cumulative = np.cumulative_sum(
        np.cos((edges[:-1] + edges[1:]) / 2) ** (degrees - 1), include_initial=True
    )
    return math.sqrt(degrees) * math.tan(
        np.interp(2 * level - 1, cumulative / cumulative[-1], edges)
    )


def holm(p_values: np.ndarray) -> np.ndarray:
    """Holm's correction for making this many comparisons.

    >>> holm(np.array([0.04, 0.01, 0.03])).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values)
    stepped = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(1, stepped)[np.argsort(order)]


def paired_tests(differences: Sequence[tuple[dict, Estimate]]) -> pd.DataFrame:
    """A row for each labelled difference and metric. Each metric's tests are one family."""
    rows = [
        {**labels, "metric": metric, "difference": value, "low": low, "high": high, "p": p}
        for labels, each in differences
        for metric, value, low, high, p in zip(
            each.metrics, each.value, *each.interval(), each.p_values(), strict=True
        )
    ]
    table = pd.DataFrame(
        rows, columns=None if rows else ["metric", "difference", "low", "high", "p"]
    )
    table["p_corrected"] = table.groupby("metric")["p"].transform(lambda p: holm(p.to_numpy()))
    return table.assign(significant=table["p_corrected"] < SIGNIFICANT)
