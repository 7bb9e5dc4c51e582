"""Records with nested values, as a table whose columns are named by dotted path."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tickertone.errors import InputError
from tickertone.tables.limits import MAX_NESTING_DEPTH, MAX_SPARSE_COLUMNS, check_column_count
from tickertone.tables.table import Source, Table

Records = Iterable[tuple[int, Any]]  # each with its row number

CONTAINERS = {dict, list}
PATH_SEPARATOR = "\x1f"  # keeps the path a, b distinct from the key "a.b"
NESTING_ERROR = f"its values are nested deeper than the limit of {MAX_NESTING_DEPTH} levels."


def create_record_table(
    source: Source, iter_records: Callable[[], Records], path: list[str]
) -> Table:
    """Return a row for each record or, with a `path`, for each item of the list at that path."""

    def iter_flat_records() -> Iterator[tuple[int, dict]]:
        for number, record in iter_records():
            if not isinstance(record, dict):
                source.errors.add_error(number, "should be an object of names and values.")
                yield number, {}
                continue
            try:
                for row in _expand_list(record, path):
                    is_flat = CONTAINERS.isdisjoint(map(type, row.values()))
                    if row:
                        yield number, row if is_flat else flatten_record(row)
            except ValueError as error:
                raise InputError(f"{source.file}, row {number}: {error}") from None

    keys: dict[str, Any] = {}  # a first pass collects them, so that all rows have all columns
    column_limit = MAX_SPARSE_COLUMNS
    for _, record in iter_flat_records():
        keys |= record
        if len(keys) > column_limit:
            column_limit = max(column_limit, 2 * len(record))
            check_column_count(source.file, len(keys), column_limit)
    rows = ((number, list(map(record.get, keys))) for number, record in iter_flat_records())
    return Table(source, format_paths(keys), rows)


def flatten_record(record: dict, depth: int = 1) -> dict[str, Any]:
    """
    >>> flat = flatten_record({"a": {"b": 1}, "c": [{"d": 2}, {"d": 3}], "e": ["x"], "a.b": 4})
    >>> dict(zip(format_paths(flat), flat.values()))
    {'a/b': 1, 'c.d': [2, 3], 'e': ['x'], 'a.b': 4}
    """
    if depth > MAX_NESTING_DEPTH:
        raise ValueError(NESTING_ERROR)
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if type(value) not in CONTAINERS or not value:
            flat[key] = value
        elif isinstance(value, dict):
            for name, cell in flatten_record(value, depth + 1).items():
                flat[f"{key}{PATH_SEPARATOR}{name}"] = cell
        elif all(isinstance(item, dict) for item in value):
            for item in value:
                for name, cell in flatten_record(item, depth + 1).items():
                    cells = flat.setdefault(f"{key}{PATH_SEPARATOR}{name}", [])
                    cells.extend(cell if isinstance(cell, list) else [cell])
        else:
            _check_depth(value, depth + 1)
            flat[key] = value
    return flat


def format_paths(keys: Iterable[str]) -> list[str]:
    """Join each path with dots, or with slashes where another column has its dotted name."""
    dotted = {key: key.replace(PATH_SEPARATOR, ".") for key in keys}
    counts = Counter(dotted.values())
    return [x if counts[x] == 1 else key.replace(PATH_SEPARATOR, "/") for key, x in dotted.items()]


def _check_depth(container: list | dict, depth: int) -> None:
    if depth > MAX_NESTING_DEPTH:
        raise ValueError(NESTING_ERROR)
    for item in container.values() if isinstance(container, dict) else container:
        if type(item) in CONTAINERS:
            _check_depth(item, depth + 1)


def _expand_list(record: dict, path: list[str]) -> list[dict]:
    """Return a record for each item of the list at `path`, with the values around the list."""
    if not path:
        return [record]
    key, *subpath = path
    if key not in record:
        raise ValueError(f"`data.rows` names {key!r}, but it has {', '.join(list(record)[:20])}.")
    rows = []
    for item in (record[key] or [{}]) if isinstance(record[key], list) else [record[key] or {}]:
        inner = item if isinstance(item, dict) else {key: item}
        outer = {f"parent.{x}" if x in inner else x: record[x] for x in record if x != key}
        rows += _expand_list(outer | inner, subpath if inner else [])
    return rows
