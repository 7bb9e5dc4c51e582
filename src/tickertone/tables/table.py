"""The parsed form of a file of any format: a header, and numbered rows that are read on demand."""

import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from tickertone.errors import InputError
from tickertone.tables.limits import check_column_count
from tickertone.tables.options import ReadOptions
from tickertone.tables.schema import Schema

SAMPLE_ROWS = 1_000
MAX_CHUNK_ROWS = 10_000
MAX_CHUNK_BYTES = 20_000_000
CELL_OVERHEAD_BYTES = 50
MAX_ERRORS_SHOWN = 5
Row = tuple[int, list[Any]]  # its number in the file, and a cell for each column

logger = logging.getLogger(__name__)


@dataclass
class RowErrors:
    """The invalid rows of a file. Unless `is_tolerant`, the first one raises `InputError`."""

    file: Path | str
    is_tolerant: bool = False
    causes: dict[int, str] = field(default_factory=dict)  # by row number

    def add_error(self, row_number: int, cause: object) -> None:
        if not self.is_tolerant:
            raise InputError(f"{self.file}, row {row_number}: {cause}") from None
        self.causes.setdefault(row_number, str(cause))

    def check_count(self, row_count: int, min_limit: int = 0) -> None:
        """Raise the first error if there are over 1% of `row_count`, or over one in ten rows."""
        limit = max(row_count // 100, min(row_count // 10, 1), min_limit)
        if len(self.causes) > limit:
            row_number = min(self.causes)
            total = f" Invalid rows: {len(self.causes):,}." if len(self.causes) > 1 else ""
            raise InputError(f"{self.file}, row {row_number}: {self.causes[row_number]}{total}")

    def log_errors(self, consequence: str) -> None:
        for row_number, cause in sorted(self.causes.items())[:MAX_ERRORS_SHOWN]:
            logger.warning("%s, row %s %s: %s", self.file, row_number, consequence, cause)
        if len(self.causes) > MAX_ERRORS_SHOWN:
            logger.warning("%s: %s invalid rows in all.", self.file, f"{len(self.causes):,}")


@dataclass(frozen=True)
class Source:
    """A file, and how to read it."""

    file: Path | str
    options: ReadOptions
    schema: Schema
    errors: RowErrors
    is_raw: bool = False  # whether titles and headers are returned as rows


@dataclass
class Table:
    source: Source
    header: list[str]  # column1, column2 and so on if the file has none
    rows: Iterator[Row]
    header_row: int | None = None  # 0 if there is none; None for records with keys
    dialect: dict[str, str] = field(default_factory=dict)  # how it was read, for display
    context: dict[str, Any] = field(default_factory=dict)  # JSON's scalars beside its row list
    arrow_types: dict[int, Any] = field(default_factory=dict)  # of Parquet's flat columns
    get_fraction_read: Callable[[], float] = lambda: 0

    def __post_init__(self) -> None:
        check_column_count(self.file, len(self.header))
        self.head = list(islice(self.rows, SAMPLE_ROWS))
        self.rows = chain(self.head, self.rows)

    @property
    def file(self) -> Path | str:
        return self.source.file

    @property
    def errors(self) -> RowErrors:
        return self.source.errors

    def get_sample(self, index: int) -> list[str]:
        """Return the non-empty cells of a column in `head`, as text."""
        return [text for _, row in self.head if (text := format_cell(row[index])[:1000].strip())]

    def iter_chunks(self) -> Iterator[list[Row]]:
        """Yield the remaining rows in lists of bounded size. Wide rows give shorter lists."""
        cells = [cell for _, row in self.head[:100] for cell in row]
        byte_count = sum(len(format_cell(cell)) + CELL_OVERHEAD_BYTES for cell in cells)
        row_count = 1 + MAX_CHUNK_BYTES * len(self.head[:100]) // max(byte_count, 1)
        while chunk := list(islice(self.rows, min(row_count, MAX_CHUNK_ROWS))):
            yield chunk


def create_header(column_count: int) -> list[str]:
    return [f"column{number}" for number in range(1, column_count + 1)]


def format_cell(cell: Any) -> str:
    if type(cell) is str:
        return cell
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return "" if cell is None or cell != cell else str(cell)  # NaN is unequal to itself
