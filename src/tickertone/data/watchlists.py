"""Reading a watchlist: the table of the companies to search for."""

import logging
import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from tickertone.companies.companies import Company, parse_company
from tickertone.companies.issuers import Listing, merge_listings
from tickertone.companies.tickers import looks_like_ticker, split_tickers
from tickertone.errors import InputError
from tickertone.tables.cells import parse_column, parse_text, split_list
from tickertone.tables.columns import describe_columns, find_columns, resolve_columns
from tickertone.tables.files import open_table
from tickertone.tables.schema import WATCHLIST, create_options
from tickertone.tables.table import Row, Table, format_cell
from tickertone.text.cleaning import remove_markup

MAX_ROW_COUNT = 100_000
PLACEHOLDER = re.compile(r"(?i)[-\u2013\u2014?.]+|n/a|n\.a\.|null|none")  # NA is a ticker
# A footer or a comment: `File Creation Time: ...`, `Total`, `# Banks`, `25 rows`.
NOTE = re.compile(r"(?i)[^:]{3,}:(?: .*)?|(?:grand |sub)?totals?|[#*©(].*|\d+ (?:rows|records).*")

logger = logging.getLogger(__name__)


def read_watchlist(file: Path, columns: Mapping[str, str] | None = None) -> list[Company]:
    """Return a company for each issuer, in the file's order. `columns` maps roles to columns."""
    with open_table(file, create_options(WATCHLIST, columns), WATCHLIST) as table:
        rows = list(islice(table.rows, MAX_ROW_COUNT + 1))
        if len(rows) > MAX_ROW_COUNT:
            raise InputError(f"{file} has more companies than the limit of {MAX_ROW_COUNT:,}.")
        indices, rows = _resolve_roles(table, rows)
    rows = [row for row in rows if row[1] != table.header]  # concatenated files repeat the header
    row_numbers = [number for number, _ in rows]
    cells_by_role = {
        role: parse_column(
            [cells[index] for _, cells in rows],
            row_numbers,
            _parse_list_cell if role in ("ticker", "aliases") else _parse_name_cell,
            table.errors,
        )
        for role, index in indices.items()
    }
    listings = []
    for position, row_number in enumerate(row_numbers):
        listing = _parse_listing({role: cells[position] for role, cells in cells_by_role.items()})
        if _is_note(listing.company, has_both_roles={"name", "ticker"} <= indices.keys()):
            logger.info("%s, row %d is not a company: %r", file, row_number, listing.company.name)
        elif listing.company.name:
            listings.append(listing)
    if not listings:
        raise InputError(f"{file} has no name or ticker in any row.")
    return merge_listings(listings)


def _resolve_roles(table: Table, rows: list[Row]) -> tuple[dict[str, int], list[Row]]:
    """Return the column index of each role, and the rows that hold data."""
    first_cells = list(map(format_cell, rows[0][1]))
    if table.header_row == 0 and any(
        find_columns(first_cells, role, WATCHLIST) for role in WATCHLIST.key_roles
    ):
        table.header, rows = first_cells, rows[1:]  # plain text with a heading
    indices = resolve_columns(table, required=[], optional=WATCHLIST.aliases)
    if not indices.keys().isdisjoint(WATCHLIST.key_roles):
        names = {role: table.header[index] for role, index in indices.items()}
        logger.info(describe_columns(table.file, names, ["name", "ticker", "aliases"]))
        return indices, rows
    if table.header_row:  # a first row of unknown names is data
        rows = [(table.header_row, table.header), *rows]
    if table.header_row is None or not (indices := _infer_roles([cells for _, cells in rows])):
        return resolve_columns(table, required=["name"]), rows  # raises, with the likely columns
    logger.info("%s: no header, so every row is a company", table.file)
    table.header = []
    return indices, rows


def _infer_roles(rows: list[list]) -> dict[str, int]:
    """Return the roles of one column, or of a ticker and a name in either order. Else nothing."""
    column_count = len(rows[0])
    ticker_indices = [
        index
        for index in range(column_count)
        if all(looks_like_ticker(format_cell(cells[index]).strip()) for cells in rows)
    ]
    if column_count == 1:
        return {"ticker" if ticker_indices else "name": 0}
    if column_count == 2 and len(ticker_indices) == 1:
        return {"ticker": ticker_indices[0], "name": 1 - ticker_indices[0]}
    return {}


def _parse_name_cell(cell: Any) -> str:
    text = remove_markup(parse_text(cell, "name"))
    return "" if PLACEHOLDER.fullmatch(text) else text


def _parse_list_cell(cell: Any) -> str:
    """Return the cell's text. The items of a list each end with a bar."""
    if (items := split_list(cell)) is None:
        return _parse_name_cell(cell)
    return "".join(f"{_parse_name_cell(item)}|" for item in items)


def _parse_listing(cells: dict[str, str]) -> Listing:
    """The first of several tickers in a cell is the company's, and the others are aliases."""
    ticker, *other_tickers = split_tickers(cells.get("ticker", "").rstrip("|"))
    company = parse_company(cells.get("name", ""), ticker, cells.get("aliases", ""))
    company = company._replace(aliases=(*company.aliases, *other_tickers))
    return Listing(company, cells.get("issuer_id", ""))


def _is_note(company: Company, has_both_roles: bool) -> bool:
    """Return whether a row with one filled cell is a footer or a comment."""
    if company.ticker not in ("", company.name) or looks_like_ticker(company.name):
        return False
    is_total = company.name.lower() == "total"  # also a company, in a list of names alone
    return bool(NOTE.fullmatch(company.name)) and (has_both_roles or not is_total)
