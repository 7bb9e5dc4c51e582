"""Parquet files."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from tickertone.errors import InputError
from tickertone.tables.limits import check_column_count
from tickertone.tables.records import create_record_table
from tickertone.tables.table import Row, Source, Table

BATCH_ROWS = 2_000
DUPLICATE_SUFFIX = "\x1e"  # makes a repeated column name a distinct key


def read_parquet(source: Source, stream: IO[bytes], max_bytes: int) -> Table:
    damage = f"{source.file} is damaged, or is no Parquet file"
    try:
        file = pq.ParquetFile(stream)
    except pa.ArrowException as error:
        raise InputError(f"{damage}: {error}") from None
    schema = file.schema_arrow
    check_column_count(source.file, len(schema))
    groups = map(file.metadata.row_group, range(file.num_row_groups))
    if sum(group.total_byte_size for group in groups) > max_bytes:
        raise InputError(f"{source.file} decompresses to over the limit of {max_bytes:,} bytes.")

    def iter_rows() -> Iterator[Row]:
        number = 0
        try:
            for batch in file.iter_batches(BATCH_ROWS):
                for cells in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                    yield (number := number + 1), list(cells)
        except MemoryError:
            raise  # Arrow's is an ArrowException too
        except pa.ArrowException as error:
            raise InputError(f"{damage}: {error}") from None

    path = source.options.rows.split(".") if source.options.rows else []
    if not (path or any(map(pa.types.is_nested, schema.types))):
        return Table(source, schema.names, iter_rows(), arrow_types=dict(enumerate(schema.types)))
    types: dict[str, pa.DataType] = {}
    for field in schema:
        key = field.name
        while key in types:
            key += DUPLICATE_SUFFIX
        types[key] = field.type
    table = create_record_table(
        source, lambda: ((n, dict(zip(types, row, strict=True))) for n, row in iter_rows()), path
    )
    table.arrow_types = {
        index: types[key]
        for index, key in enumerate(table.header)
        if key in types and not (path or pa.types.is_nested(types[key]))
    }
    table.header = [key.replace(DUPLICATE_SUFFIX, "") for key in table.header]
    return table


def create_arrow_table(frame: pd.DataFrame, types: Mapping[int, pa.DataType | str]) -> pa.Table:
    """Return `frame` with these types by column index. Every other column must be text."""
    arrays = [
        pa.array(column.tolist(), types.get(index, "string"), from_pandas=column.dtype != object)
        for index, (_, column) in enumerate(frame.items())
    ]
    return pa.Table.from_arrays(arrays, names=list(frame.columns))


def write_parquet(tables: Iterator[pa.Table], stream: IO[bytes]) -> None:
    first = next(tables)
    with pq.ParquetWriter(stream, first.schema) as writer:
        for table in chain([first], tables):
            writer.write_table(table)
