"""JSON and JSON Lines."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pandas as pd

from tickertone.errors import InputError
from tickertone.tables.columns import find_known_columns, normalise_column_name
from tickertone.tables.header import create_grid_table, score_header
from tickertone.tables.limits import MAX_NESTING_DEPTH
from tickertone.tables.lines import LineReader
from tickertone.tables.records import (
    CONTAINERS,
    NESTING_ERROR,
    Records,
    create_record_table,
    flatten_record,
    format_paths,
)
from tickertone.tables.table import Source, Table, format_cell

# An escaped backslash, a surrogate pair, or a lone surrogate, which UTF-8 cannot encode.
SURROGATE_ESCAPE = re.compile(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)")


class LiteralFloat(float):
    """A number that prints as it was written, such as 1.10."""

    __slots__ = ("literal",)
    literal: str

    def __str__(self) -> str:
        return self.literal


def read_json(source: Source, reader: LineReader, is_json_lines: bool) -> Table:
    lines = reader.iter_lines() if is_json_lines else reader.iter_lines(-1)
    start = list(islice(filter(None, map(str.strip, lines)), 2))
    path = source.options.rows.split(".") if source.options.rows else []
    has_object_lines = len(start) > 1 and start[0][0] + start[0][-1] == "{}"
    if has_object_lines or (is_json_lines and start and start[0][0] != "["):
        return create_record_table(source, lambda: _iter_json_lines(source, reader), path)
    try:
        document = _decode_json("".join(reader.iter_lines(-1)) if start else "[]")
        return _read_document(source, document, path)
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{source.file}: {error}") from None


def _iter_json_lines(source: Source, reader: LineReader) -> Records:
    for number, line in enumerate(reader.iter_lines(), start=1):
        if line.strip():
            try:
                record = _decode_json(line)
            except ValueError as error:
                source.errors.add_error(number, error)
                record = None
            yield number, record


def _read_document(source: Source, document: Any, path: list[str]) -> Table:
    rows, list_path = document, []
    while isinstance(rows, dict) and path and path[0] in rows:
        list_path.append(path.pop(0))
        rows = rows[list_path[-1]]
    if isinstance(rows, dict):
        rows, subpath = _find_rows(source, rows)
        list_path += filter(None, [subpath])
    if not isinstance(rows, list):
        raise InputError(f"{source.file} should hold a list of objects, an object a row.")
    if rows and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        flatten_record({"": rows})  # checks the nesting depth
        return create_grid_table(source, [list(map(format_cell, row)) for row in rows])
    table = create_record_table(source, lambda: enumerate(rows, start=1), path)
    if list_path:
        table.dialect["rows"] = ".".join(list_path + path)
        table.context = {key: x for key, x in document.items() if type(x) not in CONTAINERS}
    return table


def _find_rows(source: Source, document: dict) -> tuple[list, str]:
    """Return the rows of a pandas layout, of objects by id, or of a list, with that list's path."""
    lists, types = dict(_iter_object_lists(document)), set(map(type, document.values()))
    objects = list(islice(document.values(), 1000)) if types == {dict} else []
    is_split = {"columns", "data"} <= document.keys() and types == {list} and not lists
    is_by_id = any(score_header(list(item), source) for item in objects)
    is_numbered = objects and all(key.isdecimal() for item in objects for key in item)
    is_by_column = not is_by_id and (is_numbered or score_header(list(document), source))
    if is_split or (is_by_column and types in ({list}, {dict})):
        return _read_pandas_layout(document if is_split else {"data": document}), ""
    if objects and (is_by_id or not lists):
        return [x if _has_id(x) else {"id": key} | x for key, x in document.items()], ""
    if not lists and find_known_columns(list(document), source):
        return [document], ""
    known = [x for x in lists if score_header(format_paths(flatten_record(lists[x][0])), source)]
    if len(paths := known or list(lists)) != 1:
        raise InputError(
            f"{source.file} should hold one list of objects, an object a row. It has {len(paths)}: "
            f"{', '.join(paths[:20])}. Name the one, as in `data.rows: {[*paths, 'PATH'][0]}`."
        )
    return lists[paths[0]], paths[0]


def _read_pandas_layout(arguments: dict) -> list[dict]:
    try:
        frame = pd.DataFrame(**arguments, dtype=object).rename(columns=str)
    except ValueError, TypeError:
        raise ValueError("its columns are not all of one length.") from None
    has_default_index = list(map(str, frame.index)) == list(map(str, range(len(frame))))
    if not (has_default_index or _has_id(frame)):
        frame.insert(0, "id", frame.index)
    return frame.to_dict("records")


def _has_id(names: Any) -> bool:
    return "id" in map(normalise_column_name, names)


def _iter_object_lists(document: dict, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list]]:
    if len(path) >= MAX_NESTING_DEPTH:
        raise ValueError(NESTING_ERROR)
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _iter_object_lists(value, (*path, key))
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield ".".join((*path, key)), value


def _create_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(record := dict(pairs)) < len(pairs):  # json would silently keep the last value
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} occurs twice in one object")
    return record


def _parse_float(literal: str) -> float:
    number = LiteralFloat(literal)
    number.literal = literal
    return number


DECODER = json.JSONDecoder(object_pairs_hook=_create_object, parse_float=_parse_float)


def _decode_json(text: str) -> Any:
    if "\\ud" in text or "\\uD" in text:
        text = SURROGATE_ESCAPE.sub(lambda match: "\ufffd" if match[1] else match[0], text)
    try:
        return DECODER.decode(text)
    except RecursionError:
        raise ValueError(NESTING_ERROR) from None
    except ValueError as error:
        raise ValueError(f"not valid JSON: {error}.") from None
