"""The cells of a news table, as a model reads them."""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from tickertone.companies.tickers import looks_like_ticker, split_tickers
from tickertone.companies.words import LEGAL_FORMS
from tickertone.tables.cells import parse_column, parse_id, parse_text, split_list
from tickertone.tables.table import Row, Table, format_cell
from tickertone.text.cleaning import clean_headline

TICKER_LIST_NAME = re.compile(r"(?i)(ticker|symbol|cashtag)s$")
SPAN_COLUMNS = ("entity", "target")  # an annotator's span of the headline is one target
REPETITIVE_ROLES = ("company", "ticker", "aliases", "score")
LOWERCASE_TICKERS = re.compile(r"\$?[a-z]{1,5}([,;|]\$?[a-z]{1,5})+")


def expand_companies(table: Table, rows: list[Row], indices: dict[str, int]) -> list[Row]:
    """Return a row for each company that a row lists, with that company alone in its cell."""
    if (company_index := indices.get("company")) is None:
        return rows
    ticker_index, expanded = indices.get("ticker"), []
    for number, cells in rows:
        index = company_index if cells[company_index] or ticker_index is None else ticker_index
        items = split_companies(cells[index], table.header[index])
        columns = {} if items is None else {index: items or [""]}
        if ticker_index is not None and index != ticker_index:
            columns |= _pair_tickers(cells, items, company_index, ticker_index)
        if not columns:
            expanded.append((number, cells))
            continue
        for values in zip(*columns.values(), strict=True):
            replacements = dict(zip(columns, values, strict=True))
            expanded.append((number, [replacements.get(x, cell) for x, cell in enumerate(cells)]))
    return expanded


def split_companies(cell: Any, column_name: str = "") -> list[str] | None:
    """Return the distinct items of a list, or of a cell of several tickers. Otherwise None.

    >>> [split_companies(x, "tickers") for x in (["Ostra"], "A;B", "OST BRW", "VOD LN", "[]")]
    [['Ostra'], ['A', 'B'], ['OST', 'BRW'], None, []]
    """
    if isinstance(cell, str):
        return _split_text(cell, column_name)
    items = split_list(cell)
    return items and list(dict.fromkeys(items))


def parse_roles(table: Table, rows: list[Row], indices: dict[str, int]) -> dict[str, list]:
    """Return the ids, and each other role's cells as text. An invalid cell is empty text."""
    values, row_numbers = {}, [number for number, _ in rows]
    for role, index in indices.items():
        cells = [row[index] for _, row in rows]
        if table.header[index] == "spans":  # SemEval's microblogs give their text in parts
            cells = [" ".join(map(format_cell, x)) if isinstance(x, list) else x for x in cells]
        if role == "aliases":
            cells = [
                f"{'|'.join(map(format_cell, x))}|" if isinstance(x, list) else x for x in cells
            ]
        if role == "ticker":  # several tickers beside one name identify no listing
            cells = ["" if split_companies(cell) is not None else cell for cell in cells]
        parse = PARSERS.get(role) or partial(parse_text, role=role)
        if role in REPETITIVE_ROLES and set(map(type, cells)) == {str}:
            parse = cache(parse)
        values[role] = parse_column(cells, row_numbers, parse, table.errors)
    if "company" in values and "ticker" in values:
        pairs = zip(values["company"], values["ticker"], strict=True)
        values["company"] = [name or ticker for name, ticker in pairs]
    return values


def _parse_headline(cell: Any) -> str:
    return clean_headline(parse_text(cell, "headline"))


def _parse_company(cell: Any) -> str:
    text = parse_text(cell, "company")
    return clean_headline(text) if "</" in text else text


PARSERS: dict[str, Callable[[Any], Any]] = {
    "id": parse_id,
    "headline": _parse_headline,
    "company": _parse_company,
}


@lru_cache(maxsize=2**16)
def _split_text(text: str, column_name: str) -> list[str] | None:
    if (items := split_list(text)) is not None:
        return list(dict.fromkeys(items))
    if column_name.lower() in SPAN_COLUMNS:
        return None
    if LOWERCASE_TICKERS.fullmatch(text):
        return list(dict.fromkeys(re.split("[,;|]", text)))
    items = split_tickers(text)
    if items == [text] and TICKER_LIST_NAME.search(column_name) and not looks_like_ticker(text):
        items = split_tickers(",".join(text.split()))
    return items if len(items) > 1 else None


def _pair_tickers(
    cells: list, names: list[str] | None, company_index: int, ticker_index: int
) -> dict[int, list[str]]:
    """Return the names and tickers of a row that lists equally many of each, by column index."""
    if not (tickers := split_companies(cells[ticker_index])):
        return {}
    if not names:
        text = format_cell(cells[company_index])
        separator = "[;|]" if re.search("[;|]", text) else ","
        names = [x.strip() for x in re.split(separator, text)] if tickers[1:] else [text]
        if any(name.lower().rstrip(".") in LEGAL_FORMS for name in names):  # Ostra, Inc.
            return {}
    return {company_index: names, ticker_index: tickers} if len(names) == len(tickers) else {}
