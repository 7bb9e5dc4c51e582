"""Opening a file of any format as a table."""

import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import ParseError

from tickertone.errors import InputError
from tickertone.tables.delimited import read_delimited
from tickertone.tables.excel import read_excel
from tickertone.tables.json_files import read_json
from tickertone.tables.limits import get_decompressed_limit
from tickertone.tables.lines import LineReader
from tickertone.tables.options import ReadOptions
from tickertone.tables.schema import Schema
from tickertone.tables.table import RowErrors, Source, Table

COMPRESSED = (".gz", ".bz2", ".xz")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls")
PARQUET = (".parquet", ".pq")
UNSUPPORTED = ".xml .rss .html .pdf .ods .numbers .tar .7z .zst .pkl .arrow .feather".split()
READ_ERRORS = (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)
OPTION_ADVICE = re.compile(r"(?<=\.) [A-Z][^.]*`data\.[^`]*`[^.]*\.")  # a sentence


@contextmanager
def open_table(
    file: Path,
    options: ReadOptions,
    schema: Schema,
    is_tolerant: bool = False,
    is_raw: bool = False,
) -> Iterator[Table]:
    """Yield the table of `file`. Its rows can be read until the block ends.

    An invalid row raises `InputError`. If `is_tolerant`, it is yielded and recorded in
    `table.errors`, and the caller must exclude it, then call `check_count` and `log_errors`.

    If `is_raw`, delimited text and workbooks yield every non-empty row, titles and headers
    included, padded to one length, and `header_row` is 0. Records still have their keys as header.
    """
    source = Source(file, options, schema, RowErrors(file, is_tolerant), is_raw)
    try:
        with file.open("rb") as raw:
            byte_count = file.stat().st_size
            table = _read_table(source, *_decompress_file(file, raw), byte_count)
            if not table.head:
                raise InputError(f"{file} has no rows.")
            if table.header_row is not None:
                table.dialect["header"] = f"row {table.header_row}" if table.header_row else "none"
            table.get_fraction_read = lambda: 1 if raw.closed else raw.tell() / byte_count
            yield table
    except (*READ_ERRORS, ParseError) as error:
        raise InputError(f"Cannot read {file}: {getattr(error, 'strerror', 0) or error}.") from None
    except MemoryError:
        raise InputError(f"{file} does not fit in memory. Save it as CSV or JSON Lines.") from None
    except InputError as error:
        if schema.has_read_options:
            raise
        raise InputError(OPTION_ADVICE.sub("", str(error))) from None


def _decompress_file(file: Path, raw: IO[bytes]) -> tuple[IO[bytes], str]:
    """Return the content, and the suffix of its format."""
    name = Path(file.name.lower())
    if name.suffix in COMPRESSED:
        from smart_open.compression import compression_wrapper  # slow to import

        stream, suffix = compression_wrapper(raw, "rb"), name.with_suffix("").suffix
    elif name.suffix == ".zip":
        archive = zipfile.ZipFile(raw)
        members = [x for x in archive.namelist() if x[-1] != "/" and "__MACOSX" not in x]
        try:
            [member] = members
            stream, suffix = archive.open(member), Path(member.lower()).suffix
        except ValueError, RuntimeError:
            raise InputError(f"{file} should hold one file, with no password. Unpack it.") from None
    else:
        return raw, name.suffix
    limit = get_decompressed_limit(file.stat().st_size, suffix not in (".json", *WORKBOOKS))
    stream.seek(limit)
    if stream.read(1):
        raise InputError(f"{file} decompresses to over the limit of {limit:,} bytes. Unpack it.")
    stream.seek(0)
    return stream, suffix


def _read_table(source: Source, stream: IO[bytes], suffix: str, byte_count: int) -> Table:
    if suffix in UNSUPPORTED:
        raise InputError(
            f"{source.file}: {suffix[1:].upper()} is not read. Use CSV, Excel, JSON or Parquet."
        )
    if suffix in WORKBOOKS:
        return read_excel(source, stream)
    if suffix in PARQUET:
        from tickertone.tables.parquet import read_parquet  # slow to import

        return read_parquet(source, stream, get_decompressed_limit(byte_count))
    reader = LineReader(source, stream)
    if suffix in (".json", ".jsonl", ".ndjson"):
        table = read_json(source, reader, suffix != ".json")
    else:
        table = read_delimited(source, reader.iter_lines(), suffix == ".txt")
    table.dialect["encoding"] = reader.encoding
    return table
