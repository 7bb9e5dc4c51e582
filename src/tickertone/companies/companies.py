"""A company as watchlists and labelled rows give it: a name, a ticker and any aliases."""

import html
import re
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from tickertone.companies.names import BRACKETED, is_ticker_note, strip_listing_details
from tickertone.companies.tickers import Ticker, looks_like_ticker, parse_ticker
from tickertone.companies.words import NAME_SEPARATOR, NO_NAME, PUBLIC_NAMES
from tickertone.text.folding import fold

MIN_NAME_LENGTH = 3
MIN_COMMON_WORD_NAME_LENGTH = 5  # TARGET may be a name; NET and COST are only tickers


class Company(NamedTuple):
    name: str  # or its ticker, where that is all that is known
    ticker: str = ""
    aliases: tuple[str, ...] = ()


def get_names_and_tickers(company: Company) -> tuple[list[str], list[Ticker]]:
    """Sort the name, ticker and aliases of `company` into names and tickers. Some are both.

    >>> names, tickers = get_names_and_tickers(Company("Ostra Inc. (NYSE: OST)", "", ("OSTB",)))
    >>> names, [ticker.symbol for ticker in tickers]
    (['Ostra Inc.', 'OSTB'], ['OST', 'OSTB'])
    """
    names, tickers = [], [parse_ticker(company.ticker)]
    for text in filter(None, map(str.strip, map(html.unescape, [company.name, *company.aliases]))):
        if looks_like_ticker(text) or text == company.ticker:
            tickers.append(ticker := parse_ticker(text))
            if _is_also_name(text, ticker.symbol, company):
                names.append(ticker.symbol)
        else:
            tickers += [parse_ticker(x) for x in BRACKETED.findall(text) if is_ticker_note(x)]
            names.append(strip_listing_details(text))
    return names, [ticker for ticker in dict.fromkeys(tickers) if ticker.symbol]


def _is_also_name(text: str, symbol: str, company: Company) -> bool:
    if company.ticker and text == company.name != company.ticker:
        return True
    if text in company.aliases and fold(text) in PUBLIC_NAMES:
        return True
    if symbol[:1].isdecimal() and not symbol.isdecimal():  # 3M
        return True
    min_length = MIN_COMMON_WORD_NAME_LENGTH if fold(symbol) in NO_NAME else MIN_NAME_LENGTH
    return symbol.isalpha() and len(symbol) >= min_length


def parse_companies(rows: Any) -> list[Company]:
    """Return the company of each row, from `company` and the optional `ticker` and `aliases`."""
    cells = [
        rows[x].tolist() if x in rows else repeat("") for x in ("company", "ticker", "aliases")
    ]
    return list(map(parse_company, *cells, strict=False))


@lru_cache(maxsize=2**14)
def parse_company(name: str, ticker: str = "", aliases: str = "") -> Company:
    """Split `aliases` at bars and semicolons, or at commas if it has neither.

    >>> parse_company("", "OST", "Ostra, Inc., Ostra Go")
    Company(name='OST', ticker='OST', aliases=('Ostra, Inc.', 'Ostra Go'))
    """
    parts = re.split("[|;]" if re.search("[|;]", aliases) else NAME_SEPARATOR, aliases)
    stripped = (part.strip(" '\"[]") for part in parts)
    return Company(name or ticker, ticker, tuple(filter(None, stripped)))
