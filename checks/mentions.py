"""Precision and recall of watchlists: `python -m checks.mentions DATA`.

DATA holds sentfin/, markets/ and companies/. The label files are model-labelled, and refer to
markets/news.csv by row number. market_mentions.csv has the S&P 500 companies that 300
even-numbered rows name. sec_mentions.csv has the companies of the SEC's list that the 300 rows of
`draw_sec_rows` name. No rule was tuned on these rows, or on SEntFiN's even-numbered headlines.
"""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.stats import binomtest

import tickertone
from tickertone.data.watchlists import read_watchlist
from tickertone.prediction.watching import Watchlist
from tickertone.text.repeats import plain_key

SP500_LABELS = Path(__file__).with_name("market_mentions.csv")
SEC_LABELS = Path(__file__).with_name("sec_mentions.csv")
SAMPLE_SIZE, SEED = 300, 0
Pairs = set[tuple[int, str]]  # a headline's index, and a ticker


class Comparison(NamedTuple):
    headlines: list[str]
    expected: Pairs
    found: Pairs


def read_market_headlines(data: Path) -> pd.Series:
    """Return the market headlines, indexed by row number from 1."""
    headlines = tickertone.read(data / "markets/news.csv")["headline"]
    return headlines.set_axis(range(1, len(headlines) + 1))


def draw_sec_rows(data: Path) -> list[int]:
    """Draw even-numbered rows whose headlines no tuning row and no other labelled row has."""
    headlines = read_market_headlines(data)
    used = {*headlines.iloc[::2], *headlines[pd.read_csv(SP500_LABELS)["row"]]}
    pool = headlines[~headlines.isin(used)].drop_duplicates().index
    return sorted(np.random.default_rng(SEED).choice(pool, SAMPLE_SIZE, replace=False).tolist())


def compare_market_news(data: Path, watchlist_name: str, labels_path: Path) -> Comparison:
    labels = pd.read_csv(labels_path, keep_default_na=False)
    headlines = read_market_headlines(data)[labels["row"]].tolist()
    companies = read_watchlist(data / "companies" / watchlist_name)
    # A label may be any listing of its issuer.
    main_tickers = {alias: company.ticker for company in companies for alias in company.aliases}
    expected = {
        (index, main_tickers.get(ticker, ticker))
        for index, cell in enumerate(labels["tickers"])
        for ticker in cell.split()
    }
    found = set(Watchlist(companies).rows(headlines)["ticker"].items())
    return Comparison(headlines, expected, found)


def compare_sentfin(data: Path, half: int, companies_only: bool) -> Comparison:
    """The list covers an entity that is one of its aliases, but for case and punctuation.

    A match within any other labelled entity cannot be judged, and is left out. The list also has
    sectors, indexes and commodities. A company is an entry with Ltd, Limited or Bank in an alias.
    """
    path = data / "sentfin/entity_list_comprehensive.csv"
    owners: dict[str, list[str]] = {}
    included = set()
    for company in read_watchlist(path):
        for alias in company.aliases:
            owners.setdefault(plain_key(alias), []).append(company.ticker)
        if not companies_only or re.search(r"(?i:ltd|limited)|\w Bank\b", str(company.aliases)):
            included.add(company.ticker)
    entities = tickertone.read(data / "sentfin/SEntFiN.csv").groupby("headline", sort=False)
    named = entities["company"].agg(lambda names: list(map(plain_key, names)))[half::2]
    expected = {
        (index, owners[x][0]) for index, keys in enumerate(named) for x in keys if x in owners
    }
    found = set()
    for index, row in find_companies(path, list(named.index)).iterrows():
        keys, written = named.iloc[index], plain_key(row["mention"])
        same = [owners[key][0] for key in keys if row["ticker"] in owners.get(key, ())]
        if same or not any(written in key and key not in owners for key in keys):
            found.add((index, [*same, row["ticker"]][0]))
    expected, found = ({x for x in pairs if x[1] in included} for pairs in (expected, found))
    return Comparison(list(named.index), expected, found)


def find_companies(watchlist_path: Path, headlines: list[str]) -> pd.DataFrame:
    return Watchlist(read_watchlist(watchlist_path)).rows(headlines)


def format_comparison(name: str, comparison: Comparison) -> str:
    headlines, expected, found = comparison
    correct_count = len(expected & found)
    return (
        f"{name}: {len(headlines):,} headlines, {len(expected):,} labelled, {len(found):,} found. "
        f"Precision {format_proportion(correct_count, len(found))}, "
        f"recall {format_proportion(correct_count, len(expected))}"
    )


def format_proportion(count: int, total: int) -> str:
    """Return the proportion with its 95% Wilson interval."""
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:.3f} ({low:.3f} to {high:.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for half, name in enumerate(["odd headlines, tuned on", "even headlines"]):
        for scope, companies_only in (("all entities", False), ("companies", True)):
            comparison = compare_sentfin(data, half, companies_only)
            print(format_comparison(f"SEntFiN, {name}, {scope}", comparison))
    for name, watchlist_name, labels_path in (
        ("S&P 500", "sp500.csv", SP500_LABELS),
        ("the SEC's list", "sec_tickers.csv", SEC_LABELS),
    ):
        comparison = compare_market_news(data, watchlist_name, labels_path)
        print(format_comparison(f"Market news, {name}", comparison))


if __name__ == "__main__":
    main()
