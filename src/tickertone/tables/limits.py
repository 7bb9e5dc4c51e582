"""The size limits of an input file. docs/files.md lists them."""

from tickertone.errors import InputError

MAX_TEXT_LENGTH = 10_000  # of a cell that has a role
MAX_LINE_LENGTH = 10_000_000  # and of any other cell
MAX_COLUMNS = 20_000
MAX_SPARSE_COLUMNS = 1_000  # where records have different keys
MAX_NESTING_DEPTH = 32
MAX_WORKBOOK_CELLS = 30_000_000
MAX_WORKBOOK_BYTES = 512 * 2**20  # decompressed
MAX_COMPRESSION_RATIO = 100
MIN_DECOMPRESSED_LIMIT = 64 * 2**20  # in bytes; below it, any ratio is accepted
MAX_DOCUMENT_BYTES = 256 * 2**20  # of a compressed file that is parsed whole


def get_decompressed_limit(compressed_bytes: int, is_streamed: bool = True) -> int:
    limit = max(MIN_DECOMPRESSED_LIMIT, MAX_COMPRESSION_RATIO * compressed_bytes)
    return limit if is_streamed else min(limit, MAX_DOCUMENT_BYTES)


def check_column_count(file: object, column_count: int, limit: int = MAX_COLUMNS) -> None:
    if column_count > limit:
        raise InputError(f"{file} has more columns than the limit of {limit:,}.")
