"""One file of prices, in any layout, as a table of bars."""

from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.errors import InputError
from tickertone.markets.notes import Notes
from tickertone.markets.price_layouts import Layout, detect_layout
from tickertone.markets.settings import Settings
from tickertone.tables.columns import find_columns, format_names
from tickertone.tables.files import open_table
from tickertone.tables.schema import PRICES, create_options
from tickertone.tables.series import create_series, is_missing, parse_numbers, parse_timestamps
from tickertone.tables.table import Row, Table

NSE_EQUITY_SERIES = ("EQ", "BE", "BZ", "SM", "ST")  # the others are warrants, bonds and the like
CRSP_FIELDS = ("prc", "dlyprc")  # a negative value marks a bid-ask midpoint


def read_price_file(file: Path, settings: Settings, notes: Notes) -> pd.DataFrame:
    """Return `label`, `name`, `clock`, `offset`, `close` and `is_adjusted` for each bar."""
    options = create_options(PRICES, settings.prices_columns)
    with open_table(file, options, PRICES, is_tolerant=True, is_raw=True) as table:
        layout = detect_layout(table)
        table.rows = islice(table.rows, layout.first_data_row, None)
        cells = pd.concat(_stack_columns(rows, layout) for rows in table.iter_chunks())
    for row_number, _ in table.head[: layout.first_data_row]:  # a title may have any form
        table.errors.causes.pop(row_number, None)
    cells = cells[~is_missing(cells["close"]) & ~cells.index.isin(table.errors.causes)]
    if cells.empty:
        raise InputError(f"{file} has no prices: every close is empty.")
    row_count = cells.index.nunique()
    times = parse_timestamps(
        cells["date"],
        settings.prices_date_format,
        file,
        format_option="--prices-date-format FORMAT",
        errors=table.errors,
    )
    table.errors.check_count(row_count)
    notes.add_row_errors(table.errors)
    cells = cells.assign(clock=times["clock"].array, offset=times["offset"].array)
    cells = cells.dropna(subset="clock")
    for index in find_columns(list(table.context), "ticker", PRICES)[:1]:
        cells["label"] = cells["label"].replace("", str(list(table.context.values())[index]))
    if "series" in cells:
        is_equity = cells["series"].isin(NSE_EQUITY_SERIES)
        cells = cells[is_equity | ~is_equity.groupby(cells["label"]).transform("any")]
    if not layout.role_indexes:
        _check_single_series(table, cells)
    closes = parse_numbers(cells["close"], file)
    if layout.close_columns[0].field_name in CRSP_FIELDS:
        closes = closes.abs()
    if "adjustment_factor" in cells:
        closes /= parse_numbers(cells["adjustment_factor"], file, "factor")
    return cells[["label", "name", "clock", "offset", "is_adjusted"]].assign(close=closes.array)


def _stack_columns(rows: list[Row], layout: Layout) -> pd.DataFrame:
    """Return the cells of `rows` as text, with a row for each close."""
    columns = layout.close_columns
    row_numbers = pd.Index(np.tile([row_number for row_number, _ in rows], len(columns)))

    def stack_cells(indexes: list[int]) -> pd.Series:
        return create_series((row[index] for index in indexes for _, row in rows), row_numbers)

    cells = {role: stack_cells([x] * len(columns)) for role, x in layout.role_indexes.items()}
    labels = pd.array([x.label for x in columns], "str").repeat(len(rows))
    return pd.DataFrame(
        {
            "name": "",
            **cells,
            "label": cells.get("ticker", cells.get("name", labels)),
            "date": stack_cells([x.date_index for x in columns]),
            "close": stack_cells([x.index for x in columns]),
            "is_adjusted": np.repeat([x.is_adjusted for x in columns], len(rows)),
        }
    )


def _check_single_series(table: Table, cells: pd.DataFrame) -> None:
    """Refuse a long table whose ticker column has an unknown name."""
    first = cells[cells["label"] == cells["label"].iloc[0]]
    distinct = first.drop_duplicates(["is_adjusted", "date", "close"])
    if distinct.duplicated(["is_adjusted", "date"], keep=False).mean() > 0.5:
        raise InputError(
            f"{table.file} has several closes for each date, but no ticker column. Its columns are "
            f"{format_names(table.header)}. Name the tickers' column, and the closes' if needed, "
            f"as in {PRICES.format_option('ticker')}."
        )
