"""The company-name normaliser."""

import html
import re
from functools import lru_cache

from tickertone.companies.tickers import looks_like_ticker, parse_ticker
from tickertone.companies.words import JOINERS, LEGAL_FORMS, OTHER_NAMES, WORD
from tickertone.text.folding import fold

# What a listing appends to the issuer's name: a share class, a security type, a US state.
LISTING_DETAILS = re.compile(
    r"(?i)(?:[ ,-]+\(?(?:class|cl|series) [a-z]\b|[ ,-]+(?:common|ordinary|capital) (?:stock|share)"
    r"|[ ,-]+(?:american deposit[ao]ry|sponsored adr|ad[rs]\b)| ?[/\\] ?\w{2,3}[/\\]?$| ?- old$"
    r"|(?<=\w) A/S$| \((?:the|publ)\)$).*"
)
BRACKETED = re.compile(r" ?\(([^()]*)\)")
BEFORE_LAST_LETTER = re.compile(r"(?<=\w)[.'\u2019](?=\w\b)")  # N.V., Lowe's
ENDINGS = JOINERS | LEGAL_FORMS
MAX_NAME_WORDS = 12


@lru_cache(maxsize=2**16)
def normalise_name(name: str) -> str:
    """Return a key that is equal for the spellings of one company name, or of one ticker.

    >>> {normalise_name(x) for x in ("Brill", "BRILL AG", "The Brill Co., Inc. (Class A)", "Bríll")}
    {'brill'}
    """
    name = html.unescape(name).strip()
    if looks_like_ticker(name) and (ticker := parse_ticker(name)).exchange:
        name = ticker.local_key
    words = [fold(word) for word in split_name(strip_listing_details(name))]
    core = "".join(word for word in words[: count_core_words(words)] if word != "and")
    return core or fold(name)


def strip_listing_details(name: str) -> str:
    """
    >>> strip_listing_details("Ostra Inc. (NYSE: OST) - Class A Common Stock")
    'Ostra Inc.'
    """
    name = BRACKETED.sub(lambda note: "" if is_ticker_note(note[1]) else note[0], name)
    return LISTING_DETAILS.sub("", name)


def is_ticker_note(text: str) -> bool:
    """Return whether the bracketed `text` in a name is a ticker, unlike `UK` or `USA`."""
    return looks_like_ticker(text) and fold(text) not in OTHER_NAMES


def split_name(name: str) -> list[str]:
    """Return the words of `name`, with `&` as `and`, and without a leading `The`."""
    words = WORD.findall(BEFORE_LAST_LETTER.sub("", name.replace("&", " and ")))[:MAX_NAME_WORDS]
    return words[1:] if len(words) > 1 and fold(words[0]) == "the" else words


def count_core_words(words: list[str]) -> int:
    """Return how many of the folded `words` precede the legal suffixes and the class letter."""
    count = len(words)
    while count > 1:
        is_class_letter = len(words[count - 1]) == 1 and words[count - 2] in LEGAL_FORMS
        if words[count - 1] not in ENDINGS and not is_class_letter:
            break
        count -= 1
    return count
