"""Parsers of one cell: text, ids and lists. A `ValueError` gives the cause."""

import html
import html.entities
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from tickertone.tables.limits import MAX_TEXT_LENGTH
from tickertone.tables.table import RowErrors, format_cell

NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.IGNORECASE)
SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|DIV/0!|SPILL!|CALC!)")
# The last alternative is the apostrophe that our own CSV puts before a formula.
ESCAPE = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX]\w{1,6}|\w+);|_x00([01][0-9A-F])_|^'(?=\s*[=@+-])")
SURROGATE = re.compile("[\ud800-\udfff]")
RAW_JSON = re.compile(r"""\{ ?["'][^"']*["'] ?:.*\},?|\[ ?(\{.*\}|["'].*["']) ?\]""")
ROUNDED_ID = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)
QUOTED_ITEM = r""""[^"]*"|'[^']*'"""
QUOTED_LIST = re.compile(rf"[\[{{(]\s*(?:(?:{QUOTED_ITEM})[,\s]*)*[\]}})]")


def parse_text(cell: Any, role: str) -> str:
    """Return the cell with entities decoded and white space collapsed.

    >>> parse_text(" S&amp;P_x000D_cuts  R&D;", "headline"), parse_text("#N/A", "company")
    ('S&P cuts R&D;', '')
    """
    text = cell if isinstance(cell, str) else _format_single_value(cell, role)
    if len(text) <= 20 * MAX_TEXT_LENGTH:
        if "&" in text or "_x" in text or text[:1] == "'":
            text = ESCAPE.sub(_decode_escape, text)
        if not text.isascii():
            text = unicodedata.normalize("NFC", SURROGATE.sub("\ufffd", text))
        text = " ".join(text.split())
    if len(text) > MAX_TEXT_LENGTH:
        raise ValueError(
            f"the {role} has {len(text):,} characters, over the limit of {MAX_TEXT_LENGTH:,}."
        )
    if "\0" in text:
        raise ValueError(f"a NUL byte in the {role}.")
    if text[:1] in "{[" and RAW_JSON.fullmatch(text):
        raise ValueError(
            f"the {role} is raw JSON or a list: {text[:60]}. Give it a column of its own."
        )
    return "" if text[:1] == "#" and SPREADSHEET_ERROR.fullmatch(text) else text


def parse_id(cell: Any) -> Any:
    if type(cell) is int or (type(cell) is str and cell.isdecimal() and len(cell) < 100):
        return cell
    if not (text := parse_text(cell, "id")):
        raise ValueError("no id.")
    if ROUNDED_ID.fullmatch(text):
        raise ValueError(f"the id {text} has lost digits. Store ids in the spreadsheet as text.")
    return cell if type(cell) is float else text


def split_list(cell: Any) -> list[str] | None:
    """Return the items of a list, or of its JSON or Python text. Return None for any other cell.

    >>> split_list("['A', 'B, Inc.']"), split_list([]), split_list("A, B")
    (['A', 'B, Inc.'], [], None)
    """
    if isinstance(cell, list):
        return [text for item in cell if (text := format_cell(item).strip())]
    if isinstance(cell, str) and QUOTED_LIST.fullmatch(cell.strip()):
        return [text for item in re.findall(QUOTED_ITEM, cell) if (text := item[1:-1].strip())]
    return None


def parse_column(
    cells: Iterable,
    row_numbers: Sequence[int],
    parse: Callable[[Any], Any],
    errors: RowErrors,
    default: Any = "",
) -> list:
    """Apply `parse` to each cell. An invalid cell is added to `errors`, and gives `default`."""
    values = []
    for row_number, cell in zip(row_numbers, cells, strict=True):
        try:
            values.append(parse(cell))
        except ValueError as error:
            errors.add_error(row_number, error)
            values.append(default)
    return values


def _format_single_value(cell: Any, role: str) -> str:
    if not isinstance(cell, list) or any(isinstance(item, list | dict) for item in cell):
        return format_cell(cell)
    if len(values := set(map(format_cell, cell))) > 1:
        raise ValueError(
            f"the {role} has {len(values)} values, {format_cell(cell)[:60]}. For a row each, "
            "name their list, as in `data.rows: PATH`."
        )
    return "".join(values)


def _decode_escape(match: re.Match[str]) -> str:
    entity, control = match.groups()
    if entity:  # html.unescape alone would find &not in "&notes;"
        is_known = entity[0] == "#" or f"{entity};" in html.entities.html5
        return html.unescape(f"&{entity};") if is_known else match[0].replace("&amp;", "&")
    return " " if control else ""
