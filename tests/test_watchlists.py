"""From a feed and a list of companies to a scored row for each that is named."""

import io
import json
import logging

import pandas as pd
import pytest

import tickertone
from checks.mentions import (
    SEC_LABELS,
    SP500_LABELS,
    compare_market_news,
    compare_sentfin,
    draw_sec_rows,
)
from tests.paths import CASES
from tickertone.cli import main
from tickertone.commands import predict as predict_command
from tickertone.companies.companies import Company
from tickertone.data.watchlists import read_watchlist
from tickertone.errors import InputError
from tickertone.prediction.watching import Watchlist

LISTED = [
    Company("Ostra PLC", "OST", ("Zephyra",)),
    Company("Brill Water Inc.", "BRW"),
    Company("Varnok Motors", "VRM"),
    Company("Varnok Steel", "VRS"),
    Company("Target Corp", "TGT"),
    Company("Gap Inc", "GAP"),
    Company("Next plc", "NXT"),
    Company("Visa Inc.", "V"),
    Company("Best Buy", "BBY"),
    Company("Nasdaq, Inc.", "NDAQ"),
    Company("Allwright Corp", "ALL"),
]
FEED = ["Ostra wins order from struggling Brill Water", "Germany coach praises team", "$OST slumps"]


@pytest.fixture
def predict(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        main(["predict", *map(str, arguments)])
        return pd.read_csv(io.StringIO(capsys.readouterr().out), keep_default_na=False)

    pd.DataFrame({"title": FEED, "source": list("abc")}).to_csv("feed.csv", index=False)
    (tmp_path / "list.csv").write_text("name,ticker\nOstra PLC,OST\nBrill Water Inc.,BRW\n")
    return run


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Ostra sues Brill, and Ostra gains", "OST BRW"),
        ("Zephyra app gains users", "OST"),
        ("Varnok lifts output", ""),
        ("Varnok Steel outruns Varnok Motors", "VRS VRM"),
        ("Target cuts its forecast", "TGT"),
        ("Shoppers return to Target and Gap", "TGT GAP"),
        ("Why Target Stock Is Sinking Today", "TGT"),
        ("Ostra, Visa Sign A Deal", "OST V"),
        ("Next (NXT) Is A Buy", "NXT"),
        ("Best Buy Raises Its Outlook", "BBY"),
        ("Broker Raises Price Target On Ostra", "OST"),
        ("Target price raised for miners", ""),
        ("What Comes Next For The Wealth Gap", ""),
        ("Next Earnings Season Will Test Banks", ""),
        ("Gap widens between rich and poor", ""),
        ("Visa rules tighten for students", ""),
        ("US Tightens Student Visa Rules", ""),
        ("Is Ostra The Best Buy Right Now?", "OST"),
        ("Nasdaq falls as Ostra (NASDAQ:OST) slips", "OST"),
        ("MARKETS CLOSE AT ALL TIME HIGH", ""),
        ("A V Shaped Recovery", ""),
    ],
)
def test_which_companies_a_headline_names(headline, expected):
    assert Watchlist(LISTED).rows([headline])["ticker"].tolist() == expected.split()


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.csv", "Symbol;Security;Sector\nOST;Ostra PLC;Food\n", [("Ostra PLC", "OST", ())]),
        ("a.csv", 'name,aliases\nOstra,"Zephyra, OG"\n', [("Ostra", "", ("Zephyra", "OG"))]),
        ("a.csv", "name,aliases\nOstra,Zephyra; OG\n", [("Ostra", "", ("Zephyra", "OG"))]),
        ("a.csv", "My list\n\nname,ticker\nOstra,OST\n", [("Ostra", "OST", ())]),
        ("a.csv", "ticker\nNA\nOST\n", [("NA", "NA", ()), ("OST", "OST", ())]),
        ("a.csv", "OST\nBRW\n", [("OST", "OST", ()), ("BRW", "BRW", ())]),
        ("a.csv", "Ostra,OST\nBrill,BRW\n", [("Ostra", "OST", ()), ("Brill", "BRW", ())]),
        ("a.txt", "Ostra, Inc.\nTarget\n", [("Ostra, Inc.", "", ()), ("Target", "", ())]),
        ("a.txt", "Ticker\nOST\n", [("OST", "OST", ())]),
        ("a.csv", "name,ticker\nOstra,\n,BRW\n", [("Ostra", "", ()), ("BRW", "BRW", ())]),
        ("a.csv", "name,ticker\nOstra,OST\nOstra,OST-PA\n", [("Ostra", "OST", ("OST-PA",))]),
        ("a.json", '[{"name": "Ostra", "aliases": ["O, Z"]}]', [("Ostra", "", ("O, Z",))]),
        ("a.csv", 'name,ticker\nOstra,"OST, OSTB"\n', [("Ostra", "OST", ("OSTB",))]),
        ("a.json", '[{"name": "Ostra", "tickers": ["OST"]}]', [("Ostra", "OST", ())]),
        ("a.csv", "name,ticker\nOstra,N/A\nBrill,-\n", [("Ostra", "", ()), ("Brill", "", ())]),
        ("a.csv", "name,ticker\nOstra,OST\nname,ticker\nTotal,\n", [("Ostra", "OST", ())]),
        ("a.txt", "# Oil\nTotal\nSource: my broker\n", [("Total", "", ())]),
        ("a.txt", "Symbol|Name\nOST|Ostra\nFile Time: 0304|\n", [("Ostra", "OST", ())]),
        (
            "a.csv",
            "name\n<b>Ostra</b>\n\x1b[32mBrill\x1b[0m\n",
            [("Ostra", "", ()), ("Brill", "", ())],
        ),
        ("a.csv", "cik,ticker,name\n1,ZZB,Ostra\n1,OST,Ostra\n", [("Ostra", "OST", ("ZZB",))]),
        ("a.json", '["Ostra", "Brill"]', None),
        ("a.csv", "firm,sector,weight\nOstra,Food,2\n", None),
    ],
)
def test_lists_as_people_keep_them(tmp_path, name, text, expected):
    (file := tmp_path / name).write_text(text)
    if expected:
        assert read_watchlist(file) == expected
    else:
        with pytest.raises(InputError, match=name):
            read_watchlist(file)


