"""What calamine does not report about an .xlsx file: its size, number formats and exact digits."""

import re
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

from tickertone.errors import InputError
from tickertone.tables.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS

PADDED_FORMAT = re.compile(r"0[0 -]*0")  # such as 000000000 or 00000-0000
ROUNDED_NUMBER = re.compile(r"\d\.\d{14}E\+\d\d")
# Only a cell after column Z that has a value, and so no closing slash, can make a sheet too wide.
DISTANT_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^<>/]*>')
FILLED_ROW = re.compile(rb' r="[A-Z]+(\d+)"[^<>/]*>')


def check_workbook_size(file: object, stream: IO[bytes]) -> None:
    """calamine allocates the whole rectangle around a sheet's cells, and aborts if it cannot."""
    if not is_zipfile(stream):
        return
    archive = ZipFile(stream)
    parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".bin"))]
    if sum(part.file_size for part in parts) > MAX_WORKBOOK_BYTES:
        raise InputError(
            f"{file} decompresses to over the limit of {MAX_WORKBOOK_BYTES:,} bytes. "
            "Save it as CSV."
        )
    for part in parts:
        content = archive.read(part) if "worksheets/" in part.filename else b""
        if columns := set(DISTANT_COLUMN.findall(content)):
            width = 1 + max(_parse_column_letters(letters.decode()) for letters in columns)
            height = max(map(int, FILLED_ROW.findall(content)))
            if width * height > MAX_WORKBOOK_CELLS:
                raise InputError(
                    f"{file}: a sheet spans {height:,} rows and {width:,} columns, over the limit "
                    f"of {MAX_WORKBOOK_CELLS:,} cells. Delete any stray cell, or save it as CSV."
                )


def restore_digits(stream: IO[bytes], sheet_name: str, grid: list[list[str]]) -> None:
    """Restore, in `grid`, the leading zeros of a number format and the digits of long integers."""
    if not is_zipfile(stream) or "xl/workbook.xml" not in (archive := ZipFile(stream)).namelist():
        return
    formats = _read_padded_formats(archive)
    has_rounded = any("E+" in cell and ROUNDED_NUMBER.fullmatch(cell) for x in grid for cell in x)
    if not (formats or has_rounded):
        return
    for _, row in ElementTree.iterparse(archive.open(_find_sheet_path(archive, sheet_name))):
        if not row.tag.endswith("}row"):
            continue
        for cell in row:
            digits = cell.findtext("{*}v", "").removesuffix(".0")
            address = re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))
            if address and cell.get("t", "n") == "n" and digits.isdecimal():
                number_format = formats.get(cell.get("s", "0"), "")
                if number_format or len(digits) > 15:
                    text = _pad_digits(digits, number_format)
                    grid[int(address[2]) - 1][_parse_column_letters(address[1])] = text
        row.clear()


def _read_padded_formats(archive: ZipFile) -> dict[str, str]:
    """Return the zero-padding number format of each style index that has one."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = {
        element.get("numFmtId"): re.sub(r'[\\"]', "", element.get("formatCode", ""))
        for element in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    formats = (codes.get(x.get("numFmtId"), "") for x in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): code for index, code in enumerate(formats) if PADDED_FORMAT.fullmatch(code)}


def _find_sheet_path(archive: ZipFile, sheet_name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == sheet_name)
    link_id = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == link_id)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _pad_digits(digits: str, number_format: str) -> str:
    """
    >>> _pad_digits("21391234", "00000-0000"), _pad_digits("1234", "000")
    ('02139-1234', '1234')
    """
    remaining = list(digits.zfill(number_format.count("0")))
    suffix = [remaining.pop() if symbol == "0" else symbol for symbol in reversed(number_format)]
    return "".join([*remaining, *reversed(suffix)])


def _parse_column_letters(letters: str) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
