"""From scored headlines and prices to the daily series and its correlations."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import reduce
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.errors import InputError
from tickertone.markets.correlation import SHIFTS, Correlation, compute_correlation
from tickertone.markets.exchange import Exchange, parse_zone, resolve_default_calendar
from tickertone.markets.listings import check_exchange_codes, get_listing_exchange
from tickertone.markets.notes import Notes, format_count
from tickertone.markets.prices import Prices, read_prices
from tickertone.markets.repeats import find_repeats
from tickertone.markets.returns import ExchangeReturns, compute_returns
from tickertone.markets.scored import read_scored
from tickertone.markets.settings import Settings
from tickertone.markets.timing import compute_publication_times


@dataclass
class Signal:
    """Below, a company is its index in `companies`, and a day its index in `days`."""

    companies: pd.DataFrame  # company, ticker and exchange
    days: pd.DatetimeIndex  # the trading days of any of the exchanges
    headlines: pd.DataFrame  # those that count: company, day, headline and the first score
    means: pd.DataFrame  # by company and day, a column for each score
    counts: pd.DataFrame
    notes: Notes
    closes: pd.DataFrame = field(default_factory=pd.DataFrame)  # a row a day, a column a company
    returns: pd.Series | None = None  # on the index of `means`
    markets: dict[str, str | None] = field(default_factory=dict)  # by exchange
    correlations: dict[str, dict[str, Correlation]] = field(default_factory=dict)

    @property
    def return_name(self) -> str:
        return "the return less the market's" if any(self.markets.values()) else "the return"

    def build_daily_table(self) -> pd.DataFrame:
        company, day = (self.means.index.get_level_values(x) for x in ("company", "day"))
        columns = {
            "company": self.companies["company"].to_numpy()[company],
            "trading_day": self.days.strftime("%Y-%m-%d")[day],
        }
        for index, name in enumerate(self.means):
            suffix = f"_{name}" if index else ""
            columns[f"mean_score{suffix}"] = self.means[name].to_numpy()
            columns[f"headlines{suffix}"] = self.counts[name].to_numpy()
        return pd.DataFrame(columns | {"ticker": self.companies["ticker"].to_numpy()[company]})

    def build_summary(self) -> dict:
        scores = {
            name: {x: asdict(self.correlations.get(name, {}).get(x, Correlation())) for x in SHIFTS}
            for name in self.means
        }
        company_counts = self.companies["exchange"].value_counts()
        return scores[self.means.columns[0]] | {
            "scores": scores,
            "market": self.markets.get(company_counts.idxmax()),
            "exchanges": {
                name: {"companies": count, "market": self.markets.get(name)}
                for name, count in company_counts.items()
            },
            "companies": len(self.companies),
            "headlines": len(self.headlines),
            "left_out": self.notes.excluded_row_counts,
            "notes": self.notes.messages,
        }


def build_signal(file: Path, price_files: Sequence[Path], settings: Settings) -> Signal:
    if settings.market and not price_files:
        raise InputError("--market needs --prices.")
    default_exchange = resolve_default_calendar(settings)
    news_zone = parse_zone(settings.news_zone, "--news-zone") if settings.news_zone else None
    notes = Notes()
    scored = read_scored(file, settings, default_exchange, news_zone, notes)
    companies = scored.companies
    check_exchange_codes(companies, settings, notes)
    prices = read_prices(price_files, companies, settings, notes) if price_files else None
    companies["exchange"] = [
        get_listing_exchange(listing, default_exchange) for listing in companies["listing"]
    ]
    if prices:
        companies["exchange"] = prices.company_labels.map(prices.series["exchange"]).combine_first(
            companies["exchange"]
        )
    rows = scored.rows.assign(exchange=companies["exchange"].to_numpy()[scored.rows["company"]])
    exchanges = _create_exchanges(rows, default_exchange, settings, notes)
    rows["time"] = compute_publication_times(rows, exchanges, news_zone, notes)
    days_by_exchange = {name: exchange.sessions for name, exchange in exchanges.items()}
    returns = {}
    if prices:
        returns = {
            name: compute_returns(prices, exchange, settings.market, notes)
            for name, exchange in exchanges.items()
        }
        days_by_exchange = {name: result.closes.index for name, result in returns.items()}
    days = reduce(pd.DatetimeIndex.union, days_by_exchange.values())
    rows = _assign_days(rows, exchanges, days_by_exchange, days, notes)
    is_repeat = find_repeats(rows)
    notes.add_exclusion(
        "repeats", is_repeat.sum(), "whose headline repeats one of the same company"
    )
    rows = rows.loc[~is_repeat, ["company", "day", "headline"]]
    scores = scored.scores.loc[rows.index]
    groups = scores.groupby([rows["company"], rows["day"]])
    headlines = rows.assign(score=scores.iloc[:, 0])
    signal = Signal(companies, days, headlines, groups.mean(), groups.count(), notes)
    if prices:
        _add_correlations(signal, prices, returns)
    return signal


def _create_exchanges(
    rows: pd.DataFrame, default_exchange: str, settings: Settings, notes: Notes
) -> dict[str, Exchange]:
    """`--close` and `--zone` apply to the only exchange, or else to that of bare tickers."""
    names = sorted(rows["exchange"].unique())
    overridden = names[0] if len(names) == 1 else default_exchange
    if (settings.close or settings.zone) and overridden not in names:
        raise InputError(
            f"The news is of several exchanges: {', '.join(names)}. Give --calendar, to name the "
            "one to which --close and --zone apply."
        )
    exchanges = {}
    for name in names:
        overrides = (settings.close, settings.zone) if name == overridden else (None, None)
        exchanges[name] = Exchange(name, rows["clock"], *overrides)
        notes.add_message(exchanges[name].describe_close())
    return exchanges


def _assign_days(
    rows: pd.DataFrame,
    exchanges: Mapping[str, Exchange],
    days_by_exchange: Mapping[str, pd.DatetimeIndex],
    days: pd.DatetimeIndex,
    notes: Notes,
) -> pd.DataFrame:
    """Sort `rows` by time, and add the index of the first close after each.

    `session` indexes the trading days of the row's exchange, and `day` indexes `days`.
    """
    sessions, day_indexes = np.zeros(len(rows), int), np.zeros(len(rows), int)
    for name, positions in rows.groupby("exchange").indices.items():
        exchange, exchange_days = exchanges[name], days_by_exchange[name]
        closes = exchange.get_closes(exchange_days)
        sessions[positions] = closes.searchsorted(rows["time"].iloc[positions], side="right")
        day_indexes[positions] = days.get_indexer(exchange_days)[sessions[positions]]
        if count := exchange.is_out_of_bounds(exchange_days)[sessions[positions]].sum():
            notes.add_message(
                f"{format_count(count, 'row')} beyond the bounds of the calendar {name}: its "
                "holidays there are unknown, unless the prices show them."
            )
    return rows.assign(session=sessions, day=day_indexes).sort_values("time", kind="stable")


def _add_correlations(
    signal: Signal, prices: Prices, returns: Mapping[str, ExchangeReturns]
) -> None:
    company, day = (signal.means.index.get_level_values(x) for x in ("company", "day"))

    def align_tables(tables: Mapping[str, pd.DataFrame], method: str | None = None) -> np.ndarray:
        """Combine each exchange's table into an array of `signal.days` by company."""
        aligned = np.full((len(signal.days), len(signal.companies)), np.nan)
        for name, indexes in signal.companies.groupby("exchange").groups.items():
            table = tables[name].reindex(columns=prices.company_labels.reindex(indexes))
            aligned[:, indexes] = table.reindex(signal.days, method=method)
        return aligned

    # Filling the days on which only other exchanges trade keeps a chart's line unbroken.
    closes = align_tables({name: x.closes for name, x in returns.items()}, "ffill")
    if np.isnan(closes[day, company]).all():
        news_days, bar_times = signal.days[day], prices.bars["clock"]
        raise InputError(
            "The dates do not overlap: no company has a price on a day of its news. The news is of "
            f"{news_days.min():%Y-%m-%d} to {news_days.max():%Y-%m-%d}, and the prices run from "
            f"{bar_times.min():%Y-%m-%d} to {bar_times.max():%Y-%m-%d}."
        )
    if all(result.returns.isna().all(axis=None) for result in returns.values()):
        raise InputError("The prices should be daily, but no two are of trading days in a row.")
    shifted_returns = {
        lag: align_tables({name: x.returns.shift(-shift) for name, x in returns.items()})[
            day, company
        ]
        for lag, shift in SHIFTS.items()
    }
    signal.closes = pd.DataFrame(closes)
    signal.markets = {name: result.market for name, result in returns.items()}
    signal.returns = pd.Series(shifted_returns["same_day"], signal.means.index)
    if missing_count := signal.returns.isna().sum():
        signal.notes.add_message(
            f"No return for {missing_count:,} of {format_count(len(day), 'company-day')}. They are "
            "in the daily series, but not in the same day's correlation."
        )
    signal.correlations = {
        name: {
            x: compute_correlation(means.to_numpy(), shifted_returns[x], day.to_numpy())
            for x in SHIFTS
        }
        for name, means in signal.means.items()
    }
