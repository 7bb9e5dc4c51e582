"""A file's rows to score, a chunk at a time."""

import logging
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from tickertone.data.news import COMPANY_ROLES, open_news, resolve_news_columns
from tickertone.data.news_cells import expand_companies, parse_roles
from tickertone.tables.columns import describe_columns
from tickertone.tables.options import ReadOptions
from tickertone.tables.table import format_cell

PROGRESS_INTERVAL_SECONDS = 10

logger = logging.getLogger(__name__)


@dataclass
class Chunk:
    cells: pd.DataFrame  # the file's own columns
    inputs: pd.DataFrame  # what a model reads; it has a `company` only if the file has
    invalid_rows: list[int] = field(default_factory=list)  # the indices of those not to score
    arrow_types: dict[int, Any] = field(default_factory=dict)  # of the columns that are not text


def iter_chunks(
    file: Path,
    options: ReadOptions,
    company_roles: Sequence[str] = COMPANY_ROLES,
    keeps_types: bool = False,
) -> Iterator[Chunk]:
    """The cells are text, except those of a Parquet file's flat columns if `keeps_types`."""
    start_time = log_time = time.monotonic()
    with open_news(file, options, is_tolerant=True) as table:
        indices = resolve_news_columns(table, ["headline"], company_roles)
        names = {role: table.header[index] for role, index in indices.items()}
        roles = dict.fromkeys(["headline", *company_roles[:1], *names])
        logger.info(describe_columns(file, names, roles))
        types, row_count = table.arrow_types if keeps_types else {}, 0
        for chunk in table.iter_chunks():
            rows = expand_companies(table, chunk, indices)
            inputs = pd.DataFrame(parse_roles(table, rows, indices), dtype=object)
            row_count += len(rows)
            invalid_rows = [
                x for x, (number, _) in enumerate(rows) if number in table.errors.causes
            ]
            if 2 * len(invalid_rows) > len(rows) == row_count:  # the whole file is misread
                table.errors.check_count(row_count)
            cells = [row for _, row in rows]
            if not set(map(type, chain.from_iterable(cells))) <= {str}:
                cells = [
                    [
                        cell if index in types else format_cell(cell)
                        for index, cell in enumerate(row)
                    ]
                    for row in cells
                ]
            frame = pd.DataFrame(cells, columns=table.header, dtype=object)
            yield Chunk(frame, inputs, invalid_rows, types)
            now, fraction = time.monotonic(), table.get_fraction_read()
            if now - log_time > PROGRESS_INTERVAL_SECONDS and 0 < fraction < 1:
                remaining = timedelta(seconds=round((now - start_time) * (1 / fraction - 1)))
                logger.info("%s: %.0f%%, %s left", file.name, 100 * fraction, remaining)
                log_time = now
        table.errors.check_count(row_count, min_limit=2)
        table.errors.log_errors("is not scored")
