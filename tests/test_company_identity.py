"""The company-name normaliser and the ticker parser."""

import exchange_calendars
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickertone.companies.exchanges import CODES_BY_EXCHANGE
from tickertone.companies.names import normalise_name
from tickertone.companies.tickers import parse_ticker, split_tickers


@pytest.mark.parametrize(
    "spellings",
    [
        ("Brill", "Brill AG", "BRILL N.V.", "The Brill Co., Inc.", "Brill S.p.A.", "Brill A/S"),
        ("Brill", "Brill Holdings PLC", "Brill Corp /DE/", "Brill (The)", "Brill AB (publ)"),
        ("Brill", "Brill, Inc. - Class A Common Stock", "Brill Inc. (NYSE: BRL)", "Bríll Oyj"),
        ("Hale & Finch", "Hale and Finch Ltd", "Hale &amp; Finch & Co.", "HALE&FINCH"),
        ("McQuarry's", "Mcquarrys Corp", "McQuarry\u2019s Pty Ltd"),
        ("OST", "$ost", "NASDAQ:OST", "OST.L"),
    ],
)
def test_spellings_of_a_name_have_one_key(spellings):
    assert len(set(map(normalise_name, spellings))) == 1


def test_different_names_have_different_keys():
    names = ["Varnok", "Varnok Steel", "Varnok (India) Ltd", "Group", "E.ON", "E", "恒远", "+", ""]
    assert len(set(map(normalise_name, names))) == len(names)


@pytest.mark.parametrize(
    ("expected_key", "spellings"),
    [
        ("BRK-B", ["BRK.B", "$brk-b", "NYSE: BRK/B", "BRK B", "BRKb.N", "brk-b.us"]),
        ("BRK-B", ["BRK/B US Equity", "BRK.B:US", "BRK.B:NYSE"]),
        (
            "OST",
            ["OST", " ost ", "\uff2f\uff33\uff34", "OST.OQ", "NYSE American: OST", "NasdaqGS:OST"],
        ),
        ("VOD.XLON", ["VOD.L", "LON:VOD", "VOD LN", "VOD LN Equity", "VOD:LN", "VOD.XLON"]),
        ("BT-A.XLON", ["BT-A.L", "BT.A.L", "LSE:BT.A"]),
        ("BP.XLON", ["BP.L", "LSE:BP.", "BP/ LN"]),
        ("871.XHKG", ["00871.HK", "0871.HK", "HKG:0871", "871 HK Equity", "HK.00871"]),
        ("600519.XSHG", ["600519.SS", "600519.SH", "sh600519", "SHA:600519"]),
        ("VOLV-B.XSTO", ["VOLV-B.ST", "VOLVb.ST", "STO:VOLV-B"]),
        ("BAJAJ-AUTO.XBOM", ["BAJAJ-AUTO.NS", "NSE:BAJAJ-AUTO-EQ"]),
        ("M&M.XBOM", ["M&M.NS", "M&M.BO"]),
        ("ABR-PD", ["ABR-PD", "ABR.PR.D", "ABR.PRD"]),
        ("X-UN", ["X-UN", "X.UN"]),
    ],
)
def test_spellings_of_a_ticker_have_one_key(expected_key, spellings):
    assert {parse_ticker(text).key for text in spellings} == {expected_key}


@pytest.mark.parametrize("text", ["NA", "LN", "BTC-USD", "^GSPC", ".INX", "EURUSD=X", "X-WT", ""])
def test_a_bare_ticker_has_no_exchange_code(text):
    ticker = parse_ticker(text)
    assert (ticker.key, ticker.exchange, ticker.exchange_code) == (text, "", "")


@pytest.mark.parametrize("text", ["OST.ZZ", "ZZ:OST"])
def test_an_unknown_exchange_code_is_reported(text):
    assert parse_ticker(text) == ("OST", "", "", "ZZ")


def test_every_exchange_has_a_calendar():
    assert set(CODES_BY_EXCHANGE) <= set(exchange_calendars.get_calendar_names())


@given(st.text("AB0b.:$ -/^", max_size=10))
def test_any_text_parses_to_uppercase(text):
    key = parse_ticker(text).key
    assert key == key.upper()


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("OST,BRW", ["OST", "BRW"]),
        ("OST; BRW.L; OST", ["OST", "BRW.L"]),
        ('["NYSE:OST", "BRW"]', ["NYSE:OST", "BRW"]),
        ("['OST']", ["OST"]),
        ("OST|SE", ["OST", "SE"]),
        ("VOD LN", ["VOD LN"]),
        ("Ostra, Inc.", ["Ostra, Inc."]),
        ("OSTRA, INC", ["OSTRA, INC"]),
        ("", [""]),
    ],
)
def test_split_tickers(cell, expected):
    assert split_tickers(cell) == expected