def test_the_user_can_name_the_columns(tmp_path):
    (file := tmp_path / "a.csv").write_text("firm,sector,id\nOstra,Food,OST\n")
    assert read_watchlist(file, {"name": "firm", "ticker": "id"}) == [("Ostra", "OST", ())]
    with pytest.raises(InputError, match="--watchlist-column name=NAME"):
        read_watchlist(file)


@pytest.mark.parametrize(
    ("feed", "watchlist", "expected"),
    [
        ("feed.csv", "list_pipes.txt", "HLVN TSLY QRVK HLVN"),
        ("feed_initials.csv", "list_initials.csv", "UBVLIFE"),
        ("feed_joined.csv", "list_joined.csv", "VLCR"),
        ("feed_plain_words.csv", "list_plain_words.csv", ""),
        ("same_name_feed.csv", "same_name_list.csv", "OST BRW FBNC FBNC FBP MKKGY NA"),
    ],
)
def test_published_list_layouts(predict, feed, watchlist, expected):
    directory = CASES / "watchlists"
    scored = predict(directory / feed, "--watchlist", directory / watchlist)
    assert scored["ticker"].tolist() == expected.split()


def test_a_row_for_each_company_named_scored_as_if_it_were_given(predict, caplog):
    caplog.set_level(logging.INFO)
    scored = predict("feed.csv", "--watchlist", "list.csv")
    assert scored.drop(columns="prediction").values.tolist() == [
        [FEED[0], "a", "Ostra PLC", "OST", "Ostra"],
        [FEED[0], "a", "Brill Water Inc.", "BRW", "Brill Water"],
        [FEED[2], "c", "Ostra PLC", "OST", "OST"],
    ]
    expected = tickertone.load().predict(scored[["title", "company", "ticker"]])
    assert scored["prediction"].tolist() == pytest.approx(expected, abs=2e-6)
    assert "1 of 3 headlines named none" in caplog.text


