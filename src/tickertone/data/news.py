"""Tables of news: opening one, and resolving the columns of its roles."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tickertone.data.sentfin import split_decisions
from tickertone.tables.aliases import ALIASES
from tickertone.tables.cells import NUMBER, split_list
from tickertone.tables.columns import (
    ColumnNames,
    find_columns,
    normalise_column_name,
    rank_columns,
    resolve_columns,
)
from tickertone.tables.dates import DATE
from tickertone.tables.header import is_sentence
from tickertone.tables.labels import is_label_word
from tickertone.tables.options import ReadOptions
from tickertone.tables.schema import Schema
from tickertone.tables.table import Table, format_cell

COMPANY_ROLES = ("company", "ticker", "aliases")
GENERIC_SCORE_NAMES = ("accept", "output")  # they hold the score only if they hold label words


def _accepts_column(table: Table, role: str, index: int) -> bool:
    """Return whether the cells fit the name: `target` may be a class, and `published` a flag."""
    cells, name = table.get_sample(index), table.header[index]
    if role == "date":
        return any(re.search(r"\d", cell) for cell in cells)
    if role == "company":
        return _is_company_column(table, index, cells)
    if role == "score" and normalise_column_name(name) in GENERIC_SCORE_NAMES:
        return any(is_label_word(cell.strip('[]"')) for cell in cells)
    if role == "headline":  # the title of an item in a list is not the row's
        return not ("." in name and any(cell[0] + cell[-1] == "[]" for cell in cells))
    return True


NEWS = Schema(ALIASES["news"], ("headline",), "`data.columns: {ROLE: NAME}`", True, _accepts_column)


@contextmanager
def open_news(file: Path, options: ReadOptions, is_tolerant: bool = False) -> Iterator[Table]:
    """As `open_table`, with names for headerless columns, and a row a target for public sets."""
    from tickertone.tables.files import open_table  # a served model lacks its dependencies

    with open_table(file, options, NEWS, is_tolerant) as table:
        if options.rows or not {"sentence", "info.target"} <= set(table.header):
            if table.header_row == 0:
                _name_headerless_columns(table)
            yield split_decisions(table)
            return
    with open_news(file, options.model_copy(update={"rows": "info"}), is_tolerant) as table:  # FiQA
        yield table


def resolve_news_columns(
    table: Table,
    required: Iterable[str],
    optional: Iterable[str] = (),
    names: ColumnNames | None = None,
) -> dict[str, int]:
    """As `resolve_columns`, but `ticker` and `aliases` only supplement a company's name.

    An optional column with no values is omitted, except the company's.
    """
    names = table.source.options.columns if names is None else names
    required, optional = list(required), list(optional)
    indices = resolve_columns(
        table, required, [role for role in optional if role not in COMPANY_ROLES[1:]], names
    )
    for role in COMPANY_ROLES[1:]:
        ranks = rank_columns(table, role, names) if role in optional else []
        is_distinct = "company" in indices and all(indices["company"] not in x for x in ranks)
        if role in optional and is_distinct and (role in names or (ranks and len(ranks[0]) == 1)):
            indices |= resolve_columns(table, [], [role], names)
    return {
        role: index
        for role, index in indices.items()
        if role in required or role == "company" or table.get_sample(index)
    }


def _is_company_column(table: Table, index: int, cells: list[str]) -> bool:
    name = table.header[index]
    if normalise_column_name(name.rpartition(".")[2]) == "name" and not any(map(split_list, cells)):
        headlines = _find_role_columns(table, "headline")  # the name may be an author's
        matches = [
            (format_cell(row[index]).split() or ["\0"])[0] in format_cell(row[headline])
            for _, row in table.head
            for headline in headlines
        ]
        return 4 * sum(matches) > len(matches)
    if 2 * sum(_is_label(cell.strip('[]"')) for cell in cells) > len(cells):
        return False
    if normalise_column_name(name) in ("company", "ticker"):
        return True
    has_raw_json = any(x[0] + x[-1] in ("[]", "{}") and split_list(x) is None for x in cells)
    return not (has_raw_json or _mirrors_labels(table, index))


def _is_label(cell: str) -> bool:
    is_numeric_ticker = re.fullmatch(r"\d{3,}", cell)
    is_number = NUMBER.fullmatch(cell.removesuffix("%")) and not is_numeric_ticker
    return bool(is_number or is_label_word(cell) or re.fullmatch(r"(?i)true|false|label_\d+", cell))


def _mirrors_labels(table: Table, index: int) -> bool:
    """Return whether the column has a few values, each of which always has the same label."""
    value_count = len({format_cell(row[index]) for _, row in table.head})
    return 1 < value_count <= min(5, len(table.head) / 5) and any(
        len({(format_cell(row[index]), format_cell(row[x])) for _, row in table.head})
        == value_count
        for x in _find_role_columns(table, "score")
    )


def _find_role_columns(table: Table, role: str) -> list[int]:
    return find_columns(table.header, role, NEWS, table.source.options.columns)


def _name_headerless_columns(table: Table) -> None:
    """Name a numbered column for a role, if it is the only one whose cells fit that role."""
    names = table.source.options.columns
    reserved = {index for role in names for index in _find_role_columns(table, role)}
    samples = {
        index: table.get_sample(index)
        for index, name in enumerate(table.header)
        if index not in reserved and name.startswith("column")
    }
    if len(table.header) == 1 and samples:
        table.header = ["prediction" if all(map(NUMBER.fullmatch, samples[0])) else "headline"]
        return
    majority = len(table.head) / 2
    texts = [x for x, cells in samples.items() if sum(map(is_sentence, cells)) > majority]
    rows = [(" ".join(format_cell(row[x]) for x in texts), row) for _, row in table.head]
    matches = {
        "label": [x for x, cells in samples.items() if _are_labels(cells)],
        "date": [x for x, cells in samples.items() if cells and all(map(DATE.match, cells))],
        "company": [
            x
            for x in samples.keys() - set(texts)
            if sum(str(row[x] or "\0") in text for text, row in rows) > majority
        ],
    }
    if any(matches.values()):  # otherwise the separator may be only the headlines' own commas
        for name, indices in {"headline": texts, **matches}.items():
            if len(indices) == 1 and name.replace("label", "score") not in names:
                table.header[indices[0]] = name


def _are_labels(cells: list[str]) -> bool:
    are_ids = all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells) > 3
    label_count = sum(bool(is_label_word(cell) or NUMBER.fullmatch(cell)) for cell in cells)
    return 2 * label_count > len(cells) and not are_ids
