"""The listing that each row of the news is about, and its series in the prices."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress

import pandas as pd

from tickertone.companies.exchanges import US_EXCHANGE
from tickertone.companies.names import normalise_name
from tickertone.companies.tickers import looks_like_ticker, parse_ticker
from tickertone.errors import InputError
from tickertone.markets.indexes import EXCHANGE_BY_INDEX
from tickertone.markets.notes import Notes, format_list
from tickertone.markets.settings import Settings


def get_listing_key(ticker: str, default_exchange: str) -> str:
    """
    >>> [get_listing_key(x, "XLON") for x in ("vod", "LON:VOD", "VOD.O", "BRK.B")]
    ['VOD.XLON', 'VOD.XLON', 'VOD.XNYS', 'BRK-B.XLON']
    """
    parsed = parse_ticker(ticker)
    return f"{parsed.local_key}.{parsed.exchange or parsed.exchange_code or default_exchange}"


def resolve_companies(rows: pd.DataFrame, default_exchange: str) -> tuple[pd.Series, pd.DataFrame]:
    """Return each row's company index, and the `company`, `ticker` and `listing` of each index.

    `listing` is the ticker, or else a company cell that is a ticker with an exchange code.
    """
    spellings = rows[["company", "ticker"]].drop_duplicates()
    spellings["listing"] = spellings["ticker"].where(
        spellings["ticker"] != "", _select_coded_tickers(spellings["company"])
    )
    listed = spellings[spellings["listing"] != ""]
    listing_keys = (
        listed["listing"].map(lambda x: get_listing_key(x, default_exchange)).astype("str")
    )
    local_keys = [parse_ticker(listing).local_key for listing in listed["listing"]]
    is_default = listing_keys.str.endswith(f".{default_exchange}").to_numpy()
    has_name = listed["company"] != listed["listing"]
    key_by_name = _index_unique(
        map(normalise_name, compress(local_keys, is_default)), listing_keys[is_default]
    ) | _index_unique(map(normalise_name, listed["company"][has_name]), listing_keys[has_name])
    # A row without a ticker takes that of the other rows of its name, if they have only one.
    names = spellings["company"].map(normalise_name)
    keys = listing_keys.reindex(names.index)
    keys = keys.fillna(names.map(lambda name: key_by_name.get(name, name)))
    companies = spellings.mask(spellings == "").groupby(keys).first()
    companies["company"] = companies["company"].fillna(companies["ticker"])
    companies = companies.fillna("").sort_values("company", key=lambda x: x.str.casefold())
    spelling_indexes = rows.groupby(["company", "ticker"], sort=False).ngroup()
    indexes = pd.Series(companies.index.get_indexer(keys)[spelling_indexes], rows.index)
    return indexes, companies.reset_index(drop=True)


def check_exchange_codes(companies: pd.DataFrame, settings: Settings, notes: Notes) -> None:
    """Refuse a ticker with an unknown suffix or prefix, unless an option names the exchange."""
    parsed = {listing: parse_ticker(listing) for listing in companies["listing"]}
    unknown = [listing for listing, x in parsed.items() if x.exchange_code and not x.exchange]
    if unknown and not (settings.calendar or settings.zone):
        raise InputError(
            f"The exchange of {format_list(unknown)} is unknown, as the code "
            f"{parsed[unknown[0]].exchange_code!r} names none that has a calendar. Write the "
            "exchange's code in its place, as in XLON:VOD; or give --calendar CODE, or --close "
            "with --zone, which then also applies to bare tickers; or remove those rows."
        )
    if unknown:
        notes.add_message(
            f"{format_list(unknown)}: unknown exchange code, so read as bare tickers are."
        )


def infer_default_exchange(companies: pd.DataFrame, labels: Iterable[str]) -> str:
    """Return the exchange of bare tickers in the prices, where no option names it.

    It is the one exchange that all the news names, unless the prices name that exchange too.
    """
    exchanges = {parse_ticker(listing).exchange for listing in companies["listing"]}
    exchanges_in_prices = {parse_ticker(label).exchange for label in labels}
    if len(exchanges) == 1 and exchanges.isdisjoint({"", *exchanges_in_prices}):
        return exchanges.pop()
    return US_EXCHANGE


class SeriesMatcher:
    """Finds a company among price series, given as the company name of each label."""

    def __init__(self, name_by_label: dict[str, str], default_exchange: str) -> None:
        self.default_exchange = default_exchange
        labels = list(name_by_label)
        self.label_by_key = {get_listing_key(x, default_exchange): x for x in labels}
        self.label_by_local_key = _index_unique((parse_ticker(x).local_key for x in labels), labels)
        self.label_by_name = _index_unique(map(normalise_name, name_by_label.values()), labels)
        self.label_by_own_text = _index_unique(map(normalise_name, labels), labels)

    def find_label(self, company: str, listing: str) -> str | None:
        name, ticker = normalise_name(company), parse_ticker(listing or company)
        by_key = self.label_by_key.get(get_listing_key(listing or company, self.default_exchange))
        if not ticker.exchange_code:  # a bare ticker joins its only listing
            by_key = by_key or self.label_by_local_key.get(ticker.local_key)
        by_own_text = self.label_by_own_text.get(name)
        if listing:
            # Another share class or another listing has the same name, and different prices.
            is_other_listing = by_own_text and (
                parse_ticker(by_own_text).local_key == ticker.local_key
                or get_named_exchange(by_own_text)
            )
            return by_key or (None if is_other_listing else by_own_text)
        if looks_like_ticker(company):
            return by_key or self.label_by_name.get(name) or by_own_text
        return self.label_by_name.get(name) or by_own_text or by_key


def get_listing_exchange(listing: str, default_exchange: str) -> str:
    return get_named_exchange(listing) or parse_ticker(listing).exchange or default_exchange


def get_named_exchange(label: str) -> str:
    """Return the exchange that a ticker names, or "" for a bare ticker or a company name.

    >>> [get_named_exchange(x) for x in ("vod.uk", "VOD LN", "^FTSE", "VOD", "SAP SE")]
    ['XLON', 'XLON', 'XLON', '', '']
    """
    if label.startswith("^"):
        return EXCHANGE_BY_INDEX.get(label.upper(), "")
    is_name = " " in label and ":" not in label and not looks_like_ticker(label)
    return "" if is_name else parse_ticker(label).exchange


def get_display_names(companies: pd.DataFrame) -> pd.Series:
    return companies["ticker"].where(companies["ticker"] != "", companies["company"])


def _select_coded_tickers(names: pd.Series) -> pd.Series:
    """Blank all but the tickers with an exchange code. Among company names, JD.COM is a name."""
    is_ticker_column = names.map(looks_like_ticker).mean() > 0.5

    def is_coded_ticker(name: str) -> bool:
        ticker = parse_ticker(name)
        has_code = ticker.exchange or (is_ticker_column and ticker.exchange_code not in ("", "COM"))
        return bool(has_code) and looks_like_ticker(name)

    return names.where(names.map(is_coded_ticker), "")


def _index_unique(keys: Iterable[str], values: Iterable[str]) -> dict[str, str]:
    """Map each non-empty key to its value, leaving out a key that has several."""
    values_by_key = defaultdict(set)
    for key, value in zip(keys, values, strict=True):
        values_by_key[key].add(value)
    return {key: found.pop() for key, found in values_by_key.items() if key and len(found) == 1}
