"""The bars of every price file, joined to the companies of the news."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.companies.exchanges import US_EXCHANGE
from tickertone.companies.tickers import looks_like_ticker, parse_ticker
from tickertone.errors import InputError
from tickertone.markets.exchange import Exchange, resolve_default_calendar
from tickertone.markets.listings import (
    SeriesMatcher,
    get_display_names,
    get_listing_exchange,
    get_listing_key,
    get_named_exchange,
    infer_default_exchange,
)
from tickertone.markets.notes import Notes, format_count, format_list
from tickertone.markets.price_files import read_price_file
from tickertone.markets.settings import Settings
from tickertone.markets.timing import compute_bar_days

FILE_SUFFIXES = re.compile(r"(?i)(\.(csv|tsv|txt|xls.?|parquet|jsonl?|gz|bz2|xz|zip))+$")
MAX_SYMBOL_LENGTH = 5  # of a ticker that is recognised by its form alone
ROUNDING_TOLERANCE = 1e-4


@dataclass
class Prices:
    """A series is identified by its label: the first spelling of its ticker or name."""

    bars: pd.DataFrame  # label, clock, offset and close
    series: pd.DataFrame  # by label: exchange and is_adjusted
    company_labels: pd.Series  # by company index, for the companies that have prices
    matcher: SeriesMatcher


def read_prices(
    files: Sequence[Path], companies: pd.DataFrame, settings: Settings, notes: Notes
) -> Prices:
    tables = [read_price_file(file, settings, notes) for file in files]
    for file, table in zip(files, tables, strict=True):
        if table["label"].nunique() == 1:
            table["label"] = _infer_label(file, table["label"].iloc[0], companies, files, notes)
    bars = pd.concat(tables, ignore_index=True)
    if unlabelled_count := (bars["label"] == "").sum():
        notes.add_message(f"Left out {format_count(unlabelled_count, 'price')} with no ticker.")
    bars = _select_valid_bars(bars[bars["label"] != ""], notes)
    default_exchange = resolve_default_calendar(settings)
    if not (settings.calendar or settings.zone):
        default_exchange = infer_default_exchange(companies, bars["label"].unique())
        if default_exchange != US_EXCHANGE:
            notes.add_message(
                f"Bare tickers in the prices are taken as of {default_exchange}, as the news is."
            )
    bars = _merge_spellings(bars, companies, default_exchange, notes)
    # A series keeps to one field, as a step from an adjusted close to a plain one is no return.
    bars = bars[bars["is_adjusted"] == bars.groupby("label")["is_adjusted"].transform("any")]
    series = bars.groupby("label")[["name", "is_adjusted"]].agg(
        {"name": "last", "is_adjusted": "all"}
    )
    if not series["is_adjusted"].all():
        notes.add_message(
            "The closes are not marked as adjusted. If they are not, a split is a false move."
        )
    matcher = SeriesMatcher(series["name"].to_dict(), default_exchange)
    labels = _match_companies(companies, matcher, series.index, notes)
    series["exchange"] = _assign_exchanges(series.index, companies, labels, default_exchange)
    return Prices(bars, series, labels, matcher)


def build_close_table(
    prices: Prices, labels: Sequence[str], exchange: Exchange, notes: Notes
) -> pd.DataFrame:
    """Return the closes of `labels` in the exchange's range: a row a day, a column a label."""
    bars = prices.bars[prices.bars["label"].isin(labels)]
    bars = bars.assign(day=compute_bar_days(bars, exchange))
    bars = bars[bars["day"].between(exchange.start, exchange.end)]
    extremes = bars.groupby(["day", "label"])["close"].agg(["min", "max"])
    is_conflict = extremes["max"] > extremes["min"] * (1 + ROUNDING_TOLERANCE)
    if is_conflict.any():
        cases = [f"{label} on {day:%Y-%m-%d}" for day, label in extremes.index[is_conflict]]
        notes.add_message(f"Left out closes that are given twice and differ: {format_list(cases)}.")
        if is_conflict.all():
            raise InputError("The prices should give one close for each ticker and day.")
    return extremes["max"].mask(is_conflict).unstack().dropna(axis=1, how="all")


