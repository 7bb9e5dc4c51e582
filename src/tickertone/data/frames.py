"""The headlines and companies to score, from a caller's frame, list or dicts."""

from typing import Any

import pandas as pd
from pandas.api.types import is_list_like

from tickertone.data.news import COMPANY_ROLES, NEWS, resolve_news_columns
from tickertone.data.news_cells import parse_roles, split_companies
from tickertone.errors import InputError
from tickertone.tables.options import ReadOptions
from tickertone.tables.table import RowErrors, Source, Table

FRAME_NAME = "The frame"


def parse_frame(rows: Any) -> pd.DataFrame:
    """Return the `headline` and `company` of each row. A missing value is empty text."""
    frame = _create_frame(rows)
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    source = Source(FRAME_NAME, ReadOptions(), NEWS, RowErrors(FRAME_NAME))
    table = Table(source, list(map(str, frame.columns)), enumerate(cells, start=1))
    indices = resolve_news_columns(table, ["headline"], COMPANY_ROLES)
    numbered_rows = list(table.rows)
    if (index := indices.get("company")) is not None:
        for number, row in numbered_rows:
            if (companies := split_companies(row[index], table.header[index])) is not None:
                if len(companies) > 1:  # the caller expects one score for each row
                    cause = f"{table.header[index]!r} lists {len(companies)} companies."
                    table.errors.add_error(number, f"{cause} Give each a row of its own.")
                row[index] = "".join(companies)
    parsed = pd.DataFrame(parse_roles(table, numbered_rows, indices), dtype=object)
    return parsed if "company" in parsed else parsed.assign(company="")


def _create_frame(rows: Any) -> pd.DataFrame:
    if isinstance(rows, pd.DataFrame):
        return rows
    if isinstance(rows, dict) and not any(map(is_list_like, rows.values())):
        rows = [rows]
    elif not isinstance(rows, dict):
        rows = list(rows) if is_list_like(rows) else [rows]
        if all(isinstance(row, str) for row in rows):
            rows = {"headline": rows}
        elif not all(isinstance(row, dict) for row in rows):
            raise InputError(
                "Give headlines, a DataFrame, a dict of columns, or a dict for each row."
            )
    try:
        return pd.DataFrame(rows, dtype=object)
    except ValueError as error:
        raise InputError(f"The columns {list(rows)} do not make a table: {error}") from None
