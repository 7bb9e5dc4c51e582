"""CSV, TSV and other delimited text, and plain text with one value a line."""

import csv
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice
from statistics import mode

from tickertone.errors import InputError
from tickertone.tables.cells import NUMBER
from tickertone.tables.columns import find_columns, find_known_columns
from tickertone.tables.header import HEADER_SEARCH_ROWS, find_header_row
from tickertone.tables.limits import MAX_COLUMNS, MAX_LINE_LENGTH, check_column_count
from tickertone.tables.table import SAMPLE_ROWS, Row, Source, Table, create_header

COMMON_SEPARATORS = "\t;|,"
RARE_SEPARATOR = r'[~^#:!@*=+\\¦§\x01\x1e\x1f]|(?<=") (?=")'
NO_SEPARATOR = "\udfff"  # for one column; no decoded line contains a surrogate
CODE_FENCE = re.compile(r"```\w*\s*")
LABEL_LAST = re.compile(r"@\s*(positive|neutral|negative)\s*$", re.IGNORECASE)
LABEL_FIRST = re.compile(r"(positive|neutral|negative)[,;]\S")


def read_delimited(source: Source, lines: Iterator[str], is_txt: bool) -> Table:
    options = source.options
    head = list(islice(lines, HEADER_SEARCH_ROWS + (options.header_row or 0)))
    if any(map(CODE_FENCE.fullmatch, head[:3])):  # copied from Markdown
        lines = ("\n" if CODE_FENCE.fullmatch(line) else line for line in chain(head, lines))
        head = list(islice(lines, len(head)))
    first = next(filter(str.strip, head), "")
    if first.lstrip().startswith("<?xml"):
        raise InputError(f"{source.file}: XML is not read. Use CSV, Excel or JSON.")
    if first and all(NUMBER.fullmatch(line.strip()) for line in head if line.strip()):
        return _read_plain_text(source, chain(head, lines), False)
    has_labels = bool(LABEL_LAST.search(first[-100:]))
    has_cells = "\t" in first or options.separator or LABEL_FIRST.match(first)
    is_plain_text = has_labels or (is_txt and not has_cells)
    header_row = find_header_row(source, _split_head(source, head), is_plain_text)
    if is_plain_text and not header_row:
        return _read_plain_text(source, chain(head, lines), has_labels)
    start = header_row - 1 if header_row else head.index(first)
    dialect = _detect_dialect(head[start:], bool(header_row), options.separator)
    header_width = len(next(csv.reader(head[start : start + 1], **dialect), []))
    if source.is_raw:
        start = header_row = 0
    rows = _iter_rows(source, chain(head[start:], lines), start + 1, dialect)
    first_row = next(rows, (0, []))
    check_column_count(source.file, len(first_row[1]))
    widths: Container[int] = ()
    if source.is_raw:
        sample = [first_row, *islice(rows, HEADER_SEARCH_ROWS)]
        width = max(mode(len(cells) for _, cells in sample[::-1]), header_width)
        header, widths = create_header(width), range(MAX_COLUMNS)
    elif header_row:
        sample = list(islice(rows, SAMPLE_ROWS))
        header, widths = _fit_header(source, first_row[1], [cells for _, cells in sample])
    else:
        sample, header = [first_row], create_header(len(first_row[1]))
    rows = _align_rows(source, chain(sample, rows), len(header), widths, dialect["delimiter"])
    separator = repr(dialect["delimiter"]) if len(header) > 1 else "none"
    return Table(source, header, rows, header_row, {"separator": separator})


def _split_head(source: Source, head: list[str]) -> list[list[str]]:
    """Split lines at any separator, for the header search. "Headline: shares fall" is one cell."""

    def split_lines(pattern: str) -> list[list[str]]:
        return [[x.strip().strip("\"'") for x in re.split(pattern, line[:20_000])] for line in head]

    common = split_lines(f"[{re.escape(source.options.separator or COMMON_SEPARATORS)}]")
    if any(find_known_columns(cells, source) for cells in common):
        return common
    rare = split_lines(RARE_SEPARATOR)
    return rare if any(len(find_known_columns(cells, source)) > 1 for cells in rare) else common


def _detect_dialect(lines: list[str], has_header: bool, separator: str | None) -> dict:
    sample = "".join(line[:1000] for line in lines[:20])
    separator = separator or _detect_separator(sample, lines, has_header)
    return {
        "delimiter": separator,
        # A sample may have no quoted cell, and its apostrophes may look like quotes.
        "quotechar": "'" if re.match(r"'[\w ]*'\W'", lines[0]) else '"',
        "escapechar": "\\" if re.search(r'\\"\w', sample) and '""' not in sample else None,
        "skipinitialspace": f"{separator} " in lines[0],
    }


