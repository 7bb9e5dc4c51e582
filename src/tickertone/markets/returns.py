"""The daily returns of one exchange's companies, less that exchange's market return."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from tickertone.companies.exchanges import US_EXCHANGE
from tickertone.companies.tickers import parse_ticker
from tickertone.errors import InputError
from tickertone.markets.exchange import Exchange
from tickertone.markets.indexes import EXCHANGE_BY_INDEX, INDEXES_BY_EXCHANGE
from tickertone.markets.notes import Notes, format_count, format_list
from tickertone.markets.prices import Prices, build_close_table
from tickertone.markets.splits import MAD_TO_STANDARD_DEVIATION, remove_splits
from tickertone.markets.timing import select_trading_days

MIN_MEAN_COMPANIES = 3  # less their own mean, two companies' returns only mirror each other
SUFFICIENT_MEAN_COMPANIES = 30
# A return is an outlier if it is further from the day's median than both of these.
OUTLIER_STANDARD_DEVIATIONS = 6
MIN_OUTLIER_DISTANCE = 0.05


@dataclass
class ExchangeReturns:
    """Both tables have a row for each trading day, and a column for each series label."""

    closes: pd.DataFrame
    returns: pd.DataFrame  # less the market's
    market: str | None  # a label, "mean", or None if nothing is subtracted


def compute_returns(
    prices: Prices, exchange: Exchange, market_option: str | None, notes: Notes
) -> ExchangeReturns:
    """A return is from the previous trading day. There is none across a gap in the prices."""
    indexes = _find_indexes(prices)
    shares = prices.series.index[prices.series["exchange"] == exchange.name].difference(indexes)
    if market_option is None:
        preferred = INDEXES_BY_EXCHANGE.get(exchange.name, [])
        candidates = [indexes[ticker] for ticker in preferred if ticker in indexes.index]
    elif market_option in ("mean", "none"):
        candidates = []
    else:
        candidates = [prices.matcher.find_label(market_option, "") or market_option]
    closes = build_close_table(prices, [*shares, *candidates], exchange, notes)
    if closes.columns.intersection(shares).empty:
        no_prices = pd.DataFrame(index=exchange.sessions, dtype=float)
        return ExchangeReturns(no_prices, no_prices, None)
    closes = closes.reindex(select_trading_days(exchange, closes, notes))
    ratios = closes / closes.shift()
    ratios.iloc[_find_days_after_gaps(closes.index, exchange.sessions)] = np.nan
    returns = remove_splits(ratios, prices.series["is_adjusted"], notes) - 1
    if market := next((label for label in candidates if label in returns), None):
        if market_option is None:
            notes.add_message(
                f"{exchange.name}: the market is {market}, an index in the prices. "
                "--market chooses another."
            )
        excess_returns = returns.drop(columns=market).sub(returns[market], axis=0)
        return ExchangeReturns(closes, excess_returns, market)
    if market_option == "none":
        return ExchangeReturns(closes, returns, None)
    if market_option not in (None, "mean"):
        raise InputError(
            f"--market {market_option} has no prices on these days. It can be mean, none, or one "
            f"of {format_list(prices.series.index)}."
        )
    if returns.shape[1] < MIN_MEAN_COMPANIES:
        notes.add_message(
            f"{exchange.name}: the prices have too few companies for their mean to stand for the "
            "market, so the returns include the market's moves. Add the prices of an index, such "
            f"as {INDEXES_BY_EXCHANGE.get(exchange.name, ['one that --market names'])[0]}."
        )
        return ExchangeReturns(closes, returns, None)
    notes.add_message(
        f"{exchange.name}: the market is the mean of its {returns.shape[1]:,} companies in the "
        "prices, without each day's outliers."
    )
    market_returns = _compute_robust_mean(returns).where(_has_enough_companies(returns, notes))
    return ExchangeReturns(closes, returns.sub(market_returns, axis=0), "mean")


def _find_indexes(prices: Prices) -> pd.Series:
    """Return the labels of the indexes that have no news, by their normalised tickers."""
    indexes = {}
    for label in prices.series.index.difference(prices.company_labels.unique()):
        ticker = parse_ticker(label)
        is_known = ticker.local_key in EXCHANGE_BY_INDEX and ticker.exchange in ("", US_EXCHANGE)
        if is_known or label.startswith(("^", ".")):
            indexes[ticker.local_key] = label
    return pd.Series(indexes, dtype="str")


def _find_days_after_gaps(days: pd.DatetimeIndex, sessions: pd.DatetimeIndex) -> np.ndarray:
    return np.isin(np.arange(len(days)), days.searchsorted(sessions.difference(days)))


def _compute_robust_mean(returns: pd.DataFrame) -> pd.Series:
    """Return each day's mean without its outliers, which on most days is the plain mean."""
    medians = returns.median(axis=1)
    distances = returns.sub(medians, axis=0).abs()
    spread = MAD_TO_STANDARD_DEVIATION * distances.where(distances > 0).stack().median()
    limit = np.fmax(OUTLIER_STANDARD_DEVIATIONS * spread, MIN_OUTLIER_DISTANCE)
    return returns.where(distances <= limit).mean(axis=1).fillna(medians)


def _has_enough_companies(returns: pd.DataFrame, notes: Notes) -> pd.Series:
    counts = returns.count(axis=1)
    min_count = np.clip(counts.max() / 2, MIN_MEAN_COMPANIES, SUFFICIENT_MEAN_COMPANIES)
    if len(sparse_days := counts.index[(counts > 0) & (counts < min_count)]):
        notes.add_message(
            f"Left out the returns of {format_count(len(sparse_days), 'day')} on which too few "
            f"companies have one to stand for the market: {format_list(sparse_days.date)}."
        )
    return counts >= min_count
