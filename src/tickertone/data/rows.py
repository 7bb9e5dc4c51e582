"""Headlines, companies, scores and dates, from a whole file of news (docs/files.md)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tickertone.data.news import COMPANY_ROLES, open_news, resolve_news_columns
from tickertone.data.news_cells import expand_companies, parse_roles
from tickertone.errors import InputError
from tickertone.settings import validate
from tickertone.tables.cells import parse_column
from tickertone.tables.columns import normalise_column_name
from tickertone.tables.dates import DateParser
from tickertone.tables.labels import MISSING_SCORE, LabelParser, check_sentiment_column
from tickertone.tables.options import ReadOptions
from tickertone.tables.table import Row, RowErrors, Table, format_cell

UNLABELLED = ("id", "headline", "company")
LABELLED = (*UNLABELLED, "score")
COLUMN_ORDER = ("id", "headline", *COMPANY_ROLES, "score", "prediction", "date")
NO_DATES = "To ignore the dates, set `data.columns: {date: null}`."
MAX_ROWS = 1_000_000
DEFAULT_OPTIONS = ReadOptions()
# The columns in which Prodigy, Argilla and Label Studio mark a label as not accepted.
REJECTIONS = {
    "answer": {"reject", "ignore"},
    "status": {"discarded"},
    "annotationswascancelled": {"[true]"},
}


@dataclass
class ParsedTable:
    table: Table  # its header and head; the file is closed
    columns: dict[str, str]  # the file's name for each role that it has
    rows: pd.DataFrame  # a skipped row has the score NaN
    labels: list[str]  # as written
    is_skipped: np.ndarray
    exclusions: np.ndarray  # why each row is skipped; "" if it is not, or only for its label

    def get_retained_rows(self) -> pd.DataFrame:
        return self.rows[~self.is_skipped].reset_index(drop=True)


def read(file: str | Path, **settings: Any) -> pd.DataFrame:
    """Return a file's `id`, `headline` and `company`, and its `score` and `date` if it has them.

    The settings are those that a study has under `data`. See docs/files.md.
    """
    options = validate(ReadOptions, settings)
    parsed = parse_file(Path(file).expanduser(), options, ["headline"], ["score", "date"])
    rows = parsed.get_retained_rows()
    if "date" in rows:
        rows["date"] = pd.to_datetime(rows["date"], format="ISO8601")
    return rows


def read_rows(
    file: Path, roles: Sequence[str] = LABELLED, options: ReadOptions = DEFAULT_OPTIONS
) -> pd.DataFrame:
    """Return these roles, and any that name the company. Only `id` and `company` are optional."""
    required = [role for role in roles if role not in ("id", "company")]
    return select_roles(parse_file(file, options, required).get_retained_rows(), roles)


def select_roles(rows: pd.DataFrame, roles: Sequence[str]) -> pd.DataFrame:
    extra_roles = [role for role in COMPANY_ROLES[1:] if role in rows and "company" in roles]
    return rows[[*roles, *extra_roles]]


def find_roles(file: Path, options: ReadOptions, *roles: str) -> set[str]:
    with open_news(file, options, is_tolerant=True) as table:
        return set(resolve_news_columns(table, [], roles))


def parse_file(
    file: Path, options: ReadOptions, required: list[str], optional: Iterable[str] = ()
) -> ParsedTable:
    """Parse the columns of these roles. A few invalid rows are skipped, with a warning."""
    with open_news(file, options, is_tolerant=True) as table:
        indices = resolve_news_columns(table, required, ["id", *COMPANY_ROLES, *optional])
        values, row_numbers, causes = _read_values(table, indices)
    if "date" in values:
        values["date"] = _parse_dates(table, indices["date"], values["date"], row_numbers, causes)
    if "" in values.get("score", []) and "" not in options.labels:
        for row_number in row_numbers[(np.array(values["score"], object) == "") & (causes == "")]:
            table.errors.add_error(int(row_number), MISSING_SCORE)
    table.errors.check_count(len(row_numbers))
    table.errors.log_errors("is left out")
    causes[np.isin(row_numbers, list(table.errors.causes))] = "invalid"
    is_skipped, labels = causes != "", values.get("score", [])
    if labels:
        values["score"] = _parse_scores(table, indices["score"], labels, row_numbers, ~is_skipped)
        is_skipped |= np.isnan(values["score"])
    if is_skipped.all():
        raise InputError(f"{file} has no rows but those that `data.labels` or the file skips.")
    values = {"id": range(1, len(row_numbers) + 1), "company": [""] * len(row_numbers)} | values
    rows = pd.DataFrame(
        {
            role: pd.Series(values[role], dtype=float if role == "score" else object)
            for role in COLUMN_ORDER
            if role in values
        }
    )
    columns = {role: table.header[index] for role, index in indices.items()}
    return ParsedTable(table, columns, rows, labels, is_skipped, causes)


def _read_values(
    table: Table, indices: dict[str, int]
) -> tuple[dict[str, Any], np.ndarray, np.ndarray]:
    """Return the text of each role, the row numbers, and each row's cause of exclusion or ""."""
    values: dict[str, list] = {role: [] for role in indices}
    row_numbers: list[int] = []
    causes: list[str] = []
    for chunk in table.iter_chunks():
        rows = expand_companies(table, chunk, indices)
        if len(row_numbers) + len(rows) > MAX_ROWS:
            raise InputError(f"{table.file} has more rows than the limit of {MAX_ROWS:,}.")
        chunk_causes = _find_exclusions(table, rows, "score" in indices)
        chunk_values = parse_roles(table, rows, indices)
        headlines = chunk_values.get("headline")
        for index, (number, _) in enumerate(rows):
            if chunk_causes[index]:  # its cells need not be valid
                table.errors.causes.pop(number, None)
            elif headlines and not headlines[index]:
                table.errors.add_error(number, "no headline.")
        for role, texts in chunk_values.items():
            values[role] += texts
        row_numbers += [number for number, _ in rows]
        causes += chunk_causes
    return values, np.array(row_numbers), np.array(causes, dtype=object)


