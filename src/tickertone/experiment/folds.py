"""Splitting labelled rows without putting one headline on both sides."""

from functools import reduce

import numpy as np
import pandas as pd

from tickertone.companies.duplicates import compute_company_keys
from tickertone.errors import InputError
from tickertone.text.repeats import draw_groups, get_deduplication_key

STACKING_FOLDS = 5
Split = tuple[np.ndarray, np.ndarray]  # the positions of rows to fit on, and of rows held out


def make_folds(
    rows: pd.DataFrame, count: int, scheme: str, seed: int, paired: bool = False, used: int = 0
) -> list[Split]:
    """Pairing joins the folds two by two, which halves the cost of a slow model.

    With `used`, there are only the last so many.
    """
    if scheme == "paper":
        held_out = np.array_split(np.arange(len(_groups(rows, "headline", count))), count)
    elif scheme == "time":
        held_out = _periods(rows, np.arange(1, count + 1) / (count + 1))[1:]
    else:
        groups = _groups(rows, "company" if scheme == "company" else "headline", count)
        # As scikit-learn's shuffled GroupKFold, which would cost every job a second to import.
        shuffled = np.random.RandomState(seed).permutation(groups.max() + 1)
        held_out = [np.flatnonzero(np.isin(groups, x)) for x in np.array_split(shuffled, count)]
    if used:
        held_out = held_out[-used:]
    elif paired and count > 2:
        held_out = [np.sort(np.concatenate(held_out[n : n + 2])) for n in range(0, count, 2)]
    # A model that comes trained may have seen a few rows. They are fitted on, and never scored.
    seen = rows["seen"].to_numpy(bool) if "seen" in rows else np.zeros(len(rows), bool)
    return [(_rest(rows, held, scheme), held[~seen[held]]) for held in held_out]


def stacking_folds(rows: pd.DataFrame, folds: dict) -> list[Split]:
    """For what is learnt from out-of-fold predictions, such as thresholds: the study's own folds.

    If only some are used, there are no others to learn from, so their rows are split again.
    """
    splits = make_folds(rows, **folds)
    if not folds.get("used"):
        return splits
    held = np.concatenate([each for _, each in splits])
    again = make_folds(rows.iloc[held], STACKING_FOLDS, "grouped", folds["seed"])
    return [(held[fitted], held[scored]) for fitted, scored in again]


def earliest_rows(rows: pd.DataFrame, count: int) -> np.ndarray:
    """Forward in time, the positions of the rows that every fold is fitted on."""
    periods = _periods(rows, np.arange(1, count + 1) / (count + 1))
    return reduce(np.intersect1d, (_rest(rows, held, "time") for held in periods[1:]))


def check_enough_rows(rows: pd.DataFrame, count: int, scheme: str) -> None:
    if scheme == "time":
        earliest_rows(rows, count)
    else:
        _groups(rows, "company" if scheme == "company" else "headline", count)


def hold_out(rows: pd.DataFrame, share: float, seed: int, scheme: str = "grouped") -> Split:
    """This share of the headlines, of the companies, or the latest rows."""
    if scheme == "time":
        held = _periods(rows, np.array([1 - share]))[1]
    else:
        groups = _groups(rows, "company" if scheme == "company" else "headline", 2)
        held = np.flatnonzero(draw_groups(groups, share, seed))
    return _rest(rows, held, scheme), held


def _groups(rows: pd.DataFrame, column: str, fewest: int = 0) -> np.ndarray:
    if column == "headline":
        keys = rows["headline"].map(get_deduplication_key)
    else:
        keys = pd.Series(compute_company_keys(rows))
    groups, distinct = pd.factorize(keys)
    if len(distinct) < fewest:
        raise InputError(
            f"The training rows have {len(distinct)} distinct values of {column}, too few for "
            f"{fewest} folds. Lower folds.count, or add rows."
        )
    return groups


def _periods(rows: pd.DataFrame, cuts: np.ndarray) -> list[np.ndarray]:
    """The rows in order of time, cut at these shares. Rows of one date stay together."""
    dates, sizes = np.unique(rows["date"].to_numpy(str), return_inverse=True, return_counts=True)[
        1:
    ]
    if len(sizes) <= len(cuts):
        raise InputError(
            f"The training rows have {len(sizes)} distinct dates, and splitting forward in time "
            f"needs {len(cuts) + 1}. Lower folds.count, or add rows."
        )
    # Each period starts at a date of its own, however unevenly the rows fall.
    steps = np.arange(len(cuts))
    starts = np.searchsorted(np.cumsum(sizes) / len(rows), cuts, side="right")
    starts = np.maximum.accumulate((starts - steps).clip(1, len(sizes) - len(cuts))) + steps
    periods = np.searchsorted(starts, dates, side="right")
    return [np.flatnonzero(periods == period) for period in range(len(cuts) + 1)]


def _rest(rows: pd.DataFrame, held: np.ndarray, scheme: str) -> np.ndarray:
    """The rows that a model may be fitted on, if it is to be scored on `held`."""
    keys = np.arange(len(rows)) if scheme == "paper" else _groups(rows, "headline")
    usable = ~np.isin(keys, keys[held])
    if scheme == "time":
        usable &= (rows["date"] < rows["date"].iloc[held].min()).to_numpy()
    if not usable.any():
        raise InputError(f"With the {scheme} scheme, a split leaves no rows to train on. Add rows.")
    return np.flatnonzero(usable)
