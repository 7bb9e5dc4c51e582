"""The trading day of each headline and of each price bar.

A timestamp is a row with `clock`, the time as written, and `offset`, its UTC offset or NaT.
"""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from tickertone.markets.exchange import Exchange, convert_from_utc, convert_to_utc
from tickertone.markets.notes import Notes, format_count, format_list

MAX_HOLIDAY_SESSIONS = 7  # sessions of one exchange during which another may be closed
DAY = pd.Timedelta(days=1)


def compute_publication_times(
    rows: pd.DataFrame, exchanges: Mapping[str, Exchange], news_zone: ZoneInfo | None, notes: Notes
) -> pd.Series:
    """Return the latest instant, in UTC, that each row's timestamp can denote."""
    clock, is_naive = rows["clock"], rows["offset"].isna()
    declared_zones = [news_zone] if news_zone else []
    # A feed has one clock, which may be that of any of its exchanges.
    zones = declared_zones or [*dict.fromkeys(x.zone for x in exchanges.values()), ZoneInfo("UTC")]
    times = (clock - rows["offset"]).fillna(_convert_to_latest_utc(clock[is_naive], zones))
    is_date_only = pd.Series(False, rows.index)
    for name, group in rows.groupby("exchange"):
        zone = exchanges[name].zone
        # A date that was stored as a timestamp is a midnight: as written, or the exchange's.
        local = convert_from_utc(group["clock"] - group["offset"], zone)
        dates = _select_midnights(group["clock"]).fillna(_select_midnights(local)).dropna()
        times.loc[dates.index] = _convert_to_latest_utc(dates + DAY, [zone, *declared_zones])
        is_date_only.loc[dates.index] = True
    if is_date_only.any():
        advice = " If another column has the times, name it with --column date=NAME."
        notes.add_message(
            f"{format_count(is_date_only.sum(), 'row')} with a date alone, or a time of midnight: "
            f"taken as known only after that day's close.{advice if is_date_only.all() else ''}"
        )
    if naive_count := (is_naive & ~is_date_only).sum():
        assumption = (
            f"{' or '.join(map(str, zones))}, whichever makes it later. If the feed's clock is "
            "further west, that looks ahead: give its zone with --news-zone"
        )
        notes.add_message(
            f"{format_count(naive_count, 'row')} with a time but no zone: "
            f"taken as {news_zone or assumption}."
        )
    return times


def compute_bar_days(bars: pd.DataFrame, exchange: Exchange) -> pd.Series:
    """Return the trading day of each bar: its date as written, or its date at the exchange.

    Sydney's open is 23:00 UTC of the day before, so a time with a zone defaults to the exchange's
    date. Vendors also stamp bars 23:59 UTC, or in UTC with no zone, so a series takes the other
    date if that puts under half as many of its bars outside the sessions.
    """
    written = bars["clock"].dt.normalize()
    is_naive, is_midnight = bars["offset"].isna(), bars["clock"] == written
    utc_times = bars["clock"] - bars["offset"].fillna(pd.Timedelta(0))
    local = convert_from_utc(utc_times, exchange.zone).dt.normalize()
    local = local.mask(is_naive & is_midnight, written)
    default = written.where(is_naive | is_midnight, local)
    alternative = local.where(is_naive | is_midnight, written)
    in_range = written.between(exchange.start + DAY, exchange.end - DAY)

    def count_misses(days: pd.Series) -> pd.Series:
        return (in_range & ~days.isin(exchange.sessions)).groupby(bars["label"]).transform("sum")

    return default.mask(2 * count_misses(alternative) < count_misses(default), alternative)


def select_trading_days(exchange: Exchange, closes: pd.DataFrame, notes: Notes) -> pd.DatetimeIndex:
    """Return the days of `closes`, and the sessions before them, after them and in a long gap."""
    sessions, last_known = exchange.sessions, closes.ffill()
    listed_counts = (last_known.notna() & closes.bfill().notna()).sum(axis=1)
    changed_counts = (closes.notna() & (closes != last_known.shift())).sum(axis=1)
    # A weekend is no trading day because it is forward-filled, or because one coin trades on it.
    priced = closes.index[closes.index.isin(sessions) | (2 * changed_counts > listed_counts)]
    missing = sessions.difference(priced)
    gap_ids = pd.Series(priced.searchsorted(missing))
    is_interior = gap_ids.between(1, len(priced) - 1).to_numpy()
    is_short = (gap_ids.groupby(gap_ids).transform("size") <= MAX_HOLIDAY_SESSIONS).to_numpy()
    if is_interior.any():
        notes.add_message(
            f"The prices skip {format_count(is_interior.sum(), 'trading day')} of {exchange.name}: "
            f"{format_list(missing[is_interior].date)}. Returns across them are left out. If the "
            "prices are of another exchange, name it with --calendar."
        )
    return priced.union(missing[~(is_interior & is_short)])


def _convert_to_latest_utc(local_times: pd.Series, zones: list[ZoneInfo]) -> pd.Series:
    candidates = [convert_to_utc(local_times, zone).to_numpy() for zone in zones]
    return pd.Series(np.maximum.reduce(candidates), local_times.index)


def _select_midnights(times: pd.Series) -> pd.Series:
    return times.where(times == times.dt.normalize())
