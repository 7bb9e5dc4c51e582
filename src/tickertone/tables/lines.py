"""The decoded lines of a text file. A binary, garbled or oversized line is refused."""

import re
from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper
from typing import IO

import chardet

from tickertone.errors import InputError
from tickertone.tables.limits import MAX_LINE_LENGTH
from tickertone.tables.table import Source

# With more candidates, a short Western file is often detected as Baltic or Mac.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
MAX_NUL_BYTES = 2  # in a line: scraped text may have a stray one
UNDECODED = re.compile("[\udc80-\udcff]")
# Nearly any bytes decode as Windows-1252, but Western text never contains these sequences.
GARBLED = re.compile(
    r"[a-z][À-ÖØ-ÞŽŠŒŸ]|[^\0-\x7f\xa0]{4}|[a-z][£-³µ-¿\x80-\x9f][a-z]|[ÂÃ][^\0-\x7fÀ-ÿ]|â[€\x80]"
)


class LineReader:
    def __init__(self, source: Source, stream: IO[bytes]) -> None:
        self.file, declared = source.file, source.options.encoding
        self.encoding = declared or _detect_encoding(stream)
        self.invalid_text = UNDECODED if declared or self.encoding.startswith("utf") else GARBLED
        self.text = TextIOWrapper(stream, self.encoding, "surrogateescape", newline="")

    def iter_lines(self, max_length: int = MAX_LINE_LENGTH) -> Iterator[str]:
        """Yield the lines from the start of the file. A `max_length` of -1 sets no limit."""
        self.text.seek(0)
        for number, line in enumerate(iter(partial(self.text.readline, max_length), ""), start=1):
            if len(line) == max_length or "\0" in line or not line.isascii():
                self._check_line(line, number, max_length)
                line = line.removeprefix("\ufeff")
            yield line

    def _check_line(self, line: str, number: int, max_length: int) -> None:
        if line.count("\0") > MAX_NUL_BYTES:
            cause = "NUL bytes. The file is damaged, or is not text."
        elif len(line) == max_length:
            cause = f"over the limit of {max_length:,} characters."
        elif match := self.invalid_text.search(line) or UNDECODED.search(line):
            excerpt = UNDECODED.sub("?", line[max(0, match.start() - 30) : match.end() + 20])
            cause = (
                f"in the encoding {self.encoding} it reads {excerpt.strip()!r}. The file has "
                "another encoding, or mixes two. Save it as UTF-8. Or name its encoding, as in "
                "`data.encoding: gb18030` (or mac_roman, cp1252)."
            )
        else:
            return
        raise InputError(f"{self.file}, row {number}: {cause}")


def _detect_encoding(stream: IO[bytes]) -> str:
    """The sample is the first block that is not ASCII, which every candidate would fit."""
    blocks = iter(lambda: stream.read(2**16) + stream.readline(2**12), b"")
    sample = next((block for block in blocks if b"\0" in block or not block.isascii()), b"")
    result = chardet.detect(sample, include_encodings=ENCODINGS, compat_names=False)
    return result["encoding"] or "utf-8"
