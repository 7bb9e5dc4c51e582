"""Merging the listings of one issuer, such as its share classes, into one company."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from tickertone.companies.companies import Company
from tickertone.companies.exchanges import US_EXCHANGE
from tickertone.companies.names import normalise_name, split_name, strip_listing_details
from tickertone.companies.tickers import is_abbreviation, parse_ticker
from tickertone.text.folding import fold

SHARE_CLASS = re.compile(r"(?i)\b(?:class|cl|series) ([a-z])\b")
OTC_FOREIGN_SYMBOL = re.compile("[A-Z]{4}[FY]")
ROOT_LENGTH = 4  # a fifth letter of a US symbol is a share class or a security type


class Listing(NamedTuple):
    company: Company
    issuer_id: str = ""  # such as a CIK or an LEI


def merge_listings(listings: Iterable[Listing]) -> list[Company]:
    """Return one company for each issuer, in order of first occurrence.

    >>> merged = merge_listings(Listing(Company("Ostra", x)) for x in ("OSTB", "OST", "OSRA"))
    >>> [(company.ticker, company.aliases) for company in merged]
    [('OST', ('OSTB',)), ('OSRA', ())]
    """
    issuers: list[list[Listing]] = []
    issuers_by_name: dict[str, list[list[Listing]]] = defaultdict(list)
    for listing in dict.fromkeys(listings):
        namesakes = issuers_by_name[normalise_name(listing.company.name)]
        for issuer in namesakes:
            if any(_is_same_issuer(listing, other) for other in issuer):
                issuer.append(listing)
                break
        else:
            issuers.append([listing])
            namesakes.append(issuers[-1])
    return [_merge_issuer([listing.company for listing in issuer]) for issuer in issuers]


def _is_same_issuer(first: Listing, second: Listing) -> bool:
    """Decide for two listings with one normalised name, which alone proves nothing."""
    if first.issuer_id and second.issuer_id:
        return first.issuer_id.lstrip("0") == second.issuer_id.lstrip("0")
    names = [first.company.name, second.company.name]
    tickers = [parse_ticker(first.company.ticker), parse_ticker(second.company.ticker)]
    short, long = sorted((ticker.symbol for ticker in tickers), key=len)
    if short and tickers[0].key == tickers[1].key:
        return True
    short_name, long_name = sorted(map(_get_legal_name_key, names), key=len)
    if not long_name.startswith(short_name):  # Ostra & Co. and Ostra KGaA
        return False
    classes = {found[1].upper() for found in map(SHARE_CLASS.search, names) if found}
    has_same_root = len(long) > ROOT_LENGTH and short[:ROOT_LENGTH] == long[:ROOT_LENGTH]
    exchanges = {ticker.exchange or US_EXCHANGE for ticker in tickers}
    is_cross_listing = short_name == long_name and len(exchanges) > 1
    return long.startswith(short) or has_same_root or len(classes) > 1 or is_cross_listing


def _get_legal_name_key(name: str) -> str:
    return fold("".join(split_name(strip_listing_details(name))))


def _merge_issuer(listings: list[Company]) -> Company:
    """Use the ticker that is most likely the common stock. The others become aliases."""
    if len(listings) == 1:
        return listings[0]
    symbols = {parse_ticker(listing.ticker).symbol for listing in listings} - {""}
    name_key = normalise_name(listings[0].name)

    def rank_listing(listing: Company) -> tuple[bool, ...]:
        symbol, share_class, *_ = parse_ticker(listing.ticker)
        return (
            bool(symbol),
            len(share_class) < 2,  # not a preferred share, a unit or a warrant
            not OTC_FOREIGN_SYMBOL.fullmatch(symbol),
            len(symbol) <= ROOT_LENGTH or not symbol.endswith("F"),  # an ADR trades more
            is_abbreviation(fold(symbol[:ROOT_LENGTH]), name_key),
            bool(SHARE_CLASS.search(listing.name))
            or not any(symbol[:length] in symbols for length in range(len(symbol))),
        )

    main = max(listings, key=rank_listing)
    others = dict.fromkeys(x for listing in listings for x in (listing.ticker, *listing.aliases))
    aliases = tuple(other for other in others if other not in ("", main.ticker))
    return Company(strip_listing_details(main.name), main.ticker, aliases)