def _detect_separator(sample: str, lines: list[str], has_header: bool) -> str:
    """The candidates are the separators in the header or, without one, in most lines."""
    lines = lines[:1] if has_header else [line for line in lines[:20] if line.strip()]
    candidates = [x for x in COMMON_SEPARATORS if 2 * sum(x in line for line in lines) > len(lines)]
    if not candidates and has_header:
        candidates = re.findall(RARE_SEPARATOR, lines[0])
    try:
        return csv.Sniffer().sniff(sample, "".join(candidates)).delimiter
    except csv.Error:  # the rows differ in length, which is reported for each row
        return max(candidates, key=lines[0].count, default=NO_SEPARATOR)


def _read_plain_text(source: Source, lines: Iterable[str], has_labels: bool) -> Table:
    def iter_rows() -> Iterator[Row]:
        for number, line in enumerate(lines, start=1):
            text = line.rstrip("\r\n")
            if has_labels and "@" in text:
                yield number, text.rsplit("@", 1)
            elif has_labels and text.strip():
                source.errors.add_error(number, "no @label at the end of the line.")
                yield number, [text, ""]
            elif text.strip():
                yield number, [text]

    return Table(source, ["sentence", "label"] if has_labels else create_header(1), iter_rows(), 0)


def _iter_rows(source: Source, lines: Iterator[str], number: int, dialect: dict) -> Iterator[Row]:
    """Yield the non-empty rows. A line with invalid quoting is split with its quotes as text."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    separator = dialect["delimiter"]
    may_be_unquoted = separator in ("\t", NO_SEPARATOR) and not source.options.separator
    row_lines: list[str] = []  # those that the reader has consumed for the current row
    unread: Iterator[str] = iter(())

    def iter_lines() -> Iterator[str]:
        for line in chain(unread, lines):
            row_lines.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(iter_lines(), strict=True, **dialect):
                if may_be_unquoted and len(row_lines) > 1 and _has_merged_rows(cells):
                    raise InputError(
                        f"{source.file}, row {number}: a quotation mark opens on this line and "
                        "closes on a later one, which would make them one row. Remove the mark, "
                        "or name a file of bare lines .txt. If they are one row, set "
                        "`data.separator`."
                    )
                if "".join(cells).strip():
                    yield number, cells
                number += 1
                row_lines.clear()
            return
        except csv.Error:
            line, *following = row_lines
        if following or line.count('"') % 2:
            cause = "a quotation mark is not closed, or not doubled inside a quoted cell."
            source.errors.add_error(number, cause)
        yield number, line.rstrip("\r\n").split(separator)
        number += 1
        unread = iter([*following, *unread])
        row_lines.clear()


def _has_merged_rows(cells: list[str]) -> bool:
    return any(("\n" in x or "\r" in x) and (len(cells) == 1 or "\t" in x) for x in cells)


def _fit_header(
    source: Source, header: list[str], sample: list[list[str]]
) -> tuple[list[str], range]:
    """Return the header without trailing empty names, and the row lengths that shift no value."""
    header = ["", *header] if _has_row_names(source, header, sample) else header.copy()
    # Extra empty cells are harmless where the header has them too, or every row does.
    max_width = max(len(header), min(map(len, sample), default=0))
    while header and not header[-1].strip():
        header.pop()
    return header, range(max(find_known_columns(header, source), default=0) + 1, max_width + 1)


def _has_row_names(source: Source, header: list[str], sample: list[list[str]]) -> bool:
    """R numbers the rows in a first column that the header lacks."""
    schema = source.schema
    indices = find_columns(header, schema.key_roles[0], schema, source.options.columns)
    return (
        bool(indices)
        and all(len(cells) == len(header) + 1 and cells[0].isdecimal() for cells in sample)
        and sum(len(cells[indices[0] + 1]) - len(cells[indices[0]]) for cells in sample) > 0
        and not any(cells[indices[0] + 1].startswith(" ") for cells in sample)
    )


def _align_rows(
    source: Source, rows: Iterator[Row], width: int, valid_widths: Container[int], separator: str
) -> Iterator[Row]:
    """Give every row `width` cells. An invalid row keeps its extra cells in its last one."""
    for number, cells in rows:
        if len(cells) != width:
            if len(cells) not in valid_widths or "".join(cells[width:]).strip():
                advice = " Quote any cell that holds the separator." if len(cells) > width else ""
                cause = f"{len(cells)} cells, but should have {width}.{advice}"
                source.errors.add_error(number, cause)
                cells[width - 1 :] = [separator.join(cells[width - 1 :])]
            cells = cells[:width] + [""] * (width - len(cells))
        yield number, cells
