"""Labelled rows that are about the same company, and test rows that duplicate a training row."""

from collections import defaultdict

import numpy as np
import pandas as pd

from tickertone.companies.companies import Company, parse_companies
from tickertone.companies.matcher import find_mentions
from tickertone.companies.names import normalise_name
from tickertone.companies.tickers import parse_ticker
from tickertone.errors import InputError
from tickertone.text.repeats import get_deduplication_key


def compute_company_keys(rows: pd.DataFrame) -> list[str]:
    """Return a key for each row, equal for rows whose companies share a name or a ticker.

    >>> names, tickers = ["Brill", "Brill PLC", "Brill Bank", "BRL"], ["", "BRL", "BRL", ""]
    >>> set(compute_company_keys(pd.DataFrame({"company": names, "ticker": tickers})))
    {'brill'}
    """
    companies = parse_companies(rows)
    parents: dict[str, str] = {}  # a disjoint-set forest

    def find_root(key: str) -> str:
        while key in parents:
            key = parents[key]
        return key

    for name, ticker, _ in dict.fromkeys(companies):
        if ticker:
            ticker_key = parse_ticker(ticker).key.lower()
            first, second = sorted(map(find_root, (normalise_name(name), ticker_key)))
            if first != second:
                parents[second] = first
    return [find_root(normalise_name(company.name)) for company in companies]


def repeated_rows(train: pd.DataFrame, test: pd.DataFrame) -> np.ndarray:
    """Return whether each test row has the headline and the company of a training row."""
    trained: dict[str, set[Company]] = defaultdict(set)
    for headline, company in zip(train["headline"], parse_companies(train), strict=True):
        trained[get_deduplication_key(headline)].add(company)
    is_repeated = [
        any(_is_same_target(headline, company, x) for x in trained[get_deduplication_key(headline)])
        for headline, company in zip(test["headline"], parse_companies(test), strict=True)
    ]
    return np.array(is_repeated, bool)


def _is_same_target(headline: str, first: Company, second: Company) -> bool:
    """A row without a company may be about any, so it matches all."""
    if not first.name or not second.name:
        return True
    if normalise_name(first.name) == normalise_name(second.name):
        return True
    tickers = {parse_ticker(company.ticker or company.name).key for company in (first, second)}
    spans = find_mentions(headline, first)  # J Sainsbury and Sainsbury's mark the same words
    return len(tickers) == 1 or (bool(spans) and spans == find_mentions(headline, second))


def refuse_if_all_repeated(train: pd.DataFrame, test: pd.DataFrame) -> None:
    if repeated_rows(train, test).all():
        raise InputError(
            f"All {len(test)} test rows repeat the headline and company of a training row, so "
            "none is left to test on. Take them out of the training file, or give no test file, "
            "and a part of the training rows is held out."
        )
