"""Detection of the header row."""

import logging
from collections.abc import Sequence

from tickertone.errors import InputError
from tickertone.tables.columns import find_columns, find_known_columns
from tickertone.tables.labels import is_label_word
from tickertone.tables.limits import MAX_COLUMNS
from tickertone.tables.table import Source, Table, create_header

HEADER_SEARCH_ROWS = 50
MAX_WORDS_IN_NAME = 3

logger = logging.getLogger(__name__)


def score_header(cells: Sequence[str], source: Source) -> int:
    """Return how much `cells` resemble a header: 0 for not at all, 2 for a key column alone."""
    schema, names, cells = source.schema, source.options.columns, cells[:MAX_COLUMNS]
    if not (known_columns := find_known_columns(cells, source)):
        return 0
    has_key = any(find_columns(cells, role, schema, names) for role in schema.key_roles)
    score = len(known_columns) + has_key
    return score if score > 1 else 0  # one other name is too little: Target is also a company


def find_header_row(source: Source, head: Sequence[list[str]], is_plain_text: bool = False) -> int:
    """Return the header's row number, or 0 for none. Plain text needs more evidence of one."""
    filled = [index for index, cells in enumerate(head) if "".join(cells).strip()]
    header_row = source.options.header_row
    if not filled or (header_row or 0) > len(head):
        raise InputError(f"{source.file} has no rows: it is empty, or starts with empty rows.")
    if header_row is not None:
        return header_row

    def rank_row(index: int) -> tuple[int, bool]:
        """A data row or a title may contain an alias by chance, such as News or Headlines."""
        cells, is_first = head[index], index == filled[0]
        score, is_prose = score_header(cells, source), any(map(is_sentence, cells))
        if not score or (is_prose and any(map(is_label_word, cells))):
            return 0, False
        widths = [len(head[other]) for other in filled if other > index]
        min_width = len(cells) if is_plain_text else max(find_known_columns(cells, source)) + 1
        fits_rows = 2 * sum(width >= min_width for width in widths) > len(widths)
        doubts = [is_plain_text, is_prose, score < 3 and not is_first]
        if sum(doubts) > 1 or not (fits_rows or (is_first and not is_plain_text)):
            return 0, False
        return score, 1 < len(cells) <= next(iter(widths), 0)

    best = max(filled, key=rank_row)
    if best > filled[0] and not source.is_raw:
        logger.info("%s: the header is row %d; what is above is left out", source.file, best + 1)
    # A first row of unknown names is the header too, so that an error message can list them.
    is_data = is_plain_text or any(map(is_sentence, head[best]))
    return best + 1 if rank_row(best)[0] or not is_data else 0


def create_grid_table(source: Source, grid: list[list[str]]) -> Table:
    """Return the table of rows that all have the same length."""
    head = grid[: HEADER_SEARCH_ROWS + (source.options.header_row or 0)]
    header_row = 0 if source.is_raw else find_header_row(source, head)
    rows = (row for row in enumerate(grid[header_row:], header_row + 1) if "".join(row[1]).strip())
    header = grid[header_row - 1] if header_row else create_header(len(grid[0]) if grid else 0)
    return Table(source, header, rows, header_row)


def is_sentence(cell: str) -> bool:
    return len(cell[:1000].split()) > MAX_WORDS_IN_NAME
