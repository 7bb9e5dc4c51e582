"""The columns of dates, tickers and closes in a table of prices, long or wide."""

import re
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from tickertone.errors import InputError
from tickertone.tables.columns import (
    find_columns,
    format_names,
    normalise_column_name,
    suggest_columns,
)
from tickertone.tables.dates import DATE
from tickertone.tables.header import HEADER_SEARCH_ROWS
from tickertone.tables.schema import PRICES
from tickertone.tables.series import MISSING
from tickertone.tables.table import Table, format_cell

MAX_HEADER_ROWS = 3
DATE_OF_ANY_FORMAT = re.compile(r"(\D*\d){3}")
FIELD = r"(?i:adj(?:usted)?[ ._]?close|adjusted|close|open|high|low|volume)"
FIELD_AND_LABEL_PATTERNS = [
    re.compile(rf"\('?(?P<field>{FIELD})'?, '?(?P<label>.+?)'?\)"),
    re.compile(rf"\('?(?P<label>.+?)'?, '?(?P<field>{FIELD})'?\)"),
    re.compile(rf"(?P<field>{FIELD})[ ._](?P<label>.+)"),
    re.compile(rf"(?P<label>.+?)[ ._](?P<field>{FIELD})"),
]
# Polygon's and Alpaca's field names. In any other table a single letter is a ticker.
NAME_BY_LETTER = {"c": "close", "t": "timestamp", "T": "ticker", "S": "ticker"}
UNIT = re.compile(
    r"(?i)[(\[]?(in )?(usd|eur|gb[px]|jpy|chf|cad|aud|hkd|cny|inr|krw|sek|nok|dkk|brl|zar|\w{0,2}"
    r"[$€£¥₹%]|dollars|pence|points|shares|units?|float\d*|double|number|string)(.{1,5}share)?[)\]]?"
)
NON_COMPANY_COLUMN = re.compile(
    r"|Unnamed: .*|level_\d|#|[Ii]ndex|[Ii]d|[Nn]o\.?|[Rr]ow|[Nn]otes?|[Yy]ear|[Mm]onth|[Vv]olume"
)


@dataclass
class CloseColumn:
    index: int
    date_index: int
    field_name: str
    is_adjusted: bool
    label: str  # its ticker or company name, if the header has one


@dataclass
class Layout:
    first_data_row: int  # an index into the table's rows
    close_columns: list[CloseColumn]
    # In a long table: the index of each of ticker, name, series and adjustment_factor it has.
    role_indexes: dict[str, int] = field(default_factory=dict)


def detect_layout(table: Table) -> Layout:
    """Find the layout of a raw table, and set `table.header` for error messages.

    The rows above the first date are a header, yfinance's two or three, a title or units.
    """
    head = [[format_cell(x).strip() for x in row] for _, row in table.head[:HEADER_SEARCH_ROWS]]
    keys = [] if table.header_row == 0 else [table.header]
    rows = [_expand_letters(row) for row in keys + head]
    table.header = next((x for x in keys + head if 2 * sum(map(bool, x)) > len(x)), head[0])
    if len(rows) == 1:
        raise InputError(f"{table.file} has no rows below its header.")
    date_indexes, data_start = _find_dates(table, rows)
    header_rows, data = rows[:data_start], rows[data_start:]
    if len(header_rows) == 1:
        header_rows = [_align_header(table, header_rows[0], data, date_indexes[0])]
    others = [index for index in range(len(table.header)) if index not in date_indexes]
    header_rows = [
        [cell.strip() for cell in row]
        for row_index, row in enumerate(header_rows)
        if row_index == 0 or not _is_unit_row([row[index] for index in others if row[index]])
    ]
    if not header_rows:
        raise _create_missing_column_error(table, "close")
    fields, labels, role_indexes = _split_header(table, header_rows, data, date_indexes)
    for index in others:
        if _is_row_number([row[index] for row in data], index == 0 and bool(labels[index])):
            fields[index] = ""
    adjusted = find_columns(fields, "adjusted_close", PRICES)
    if adjusted:
        role_indexes.pop("adjustment_factor", None)
    close_columns = [
        CloseColumn(
            index,
            max((x for x in date_indexes if x < index), default=date_indexes[0]),
            normalise_column_name(fields[index]),
            index in adjusted or "adjustment_factor" in role_indexes,
            labels[index],
        )
        for index in _find_close_columns(table, fields)
    ]
    if not close_columns:
        raise _create_missing_column_error(table, "close")
    return Layout(data_start - len(keys), close_columns, role_indexes)


def _create_missing_column_error(table: Table, role: str) -> InputError:
    requested = table.source.options.columns.get(role)
    suggestions = suggest_columns(table, role)
    likely = f" Likely: {format_names(suggestions)}." if suggestions else ""
    return InputError(
        f"{table.file} has no {role} column{f' {requested!r}' if requested else ''}. It should "
        "have dates, and either a `close` column or a column for each ticker. Its columns are "
        f"{format_names(table.header)}.{likely} Name the column, as in "
        f"{PRICES.format_option(role)}."
    )


def _expand_letters(header: list[str]) -> list[str]:
    is_abbreviated = {"t", "c"} <= set(header) or {"o", "h", "l", "c"} <= set(header)
    return [NAME_BY_LETTER.get(name, name) for name in header] if is_abbreviated else header


def _find_role(table: Table, row: list[str], role: str) -> list[int]:
    names = table.source.options.columns
    cells = row if role in names else [cell if len(cell) > 1 else "" for cell in row]
    return find_columns(cells, role, PRICES, names)