def _infer_label(
    file: Path, label: str, companies: pd.DataFrame, files: Sequence[Path], notes: Notes
) -> str:
    """Return the owner of a file's only series, whose `label` may be empty or a title."""

    def is_in_news(candidate: str) -> bool:
        matcher = SeriesMatcher({candidate: ""}, parse_ticker(candidate).exchange or US_EXCHANGE)
        local_key = parse_ticker(candidate).local_key
        return any(
            parse_ticker(listing).local_key == local_key or matcher.find_label(company, listing)
            for company, listing in zip(companies["company"], companies["listing"], strict=True)
        )

    if label and (_is_short_ticker(label) or is_in_news(label)):
        return label
    stem = FILE_SUFFIXES.sub("", file.name)
    first_word = re.split(r"[_ ]+", stem)[0]
    candidates = [stem, first_word, *filter(_is_short_ticker, re.split(r"[_ -]+", stem))]
    owner = next(filter(is_in_news, filter(None, candidates)), None)
    owner = owner or next(filter(_is_short_ticker, candidates), None)
    if not owner and len(companies) == len(files) == 1:
        owner = get_display_names(companies).iloc[0]
    owner = owner or label or first_word
    notes.add_message(f"{file.name} names no ticker: its prices are taken as those of {owner}.")
    return owner


def _is_short_ticker(text: str) -> bool:
    ticker = parse_ticker(text := text.removeprefix("^"))
    is_short = ticker.symbol.isalpha() and len(ticker.symbol) <= MAX_SYMBOL_LENGTH
    return looks_like_ticker(text) and (is_short or bool(ticker.exchange))


def _select_valid_bars(bars: pd.DataFrame, notes: Notes) -> pd.DataFrame:
    is_valid = np.isfinite(bars["close"]) & (bars["close"] > 0)
    if not is_valid.any():
        raise InputError("The prices should give a close above zero for each ticker and day.")
    if not is_valid.all():
        notes.add_message(f"Left out {format_count((~is_valid).sum(), 'price')} of zero or less.")
    return bars[is_valid]


def _merge_spellings(
    bars: pd.DataFrame, companies: pd.DataFrame, default_exchange: str, notes: Notes
) -> pd.DataFrame:
    """Give the spellings of a listing one label, and keep one venue of two such as NSE and BSE."""
    in_news = set(map(parse_ticker, companies["listing"]))
    label_by_key: dict[str, str] = {}
    merged: dict[str, str] = {}
    for label in sorted(bars["label"].unique(), key=lambda x: parse_ticker(x) not in in_news):
        first = label_by_key.setdefault(get_listing_key(label, default_exchange), label)
        venues = {parse_ticker(x).exchange_code for x in (first, label)} - {""}
        if len(venues) > 1 and parse_ticker(label).exchange != US_EXCHANGE:
            notes.add_message(f"Left out the prices of {label}: those of {first} are used.")
        else:
            merged[label] = first
    bars = bars.assign(label=bars["label"].map(merged), name=bars["name"].mask(bars["name"] == ""))
    return bars.dropna(subset="label").fillna({"name": bars["label"]})


def _match_companies(
    companies: pd.DataFrame, matcher: SeriesMatcher, all_labels: pd.Index, notes: Notes
) -> pd.Series:
    matches = map(matcher.find_label, companies["company"], companies["listing"], strict=True)
    labels = pd.Series(matches, dtype=object).dropna()
    if labels.empty:
        raise InputError(
            "No company has prices. The headlines are about "
            f"{format_list(get_display_names(companies))}, and the prices are of "
            f"{format_list(all_labels)}. Use the same tickers in both, or give the exchange of "
            "bare tickers with --calendar. A file of one company's prices may be named by its "
            "ticker."
        )
    if len(unmatched := companies.drop(labels.index)):
        notes.add_message(f"No prices for {format_list(get_display_names(unmatched))}.")
    inferred = [
        f"{name} is {label}"
        for name, listing, label in zip(
            get_display_names(companies)[labels.index],
            companies["listing"][labels.index],
            labels,
            strict=True,
        )
        if not parse_ticker(listing).exchange
        and get_named_exchange(label) not in ("", matcher.default_exchange)
    ]
    if inferred:
        notes.add_message(f"By their only series in the prices, {format_list(inferred)}.")
    return labels


def _assign_exchanges(
    all_labels: pd.Index, companies: pd.DataFrame, company_labels: pd.Series, default_exchange: str
) -> list[str]:
    """Return each label's exchange: the one it names, or its company's, or the default.

    A series with an unknown exchange code and no news is of no exchange.
    """
    exchange_in_news = {
        label: get_listing_exchange(companies.at[index, "listing"], default_exchange)
        for index, label in company_labels.items()
    }
    return [
        get_named_exchange(label)
        or exchange_in_news.get(label)
        or ("" if parse_ticker(label).exchange_code and " " not in label else default_exchange)
        for label in all_labels
    ]
