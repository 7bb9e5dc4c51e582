"""The two tokenisers. Both lower-case their text and straighten its quotes."""

import re
import unicodedata
from collections.abc import Callable

from tickertone.errors import InputError

_LETTER = r"[^\W\d_]"
_UNITOK_STYLE = "|".join(
    [
        r"[a-z]++(?=\s)",  # most tokens; first only for speed
        r"(?:https?://|www\.)\S*[\w/]",
        rf"(?:{_LETTER}\.){{2,}}",  # u.s.
        r"(?:vs|mr|mrs|dr|etc)\.",
        rf"(?:n't|'(?:s|d|m|ll|re|ve))(?!{_LETTER})",
        rf"{_LETTER}+?(?=n't\b)",  # wo n't
        # Unitok keeps one decimal place with at most one digit before it: 2.5, but 13 .7
        r"\d?\.\d(?!\d)",
        r"\d+-?",
        rf"(?:{_LETTER}|-)+",
        r"\.{2,}|[?!]+",
        r"\S",
    ]
)
_TOKEN = re.compile(_UNITOK_STYLE)
_TOKEN_OR_LINE_END = re.compile(rf"{_UNITOK_STYLE}|\n")

TOKENISERS: dict[str, Callable[[str], list[str]]] = {
    "whitespace": str.split,
    "unitok": _TOKEN.findall,
}


def tokenise(text: str, tokeniser: str = "unitok") -> list[str]:
    """Split a text into lower-cased tokens.

    >>> tokenise("Ostra's U.K. sales won't top $2.5bn")
    ['ostra', "'s", 'u.k.', 'sales', 'wo', "n't", 'top', '$', '2.5', 'bn']
    """
    if tokeniser not in TOKENISERS:
        raise InputError(f"Unknown tokeniser {tokeniser!r}. Choose from: {', '.join(TOKENISERS)}.")
    return TOKENISERS[tokeniser](_fold(text))


def tokenise_lines(text: str) -> str:
    r"""Put one space between the Unitok-style tokens of many lines at once.

    >>> tokenise_lines("Sales: up\nCosts, too\n")
    'sales : up\ncosts , too\n'
    """
    spaced = " ".join(_TOKEN_OR_LINE_END.findall(_fold(text)))
    return spaced.replace(" \n", "\n").replace("\n ", "\n")


def _fold(text: str) -> str:
    """Remove the differences that come only from the keyboard or the word processor."""
    text = unicodedata.normalize("NFC", text).lower()
    for curly, straight in zip("\u2018\u2019\u201c\u201d", "''\"\"", strict=True):
        text = text.replace(curly, straight)
    return text
