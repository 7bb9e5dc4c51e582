"""CSV in which text stays text."""

import csv
import re
from io import StringIO

import pandas as pd

FORMULA = re.compile(r"\s*(?:[=@]|[+-](?![\d.,]*(?:[eE][+-]?\d+)?%?\s*$))")  # but not a number


def as_csv(table: pd.DataFrame, header: bool = True) -> str:
    """Return `table` as CSV, with an apostrophe before text that a spreadsheet would evaluate."""
    columns = [_escape_formulas(column.tolist()) for _, column in table.items()]
    writer = csv.writer(text := StringIO(), lineterminator="\n")
    if header:
        writer.writerow(_escape_formulas(list(table.columns)))
    writer.writerows(zip(*columns, strict=True))
    return text.getvalue()


def _escape_formulas(cells: list) -> list:
    return [
        (f"'{cell}" if FORMULA.match(cell) else cell)
        if isinstance(cell, str)
        else (None if pd.isna(cell) else cell)
        for cell in cells
    ]
