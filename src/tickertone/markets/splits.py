"""Detection of price steps that are a share split or a change of unit, and so no return."""

import numpy as np
import pandas as pd

from tickertone.markets.notes import Notes, format_list

# Split ratios, each with the distance in log price within which a step always matches it.
TOLERANCE_BY_RATIO = dict.fromkeys([2, 3, 4, 5, 6, 7, 8], 0.04) | dict.fromkeys([10, 12, 15], 0.08)
VOLATILITY_MULTIPLE = 2.5  # widens the tolerance of a volatile series
MAX_TOLERANCE = 0.1
THREE_FOR_TWO_TOLERANCE = 0.02  # real falls of about a third are common
MIN_CERTAIN_RATIO = 18  # from here on a step needs no round ratio
MIN_ADJUSTED_RATIO = 10  # in adjusted closes, a smaller step is a real move
MAX_ORDINARY_RATIO = 1.3
MAD_TO_STANDARD_DEVIATION = 1.4826


def remove_splits(ratios: pd.DataFrame, is_adjusted: pd.Series, notes: Notes) -> pd.DataFrame:
    """Return `ratios`, each close over the previous close, with NaN for each split-like step."""
    steps = np.log(ratios)
    ordinary = steps.where(steps.abs() < np.log(MAX_ORDINARY_RATIO))
    volatility = MAD_TO_STANDARD_DEVIATION * ordinary.abs().median().fillna(0)
    market_steps = ordinary.median(axis=1).fillna(0)
    rows, columns = np.nonzero((steps.notna() & ordinary.isna()).to_numpy())
    is_split = np.zeros(ratios.shape, bool)
    descriptions = []
    for row, column in zip(rows, columns, strict=True):
        label, step = ratios.columns[column], steps.iat[row, column] - market_steps.iat[row]
        if _is_split(step, volatility[label], is_adjusted[label]):
            is_split[row, column] = True
            ratio = ratios.iat[row, column]
            change = f"multiplied by {ratio:.4g}" if ratio > 1 else f"divided by {1 / ratio:.4g}"
            descriptions.append(f"{label} on {ratios.index[row]:%Y-%m-%d} ({change})")
    if descriptions:
        notes.add_message(
            "Left out the return of each step that looks like a split or a change of unit: "
            f"{format_list(descriptions)}. In a column named `adj close`, a step under "
            f"{MIN_ADJUSTED_RATIO}-fold is a real move."
        )
    return ratios.mask(is_split)


def _is_split(log_step: float, volatility: float, is_adjusted: bool) -> bool:
    if abs(log_step) >= np.log(MIN_CERTAIN_RATIO):
        return True
    if not is_adjusted and abs(log_step + np.log(1.5)) <= THREE_FOR_TWO_TOLERANCE:
        return True
    noise = min(VOLATILITY_MULTIPLE * volatility, MAX_TOLERANCE)
    return any(
        abs(abs(log_step) - np.log(ratio)) <= max(tolerance, noise)
        for ratio, tolerance in TOLERANCE_BY_RATIO.items()
        if ratio >= MIN_ADJUSTED_RATIO or not is_adjusted
    )