def _find_exclusions(table: Table, rows: list[Row], has_labels: bool) -> list[str]:
    """Return, for each row, why the file itself excludes it, or ""."""
    causes = [
        "" if any(cells) or 0 in cells or number in table.errors.causes else "empty"
        for number, cells in rows
    ]
    for column, name in enumerate(table.header):
        if has_labels and (rejections := REJECTIONS.get(normalise_column_name(name))):
            for index, (_, cells) in enumerate(rows):
                if (text := format_cell(cells[column])) in rejections:
                    causes[index] = f"{name!r} is {text}"
    return causes


def _parse_dates(
    table: Table, index: int, texts: list[str], row_numbers: np.ndarray, causes: np.ndarray
) -> np.ndarray:
    try:
        parser = DateParser(set(texts), table.source.options.date_format)
    except ValueError as error:
        raise InputError(
            f"{table.file}, column {table.header[index]!r}: {error} {NO_DATES}"
        ) from None

    @cache
    def parse_date(text: str) -> str:
        try:
            return parser.parse_utc(text)
        except (ValueError, OverflowError) as error:
            raise ValueError(f"{error} {NO_DATES}") from None

    dates, is_used = np.array(texts, dtype=object), causes == ""
    dates[is_used] = parse_column(
        dates[is_used], row_numbers[is_used].tolist(), parse_date, table.errors
    )
    return dates


def _parse_scores(
    table: Table, index: int, labels: list[str], row_numbers: np.ndarray, is_used: np.ndarray
) -> np.ndarray:
    """An unknown label is never skipped as an invalid row: it may be a class of its own."""
    parser, errors = LabelParser(table.source.options), RowErrors(table.file)
    texts, numbers = list(compress(labels, is_used)), row_numbers[is_used].tolist()
    parse_column(texts, numbers, cache(parser.parse_score), errors)  # reported before the scale
    check_sentiment_column(table, index, set(texts))
    scores = np.full(len(labels), np.nan)
    scores[is_used] = parse_column(texts, numbers, cache(parser.parse_bounded_score), errors)
    return scores