def test_workers_find_the_same_rows_and_the_feed_keeps_its_own_columns(predict, monkeypatch):
    monkeypatch.setattr(predict_command, "BYTES_WORTH_A_WORKER", 1000)
    titles = [FEED[1]] * 10_000 + FEED * 4_000  # a whole chunk names nobody
    pd.DataFrame({"title": titles, "ticker": "VENDOR"}).to_csv("feed.csv", index=False)
    scored = predict("feed.csv", "--watchlist", "list.csv")
    assert scored["new_ticker"].tolist() == ["OST", "BRW", "OST"] * 4_000
    assert set(scored["ticker"]) == {"VENDOR"}


def test_mentioned_tells_whether_a_given_company_is_named_by_name_or_ticker(predict):
    rows = {
        "title": [*FEED, FEED[0]],
        "company": ["Ostra"] * 3 + [""],
        "symbol": ["OST"] * 3 + [""],
    }
    pd.DataFrame(rows).to_csv("given.csv", index=False)
    assert predict("given.csv")["mentioned"].tolist() == ["True", "False", "True", ""]
    assert predict("feed.csv", "--company", "Brill")["mentioned"].tolist() == [True, False, False]
    assert "mentioned" not in predict("feed.csv")


def test_the_output_goes_straight_into_signal(predict, capsys):
    times = ["2025-03-03T15:00Z", "2025-03-03T16:00Z", "2025-03-03T22:00Z"]
    pd.DataFrame({"date": times, "title": FEED, "ticker": "VENDOR"}).to_csv("feed.csv", index=False)
    main(["predict", "feed.csv", "--watchlist", "list.csv", "-o", "scored.csv"])
    main(["signal", "scored.csv", "-o", "out", "--json"])
    assert json.loads(capsys.readouterr().out)["companies"] == 2
    days = pd.read_csv("out/daily.csv")[["ticker", "trading_day"]].values.tolist()
    assert sorted(days) == [["BRW", "2025-03-03"], ["OST", "2025-03-03"], ["OST", "2025-03-04"]]


def test_the_list_is_never_overwritten(predict):
    with pytest.raises(SystemExit, match="overwrite"):
        predict("feed.csv", "--watchlist", "list.csv", "-o", "list.csv")


def test_real_lists_on_real_news(mirror):
    for _, expected, found in (
        compare_market_news(mirror, "sp500.csv", SP500_LABELS),
        compare_market_news(mirror, "sec_tickers.csv", SEC_LABELS),
        compare_sentfin(mirror, 1, companies_only=True),
    ):
        assert len(expected & found) / len(found) >= 0.97
        assert len(expected & found) / len(expected) > 0.85
    assert pd.read_csv(SEC_LABELS)["row"].tolist() == draw_sec_rows(mirror)
    listed = Watchlist(read_watchlist(mirror / "companies/sec_tickers.csv"))
    rows = listed.rows(["JPMorgan Lifts Price Target On Visa Inc. As The Next Big Thing"])
    assert rows["ticker"].tolist() == ["JPM", "V"]
    assert listed.rows(["$FBP and $INDB gain"])["ticker"].tolist() == ["FBP", "INDB"]


@pytest.mark.parametrize("watchlist_name", ["sp500.csv", "sec_tickers.csv"])
def test_short_names_in_real_news_go_to_their_owner(mirror, watchlist_name):
    headlines = tickertone.read(mirror / "markets/news.csv")["headline"].tolist()
    rows = Watchlist(read_watchlist(mirror / "companies" / watchlist_name)).rows(headlines)
    assert set(rows["ticker"][rows["mention"] == "J&J"]) == {"JNJ"}
    assert not rows["headline"][rows["ticker"].isin(["FIS", "HIG"])].str.contains("Fund|ETF").any()