def _find_close_columns(table: Table, fields: list[str]) -> list[int]:
    closes = _find_role(table, fields, "close")
    if "close" in table.source.options.columns:
        return closes
    return _find_role(table, fields, "adjusted_close") + closes


def _find_dates(table: Table, rows: list[list[str]]) -> tuple[list[int], int]:
    """Return the date columns, of which adjacent tables have several, and the first data row."""
    is_named = "date" in table.source.options.columns
    counts = [sum(bool(DATE.match(x)) for x in column) for column in zip(*rows, strict=True)]
    dated = [index for index, count in enumerate(counts) if 2 * count > max(counts)]
    # If the dates are in a known format, cells must confirm an alias: DAY is a ticker too.
    is_known_format = bool(dated) and 2 * max(counts) >= len(rows) - MAX_HEADER_ROWS
    if is_known_format and not is_named:
        candidates = [[x if i in dated else "" for i, x in enumerate(row)] for row in rows]
    else:
        candidates = rows
    indexes = max((_find_role(table, row, "date") for row in candidates), key=len)
    if indexes := indexes or ([] if is_named else dated[:1]):
        pattern = DATE if is_known_format and indexes[0] in dated else DATE_OF_ANY_FORMAT
        for row_index, row in enumerate(rows):
            if pattern.match(row[indexes[0]]) and sum(map(bool, row)) > 1:
                return indexes, row_index
    raise _create_missing_column_error(table, "date")


def _align_header(
    table: Table, header: list[str], data: list[list[str]], date_index: int
) -> list[str]:
    """Shift a header that has no name for the first column, as R writes it."""
    is_short = header[0] and not header[-1] and all(row[-1] for row in data)
    if not is_short or date_index in _find_role(table, header, "date"):
        return header
    shifted = ["", *header[:-1]]
    if date_index in _find_role(table, shifted, "date"):
        return shifted
    raise InputError(
        f"{table.file}: the header has fewer names than the rows have cells. Name every column, "
        "and the first too."
    )


def _split_header(
    table: Table, header_rows: list[list[str]], data: list[list[str]], date_indexes: list[int]
) -> tuple[list[str], list[str], dict[str, int]]:
    """Return each column's field name and label, and the other roles of a long table."""
    upper = list(accumulate(header_rows[-2], _fill_merged_cell)) if header_rows[1:] else None
    header_rows = [
        ["" if index in date_indexes else cell for index, cell in enumerate(row)]
        for row in header_rows
    ]
    lowest = header_rows[-1]
    for row in reversed(header_rows):
        role_indexes = {
            role: indexes[0]
            for role in ("ticker", "name", "series", "adjustment_factor")
            if (indexes := _find_role(table, row, role))
        }
        if _find_close_columns(table, row) and role_indexes.keys() & {"ticker", "name"}:
            return row, [""] * len(row), role_indexes
    if table.source.options.columns.get("ticker"):
        has_ticker = _find_role(table, lowest, "ticker")
        raise _create_missing_column_error(table, "close" if has_ticker else "ticker")
    if _find_close_columns(table, lowest):
        return lowest, upper or [""] * len(lowest), {}
    if upper and _find_close_columns(table, upper):
        fields = [name if label else "" for name, label in zip(upper, lowest, strict=True)]
        return fields, lowest, {}
    for index in _find_role(table, lowest, "ticker"):
        if not data[0][index][:1].isdigit():  # a long table whose close has an unknown name
            raise _create_missing_column_error(table, "close")
    # A row of units repeats its cells, and a row of tickers does not.
    label_row = max(reversed(header_rows), key=lambda row: len(set(row)))
    pairs = _split_wide_header(label_row, data)
    return [name for name, _ in pairs], [label for _, label in pairs], {}


def _is_unit_row(cells: list[str]) -> bool:
    return all(UNIT.fullmatch(cell) or re.fullmatch(MISSING, cell) for cell in cells)


def _fill_merged_cell(left: str, cell: str) -> str:
    """A merged cell has its text only in its first column."""
    return cell or left


def _split_wide_header(header: list[str], data: list[list[str]]) -> list[tuple[str, str]]:
    """Return the field and the label of each column: `AAPL.Close`, `Close_AAPL` or `AAPL`."""
    matches = [
        next(filter(None, (pattern.fullmatch(name) for pattern in FIELD_AND_LABEL_PATTERNS)), None)
        for name in header
    ]
    if 2 * sum(map(bool, matches)) >= sum(map(bool, header)):
        return [(match["field"], match["label"]) if match else ("", "") for match in matches]
    if {"open", "high", "low"} <= set(map(normalise_column_name, header)):
        return [("", "")] * len(header)
    return [
        ("close", name) if _is_company_column(name, cells) else ("", "")
        for name, *cells in zip(header, *data, strict=True)
    ]


def _is_company_column(name: str, cells: list[str]) -> bool:
    values = [cell for cell in cells if not re.fullmatch(MISSING, cell)]
    number_count = sum(bool(re.search(r"\d", x)) and not DATE.match(x) for x in values)
    return 2 * number_count >= len(values) and not NON_COMPANY_COLUMN.fullmatch(name)


def _is_row_number(cells: list[str], is_first_column: bool) -> bool:
    if not all(map(str.isdecimal, cells)):
        return False
    numbers = list(map(int, cells))
    is_sequence = len(numbers) > 2 and all(b == a + 1 for a, b in pairwise(numbers))
    return is_first_column or (is_sequence and numbers[0] <= 1)
