"""The ticker parser."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from tickertone.companies.exchanges import (
    EXCHANGE_BY_BLOOMBERG_CODE,
    EXCHANGE_BY_NAME,
    EXCHANGE_BY_SUFFIX,
    US_EXCHANGE,
)
from tickertone.companies.words import LEGAL_FORMS

EXCHANGE_PREFIX = r"[A-Za-z]{2,12}(?: ?(?:American|Arca|MKT|V))? ?: ?"
TICKER_SHAPE = re.compile(
    rf"(?:{EXCHANGE_PREFIX}|\$)?[A-Z\d][A-Z\d&]{{0,11}}(?:[./-][A-Z]{{1,3}})?(?:\.[A-Z]{{1,4}})?"
    r"(?: (?P<code>[A-Z]{2})(?P<equity> (?i:equity))?)?"
)
# Share classes, units, warrants, rights and preferred series, which are not exchange suffixes.
DOTTED_CLASS = re.compile(r".+\.(?:[A-ERUWX]|UN|WS|WT|RT|PR\.?[A-Z])")
SYMBOL_AND_CLASS = re.compile(r"(.+?)[./ ^-]((?:PR\.?)?[A-Z]{1,3})")
REUTERS_CLASS = re.compile(r"(?<=[A-Z]{2})(?=[a-c](?:\.[A-Z]+)?$)")  # BRKb.N
PREFIXED_CODE = re.compile(r"(SH|SZ|HK)\.?(\d{5,6})")  # sh600519
CELL_SEPARATOR = re.compile(r"\s*[,;|]\s*|\s+(?=\$)")


class Ticker(NamedTuple):
    symbol: str  # uppercase; a numeric code has no leading zeros
    share_class: str = ""
    exchange: str = ""  # the exchange_calendars name; empty if exchange_code is empty or unknown
    exchange_code: str = ""  # the suffix or prefix as written, in uppercase

    @property
    def local_key(self) -> str:
        """The identity of the security within its exchange."""
        return f"{self.symbol}-{self.share_class}" if self.share_class else self.symbol

    @property
    def key(self) -> str:
        """The identity of the listing. A bare ticker and its US form have the same key."""
        exchange = self.exchange or self.exchange_code
        return self.local_key if exchange in ("", US_EXCHANGE) else f"{self.local_key}.{exchange}"


@lru_cache(maxsize=2**16)
def parse_ticker(text: str) -> Ticker:
    """Split `text` into its parts. Text that is no ticker becomes the symbol, in uppercase.

    >>> parse_ticker("volv-b.st")
    Ticker(symbol='VOLV', share_class='B', exchange='XSTO', exchange_code='ST')
    >>> [parse_ticker(x).key for x in ("NYSE: BRK/B", "$T", "0700.HK", "VOD LN Equity")]
    ['BRK-B', 'T', '700.XHKG', 'VOD.XLON']
    """
    text = REUTERS_CLASS.sub("-", " ".join(unicodedata.normalize("NFKC", text).split())).upper()
    symbol, exchange, code = _split_exchange(text.removeprefix("$").removesuffix(" EQUITY"))
    symbol, share_class = symbol.rstrip("./").removesuffix("-EQ"), ""  # BP. and SBIN-EQ
    if parts := SYMBOL_AND_CLASS.fullmatch(symbol):
        symbol, share_class = parts[1], re.sub(r"^PR\.?(?=[A-Z])", "P", parts[2])
    if symbol.isdecimal():
        symbol = symbol.lstrip("0") or "0"
    return Ticker(symbol, share_class, exchange, code)


def _split_exchange(text: str) -> tuple[str, str, str]:
    """Return the local ticker, the exchange and the exchange code of uppercase `text`."""
    if ":" in text:
        left, right = (part.strip() for part in text.split(":", 1))
        if exchange := EXCHANGE_BY_NAME.get(re.sub("[ -]", "", left)):
            return right, exchange, left
        if exchange := EXCHANGE_BY_NAME.get(right) or EXCHANGE_BY_BLOOMBERG_CODE.get(right):
            return left, exchange, right
        return right, "", left
    if prefixed := PREFIXED_CODE.fullmatch(text):
        return prefixed[2], EXCHANGE_BY_NAME[prefixed[1]], prefixed[1]
    local, _, code = text.rpartition(" ")
    if local and code in EXCHANGE_BY_BLOOMBERG_CODE:
        return local, EXCHANGE_BY_BLOOMBERG_CODE[code], code
    local, _, code = text.rpartition(".")
    if local and code.isalpha() and not DOTTED_CLASS.fullmatch(text):
        return local, EXCHANGE_BY_SUFFIX.get(code, ""), code
    return text, "", ""


def looks_like_ticker(text: str) -> bool:
    """
    >>> [looks_like_ticker(x) for x in ("BRK.B", "NYSE: T", "VOD LN", "SAP SE", "BP PLC", "Next")]
    [True, True, True, False, False, False]
    """
    if not (shape := TICKER_SHAPE.fullmatch(text)):
        return False
    if not (code := shape["code"]) or shape["equity"]:
        return True
    is_word = code in ("IN", "IS", "IT", "NO") or code.lower() in LEGAL_FORMS
    return code in EXCHANGE_BY_BLOOMBERG_CODE and not is_word


def split_tickers(cell: str) -> list[str]:
    """Return the distinct tickers that `cell` lists, or `[cell]` if it is not a list of tickers.

    >>> [split_tickers(x) for x in ("OST, BRW", "['OST', 'BRW']", "$OST $BRW", "OSTRA, INC.")]
    [['OST', 'BRW'], ['OST', 'BRW'], ['$OST', '$BRW'], ['OSTRA, INC.']]
    """
    parts = [part.strip("'\" ") for part in CELL_SEPARATOR.split(cell.strip("[]{} "))]
    tickers = list(dict.fromkeys(filter(None, parts)))
    if not tickers or not all(map(looks_like_ticker, tickers)):
        return [cell]
    last = tickers[-1].lower()
    is_name = len(last) > 2 and last in LEGAL_FORMS  # OSTRA, INC is a name; OST, SE is a list
    return [cell] if is_name else tickers


def is_abbreviation(letters: str, source: str) -> bool:
    """Return whether `letters` is a subsequence of `source` that starts at its first letter."""
    remaining = iter(source)
    return letters[:1] == source[:1] and all(letter in remaining for letter in letters)
