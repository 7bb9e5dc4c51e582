"""Text in small letters and without accents."""

import re
import unicodedata

ACCENT = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
