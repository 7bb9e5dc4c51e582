"""Reading of scored headlines, with a count of the rows that cannot be used."""

from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd

from tickertone.data.news import open_news
from tickertone.data.news_cells import split_companies
from tickertone.errors import InputError
from tickertone.markets.listings import resolve_companies
from tickertone.markets.notes import Notes, format_count
from tickertone.markets.scores import find_named_column, parse_score_column, select_score_columns
from tickertone.markets.settings import Settings
from tickertone.tables.cells import parse_text
from tickertone.tables.columns import (
    describe_columns,
    find_added_column,
    format_names,
    rank_columns,
    resolve_columns,
)
from tickertone.tables.series import is_missing, parse_timestamps, read_columns
from tickertone.tables.table import Table


@dataclass
class Scored:
    rows: pd.DataFrame  # company (an index into `companies`), headline, clock and offset
    scores: pd.DataFrame  # for the same rows, a column for each score
    companies: pd.DataFrame  # see resolve_companies


def read_scored(
    file: Path, settings: Settings, default_exchange: str, news_zone: ZoneInfo | None, notes: Notes
) -> Scored:
    with open_news(file, settings.reading, is_tolerant=True) as table:
        indexes = _resolve_roles(table, settings)
        score_indexes = {table.header[x]: x for x in select_score_columns(table, settings, notes)}
        cells = read_columns(table, [*indexes.values(), *score_indexes.values()])
    row_count = len(cells) + len(table.errors.causes)
    table.errors.check_count(row_count)
    names = {role: table.header[index] for role, index in indexes.items()}
    description = describe_columns(file.name, names, ["date", "headline", "company", "ticker"])
    notes.add_message(f"{description}, score from {format_names(list(score_indexes))}.")
    rows = pd.DataFrame({role: cells[index] for role, index in indexes.items()})
    rows = rows.assign(**{x: "" for x in ("headline", "ticker", "mentioned") if x not in rows})
    scores = pd.DataFrame(
        {
            name: parse_score_column(table, x, cells[x], settings)
            for name, x in score_indexes.items()
        }
    )
    rows, scores = _expand_companies(rows, scores, names, file)
    is_usable = _find_usable_rows(rows, scores, settings.keep_unmentioned, notes)
    if not is_usable.any():
        raise InputError(f"{file} has no usable row. {' '.join(notes.messages[1:])}")
    rows, scores = rows[is_usable], scores[is_usable]
    date_format = settings.reading.date_format
    times = parse_timestamps(rows["date"], date_format, file, news_zone, errors=table.errors)
    table.errors.check_count(row_count)
    notes.add_row_errors(table.errors)
    has_date = times["clock"].notna().to_numpy()
    rows, scores, times = (x[has_date].reset_index(drop=True) for x in (rows, scores, times))
    for name, missing_count in scores.isna().sum().items():
        if missing_count:
            notes.add_message(
                f"The means of {name!r} omit {format_count(missing_count, 'row')} without it."
            )
    company_indexes, companies = resolve_companies(rows, default_exchange)
    return Scored(
        times.assign(company=company_indexes, headline=rows["headline"]), scores, companies
    )


def _resolve_roles(table: Table, settings: Settings) -> dict[str, int]:
    """Prefer the columns that the latest `predict` added."""
    names, header = settings.reading.columns, table.header
    added_company, mention = (find_added_column(header, name) for name in ("company", "mention"))
    company = None if "company" in names else added_company
    if company is None:
        company = resolve_columns(table, ["company"])["company"]
    if (name := names.get("ticker", settings.ticker_column)) is not None:
        ticker = find_named_column(table, name) if name else None
    elif mention is not None and company != added_company:
        ticker = None  # a watchlist's tickers are not those of the feed's own company column
    elif (ticker := find_added_column(header, "ticker")) is None:
        ticker = next((rank[0] for rank in rank_columns(table, "ticker", {})), None)
    mentioned = find_added_column(header, "mentioned")
    if mentioned is not None and mention is not None and mentioned < mention:
        mentioned = None  # from an earlier run, and about other companies
    indexes = {"company": company, "ticker": ticker, "mentioned": mentioned}
    return resolve_columns(table, ["date"], ["headline"]) | {
        role: index for role, index in indexes.items() if index is not None
    }


def _expand_companies(
    rows: pd.DataFrame, scores: pd.DataFrame, column_names: dict[str, str], file: Path
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Parse the companies, with a row for each ticker of a cell that lists several."""
    pair_ids = rows.groupby(["company", "ticker"], sort=False).ngroup().to_numpy()
    pairs = rows[["company", "ticker"]].drop_duplicates()
    parsed = []
    for pair_id, (row_number, company, ticker) in enumerate(pairs.itertuples()):
        try:
            parsed += [(pair_id, *pair) for pair in _parse_companies(company, ticker, column_names)]
        except ValueError as error:
            raise InputError(f"{file}, row {row_number}: {error}") from None
    expanded = pd.DataFrame({"pair_id": pair_ids, "position": np.arange(len(rows))}).merge(
        pd.DataFrame(parsed, columns=["pair_id", "company", "ticker"]), how="left"
    )
    columns = {role: expanded[role].array for role in ("company", "ticker")}
    return rows.iloc[expanded["position"]].assign(**columns), scores.iloc[expanded["position"]]


def _parse_companies(
    company: str, ticker: str, column_names: dict[str, str]
) -> list[tuple[str, str]]:
    def parse_items(text: str, role: str) -> list[str]:
        items = split_companies(text, column_names.get(role, ""))
        return [parse_text(item, role) for item in ([text] if items is None else items)] or [""]

    names, tickers = parse_items(company, "company"), parse_items(ticker, "ticker")
    if len(names) == len(tickers):
        return list(zip(names, tickers, strict=True))
    if any(tickers):  # the company cell does not say which of them it names
        return [("", item) for item in tickers]
    return [(name, "") for name in names]


def _find_usable_rows(
    rows: pd.DataFrame, scores: pd.DataFrame, keep_unmentioned: bool, notes: Notes
) -> np.ndarray:
    is_unmentioned = rows["mentioned"].str.fullmatch(r"(?i)false|no|0(\.0)?")
    exclusions = {
        "no_company": ((rows["company"] == "") & (rows["ticker"] == ""), "with no company"),
        "no_score": (scores.isna().all(axis=1), "with no score"),
        "no_date": (is_missing(rows["date"]), "with no date"),
        "unmentioned": (
            is_unmentioned & (not keep_unmentioned),
            "whose headline does not name the company (--keep-unmentioned keeps them)",
        ),
    }
    is_usable = np.ones(len(rows), bool)
    for cause, (is_excluded, description) in exclusions.items():
        notes.add_exclusion(cause, (is_usable & is_excluded.to_numpy()).sum(), description)
        is_usable &= ~is_excluded.to_numpy()
    return is_usable
