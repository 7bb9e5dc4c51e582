"""The column resolver: which of a table's columns has which role."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from tickertone.errors import InputError
from tickertone.tables.dates import DATE
from tickertone.tables.labels import is_label_word
from tickertone.tables.schema import Schema
from tickertone.tables.table import Source, Table

ColumnNames = Mapping[str, str]  # the user's choice for each role; "" means no column

MAX_NAMES_SHOWN = 40
MAX_SUGGESTIONS = 5
NESTED_NAME = re.compile(r"\w+(\.\w+)+")
NAME_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
TIME_OF_DAY = re.compile(r"\d[T ]+(?!00:?00(:?00)?\b)\d\d?:?\d\d|^1\d{9}")
TICKER_CELL = re.compile(r"(?:\W*[A-Z][A-Z\d.:&-]{0,11}\b)++\W*")
CELL_TESTS: dict[str, Callable[[str], object]] = {
    "date": DATE.match,
    "score": lambda text: is_label_word(text.strip('[]"')),
    "company": TICKER_CELL.fullmatch,
    "ticker": TICKER_CELL.fullmatch,
    "headline": lambda text: len(text.split()) > 3,
    "close": re.compile(r"\d+[.,]\d+$").match,
}


@lru_cache(maxsize=2**16)
def normalise_column_name(name: str) -> str:
    """
    >>> names = ("Adj_Close", "Close/Last", "Close (USD)", "<DATE>")
    >>> [normalise_column_name(name) for name in names]
    ['adjclose', 'closelast', 'close', 'date']
    """
    return re.sub(r"(?<=.)\(([A-Z]{3}|GBp|\W)\)\s*$|[\s_./*<>-]", "", name).casefold()


def find_columns(
    header: Sequence[str], role: str, schema: Schema, names: ColumnNames | None = None
) -> list[int]:
    """Return the indices of the columns whose names fit `role` best, ignoring their cells."""
    return next(_iter_ranks(header, role, schema, names or {}), [])


def find_known_columns(header: Sequence[str], source: Source) -> set[int]:
    schema, names = source.schema, source.options.columns
    return {index for role in schema.aliases for index in find_columns(header, role, schema, names)}


def find_added_column(header: Sequence[str], name: str) -> int | None:
    """Return the index of `name`, or of the latest `new_name`, `new_new_name` and so on."""
    matches = [
        (len(key), index)
        for index, key in enumerate(map(normalise_column_name, header))
        if re.fullmatch(f"(new)*{name}", key)
    ]
    return max(matches)[1] if matches else None


def resolve_columns(
    table: Table,
    required: Iterable[str],
    optional: Iterable[str] = (),
    names: ColumnNames | None = None,
) -> dict[str, int]:
    """Return the column index of each role. An optional role that the table lacks is omitted.

    `names` defaults to the `columns` of the table's options. A column that it names must exist.
    """
    names = table.source.options.columns if names is None else names
    required, schema, indices = list(required), table.source.schema, {}
    for role in dict.fromkeys([*required, *optional]):
        ranks = rank_columns(table, role, names)
        if ranks and len(ranks[0]) > 1:
            rivals = [table.header[index] for index in ranks[0]]
            remedy = f"Choose one, as in {schema.format_option(role)}"
            raise InputError(
                f"{table.file}: the columns {' and '.join(map(repr, rivals))} could each be "
                f"the {role}. {'Rename one' if len(set(rivals)) == 1 else remedy}."
            )
        if ranks:
            indices[role] = _prefer_timestamps(table, ranks) if role == "date" else ranks[0][0]
        elif role in required or names.get(role):
            table.errors.check_count(len(table.head))  # invalid rows are the likelier cause
            raise InputError(_describe_missing_column(table, role, names))
    return indices


def rank_columns(table: Table, role: str, names: ColumnNames) -> list[list[int]]:
    """Return the columns whose names and cells fit `role`, grouped by rank, the best first."""
    schema = table.source.schema
    ranks = _iter_ranks(table.header, role, schema, names)
    if role in names:
        return list(ranks)[:1]
    accepted = ([x for x in rank if schema.accepts_column(table, role, x)] for rank in ranks)
    return list(filter(None, accepted))


def suggest_columns(table: Table, role: str) -> list[str]:
    """Return the names of the columns that resemble `role`, by their cells or else their names."""
    aliases = _parse_aliases(table.source.schema.aliases.get(role, role))
    known, cell_test = find_known_columns(table.header, table.source), CELL_TESTS.get(role)
    scores: dict[str, int] = {}
    for index, name in enumerate(table.header[:200]):
        if index not in known and (cells := table.get_sample(index)[:100]):
            varies = len(set(cells)) > 1 or len(cells) == 1
            has_cells = cell_test and 2 * sum(bool(cell_test(x)) for x in cells) > len(cells)
            has_name = any(word.lower() in aliases for word in NAME_WORD.findall(name))
            scores[name] = (2 if has_cells and varies else 0) + (1 if has_name else 0)
    best = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score == best > 0][:MAX_SUGGESTIONS]


def describe_columns(file: object, names: ColumnNames, roles: Iterable[str]) -> str:
    parts = (f"{role} from {names[role]!r}" if role in names else f"no {role}" for role in roles)
    return f"{file}: {', '.join(parts)}"


def format_names(names: Sequence[str]) -> str:
    text = ", ".join(repr(name[:60]) for name in names[:MAX_NAMES_SHOWN])
    return f"{text} and {len(names) - MAX_NAMES_SHOWN:,} more" if names[MAX_NAMES_SHOWN:] else text


def _describe_missing_column(table: Table, role: str, names: ColumnNames) -> str:
    schema, suggestions = table.source.schema, suggest_columns(table, role)
    aliases = re.split(r"[,;] *", schema.aliases.get(role, role))
    expected = repr(names[role]) if role in names else f"such as {', '.join(aliases[:4])}"
    likely = f" Likely: {format_names(suggestions)}." if suggestions else ""
    message = (
        f"{table.file} has no {role} column ({expected}). Its columns are "
        f"{format_names(table.header)}.{likely} Name the column, as in "
        f"{schema.format_option(role)}."
    )
    if schema.has_read_options and table.header_row:
        return f"{message} If row {table.header_row} is not the header, set `data.header_row`."
    return message


@cache
def _parse_aliases(aliases: str) -> dict[str, int]:
    """Return the rank of each normalised name."""
    groups = reversed(list(enumerate(aliases.split(";"))))
    return {
        normalise_column_name(name): rank for rank, group in groups for name in group.split(",")
    }


def _iter_ranks(
    header: Sequence[str], role: str, schema: Schema, names: ColumnNames
) -> Iterator[list[int]]:
    keys = [normalise_column_name(name[:200]) for name in header]
    if role in names:
        if name := names[role]:
            exact = [index for index, column in enumerate(header) if column == name]
            expected = (normalise_column_name(name), f"column{name}")
            if indices := exact or [index for index, key in enumerate(keys) if key in expected]:
                yield indices
        return
    ranks = _parse_aliases(schema.aliases.get(role, role))
    reserved = set(map(normalise_column_name, names.values()))
    available = {index: key for index, key in enumerate(keys) if key not in reserved}
    yield from _group_by_rank(available, ranks)
    paths = {x: header[x].rpartition(".") for x in available if NESTED_NAME.fullmatch(header[x])}
    if paths and role not in schema.key_roles:  # a nested column must be beside a key column
        key_columns = find_columns(header, schema.key_roles[0], schema, names)
        parents = {header[index].rpartition(".")[0] for index in key_columns}
        paths = {index: path for index, path in paths.items() if path[0] in parents}
    yield from _group_by_rank(
        {x: normalise_column_name(path[2]) for x, path in paths.items()}, ranks
    )


def _group_by_rank(keys: dict[int, str], ranks: dict[str, int]) -> list[list[int]]:
    groups: dict[int, list[int]] = {}
    for index, key in keys.items():
        if key in ranks:
            groups.setdefault(ranks[key], []).append(index)
    return [groups[rank] for rank in sorted(groups)]


def _prefer_timestamps(table: Table, ranks: list[list[int]]) -> int:
    """Return the best date column, or a later one that adds the time of day to the same dates."""
    best, *others = (index for rank in ranks for index in rank)
    days = table.get_sample(best)
    if any(map(TIME_OF_DAY.search, days)):
        return best
    for index in others:
        cells = table.get_sample(index)
        if len(cells) == len(days) and any(map(TIME_OF_DAY.search, cells)):
            prefixes = (day.removesuffix(" 00:00:00") for day in days)
            if 2 * sum(map(str.startswith, cells, prefixes, strict=True)) > len(days):
                return index
    return best
