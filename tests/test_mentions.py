import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paths import CASES
from tickertone import mentions
from tickertone.companies.companies import Company
from tickertone.companies.targets import KnownNames, Role, mark, swap_names


@pytest.mark.parametrize(
    ("headline", "company", "expected"),
    [
        ("Ostra's profit falls; OSTRA chief quits", "Ostra PLC", ["Ostra", "OSTRA"]),
        ("Hale and Finch to open stores", "Hale & Finch Group", ["Hale and Finch"]),
        ("H&F sales slip", "Hale & Finch", ["H&F"]),
        ("Fine for NBW over loans", "Northern Bank of Wessex plc", ["NBW"]),
        ("VKL drug fails trial", "VerdanKlineLabs", ["VKL"]),
        ("Norland lifts output", "Norland Copper Mines", ["Norland"]),
        ("MercCart cuts jobs", "Mercantile Cartage", ["MercCart"]),
        ("Buying $KLL on the dip", "Kellan", ["KLL"]),
        ("MarketsBrill up 3%", "Brill Water", ["Brill"]),
        ("Dunmoor Borse in talks", "Dunmoor Börse AG", ["Dunmoor Borse"]),
        ("Tarrington wins order", "Tarington", ["Tarrington"]),
        ("Summit lifts target after trade summit", "Summit", ["Summit"]),
        ("Royal Quay Bank raises rates", "Royal Ember Bank", []),
        ("Ostrava plant closes", "Ostra", []),
        ("Anything", "", []),
    ],
)
def test_mentions(headline, company, expected):
    assert [headline[start:end] for start, end in mentions(headline, company)] == expected


def test_a_company_that_is_not_named_is_put_in_front():
    assert mark("Grocer warns", Company("Ostra"), True) == [
        ("Ostra", Role.TARGET),
        (": ", Role.WORD),
        ("Grocer warns", Role.WORD),
    ]


@given(st.text("AaBbsS &'$é\u0301\uff9e", max_size=20), st.text("AaBbs &\uff9e", max_size=6))
def test_marking_loses_no_text_and_always_has_a_target(headline, company):
    pieces = mark(headline, Company(company), True, KnownNames(["A", "B a"]))
    assert "".join(text for text, _ in pieces) in (headline, f"{company}: {headline}")
    assert Role.TARGET in [role for _, role in pieces]


def test_swapping_renames_the_target_alone():
    headlines, companies = ["Ostra sues Brill", "Kellan wins"] * 20, ["Ostra PLC", "Kellan"] * 20
    targets = list(zip(headlines, map(Company, companies), strict=True))
    swapped = {(x, company.name) for x, company in swap_names(targets, 1, np.random.default_rng(0))}
    assert swapped - set(zip(headlines, companies, strict=True)) == {
        ("Kellan sues Brill", "Kellan"),
        ("Ostra wins", "Ostra"),
    }


@pytest.mark.parametrize("line", (CASES / "mentions.jsonl").read_text().splitlines())
def test_cases(line):
    headline, company, spans = json.loads(line).values()
    assert [headline[start:end] for start, end in mentions(headline, company)] == spans


@pytest.mark.parametrize(
    ("headline", "company", "expected"),
    [
        # Tickers that are words
        ("All eyes on the Fed", "ALL", []),
        ("ALL EYES ON THE FED", "ALL", []),
        ("Why $all is slipping", "ALL", ["all"]),
        ("Now Is The Time To Buy", "NOW", []),
        ("NOW beats forecasts", "NOW", ["NOW"]),
        ("AI spending lifts chip makers", "AI", []),
        ("Artificial intelligence (AI) lifts chips", "AI", []),
        ("Corva (NYSE:AI) wins a deal", "AI", ["AI"]),
        ("A V-shaped recovery for U.S. banks", "V", []),
        ("U.S. banks rally", "S", []),
        ("AT&T slips", "T", []),
        ("Class C shares are listed", "C", []),
        ("Is F stock a buy?", "F", ["F"]),
        ("Orvane (ORV, BRL) and others", "ORV", ["ORV"]),
        # Listings
        ("Brask (BRSM.B) rises", "BRSM-B", ["BRSM.B"]),
        ("Kaido (7203.T) lifts output", "7203.T", ["7203.T"]),
        ("Kaido makes 7203 cars", "7203.T", []),
        ("TLVP gains", "TLVP LN Equity", ["TLVP"]),
        ("Orvane gains", "ORVANE CORP /DE/", ["Orvane"]),
        ("Orvane (ORV) gains", "Orvane Inc. (NYSE: ORV)", ["Orvane", "ORV"]),
        ("Depositary shares of banks slip", "Orvane plc American Depositary Shares", []),
        ("Tolvey Paper gains", "Tolvey Paper Company (The)", ["Tolvey Paper"]),
        ("Tesvo gains", "TESVO", ["Tesvo"]),
        ("4Q wins an order", "4Q", ["4Q"]),
        ("Ostra raises $4M", "4M", []),
        # Spellings
        ("J.P. Varnok and Wal-Brill sign a deal", "JPVarnok Chase & Co", ["J.P. Varnok"]),
        ("Wal-Brill signs a deal", "Walbrill Inc", ["Wal-Brill"]),
        ("McQuarry\u2019s sales rise", "Mcquarrys Corp", ["McQuarry\u2019s"]),
        ("McQuarry&#39;s sales rise", "McQuarry's", ["McQuarry&#39;s"]),
        ("ostra cuts jobs", "Ostra PLC", ["ostra"]),
        ("Sennet Pharma gains", "Sennet Pharmaceutical Industries", ["Sennet Pharma"]),
        ("恒远科技发布财报", "恒远科技", ["恒远科技"]),
        # Sisters, people and publishers
        ("Varnok Teleservices Cuts Jobs", "Varnok Motors", []),
        ("Varnok Power and Varnok Chemicals rise", "Varnok Motors", []),
        ("Jamie Varnok joins the board", "Varnok Motors", []),
        ("Varnok CEO quits", "Varnok Motors", ["Varnok"]),
        ("Texas braces for a storm", "Texas Valves Inc", []),
        ("Three chip stocks to buy | Corvalis", "Corvalis Inc.", []),
        ("Oil may reach $100 - Corvalis", "Corvalis Inc.", ["Corvalis"]),
        ("Three stocks to buy - Seeking Alpha", "Alphabrill Inc.", []),
        # Names that are words
        ("Broker Lifts Price Target On Ostra", "Target Corp", []),
        ("Ostra misses its target", "Target Corp", []),
        ("Target misses its target", "Target Corp", ["Target"]),
        ("Ostra Unveils Next-Gen Chips", "Next plc", []),
    ],
)
def test_kinds_of_mention(headline, company, expected):
    assert [headline[start:end] for start, end in mentions(headline, company)] == expected


def test_a_name_a_ticker_and_aliases_all_count():
    headline = "Ostra (OST) and its Zephyra unit gain"
    assert mentions(headline, "Ostra PLC", "OST", ["Zephyra"]) == [(0, 5), (7, 10), (20, 27)]


@given(st.text(max_size=40), st.text(max_size=20), st.text("AB.$:( ", max_size=5))
def test_mentions_are_in_order_and_never_overlap(headline, company, ticker):
    text = f"{headline} {company} ({ticker})"
    edges = [edge for span in mentions(text, company, ticker) for edge in span]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)
