"""`tickertone signal` never looks ahead, reads prices as saved, and finds only what is there."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from tests.signal_helpers import (
    CLOSES,
    DAYS,
    LONG,
    NEWS,
    SHIFTS,
    TICKERS,
    SignalRunner,
    assert_correlations,
    compute_excess_returns,
    create_rows,
)
from tickertone.markets.correlation import compute_correlation


@pytest.fixture
def run_signal(tmp_path, capsys):
    return SignalRunner(tmp_path, capsys)


def test_a_planted_effect_is_found_and_does_not_leak(run_signal):
    result = run_signal(NEWS, LONG)
    assert_correlations(result, compute_excess_returns(CLOSES))
    assert result["same_day"]["low"] > 0.7
    assert result["next_day"]["low"] < 0 < result["next_day"]["high"]
    assert run_signal(NEWS, LONG)["same_day"] == result["same_day"]


def test_a_report_of_the_move_after_the_close_forecasts_nothing(run_signal):
    result = run_signal(NEWS.assign(Date=NEWS["Date"] + pd.Timedelta("45min")), LONG)
    assert result["previous_day"]["low"] > 0.7
    assert result["same_day"]["low"] < 0 < result["same_day"]["high"]


def test_shuffled_scores_give_nothing_beside_real_ones(run_signal):
    shuffled = np.random.default_rng(1).permutation(NEWS["prediction"]) * 10 + 50
    result = run_signal(
        NEWS.assign(other=shuffled), LONG, "--score", "other", "--score", "prediction"
    )
    assert all(result[name]["low"] < 0 < result[name]["high"] for name in SHIFTS)
    assert_correlations(result["scores"]["prediction"], compute_excess_returns(CLOSES))
    assert result["daily"]["mean_score"].sum() == pytest.approx(shuffled.sum())


def test_the_interval_is_that_of_resampling_whole_days():
    random, days = np.random.default_rng(0), np.repeat(np.arange(60), 10)
    x = random.normal(size=60)[days] + random.normal(0, 0.3, 600)
    y = 0.3 * x + random.normal(size=60)[days]
    drawn = [np.arange(600).reshape(60, 10)[random.integers(60, size=60)] for _ in range(600)]
    plain = [spearmanr(x[index.ravel()], y[index.ravel()]).statistic for index in drawn]
    found = compute_correlation(x, y, days)
    assert [found.low, found.high] == pytest.approx(np.quantile(plain, [0.025, 0.975]), abs=0.04)


@pytest.mark.parametrize(
    ("options", "cases"),
    [
        (
            "",
            {
                "2025-03-07T20:59:59Z": "2025-03-07",
                "2025-03-07T21:00:00Z": "2025-03-10",
                "2025-03-10T19:59:00.5Z": "2025-03-10",
                "2025-03-10T20:30:00Z": "2025-03-11",  # summer time
                "2025-03-11T05:30:00+09:00": "2025-03-11",
                "2025-03-03T19:00:00-05:00": "2025-03-04",
                "2025-07-03T16:59:00Z": "2025-07-03",
                "2025-07-03T17:30:00Z": "2025-07-07",  # an early close, then a holiday
                "2025-03-04": "2025-03-05",
                "2025-03-08": "2025-03-10",
                "2025-03-04T00:00:00Z": "2025-03-05",
                "2025-03-04T05:00:00Z": "2025-03-05",  # New York's midnight
                "2025-03-04 15:00:00": "2025-03-04",
                "2025-03-04 17:00:00": "2025-03-05",
                "2025-03-09 02:30:00": "2025-03-10",  # skipped by the clocks
                "2025-11-02 01:30:00": "2025-11-03",  # repeated by them
            },
        ),
        ("", {"March 4, 2025": "2025-03-05", "Mar 4, 2025 3:59 PM ET": "2025-03-04"}),
        ("", {"1741122060": "2025-03-05", "2025-03-04 15:00": "2025-03-04"}),
        ("--news-zone UTC", {"2025-03-04 17:00": "2025-03-04", "2025-03-04": "2025-03-05"}),
        ("--news-zone America/Los_Angeles", {"2025-03-04 13:30": "2025-03-05"}),
        ("--close 15:00", {"2025-03-04T20:30Z": "2025-03-05", "2025-07-03T18:00Z": "2025-07-07"}),
        ("--zone Europe/London", {"2025-07-04T15:29Z": "2025-07-04", "2025-07-03": "2025-07-04"}),
        ("--calendar xtks", {"2025-03-04 09:00": "2025-03-05", "2025-03-04T06:00Z": "2025-03-04"}),
        ("--calendar 24/7", {"2025-03-08T23:00Z": "2025-03-08", "2025-03-08": "2025-03-09"}),
        ("--date-format %d/%m/%Y", {"03/04/2025": "2025-04-04"}),
    ],
)
def test_news_belongs_to_the_first_close_after_it(run_signal, options, cases):
    names = [f"Firm {index:02}" for index in range(len(cases))]
    result = run_signal(create_rows(list(cases), company=names), None, *options.split())
    assert dict(zip(cases, result["daily"]["trading_day"], strict=True)) == cases
    assert result["same_day"]["spearman"] is None


def test_what_was_assumed_of_times_is_logged(run_signal, caplog):
    run_signal(create_rows(["2025-03-04 15:00", "2025-03-04"], ticker="OST.L"))
    assert "XLON: news from 16:30 Europe/London" in caplog.text
    assert "1 row with a time but no zone" in caplog.text
    assert "1 row with a date alone" in caplog.text


def test_a_repeat_counts_once_for_each_company_but_a_weekly_title_each_week(run_signal):
    news = [
        ("2025-03-10T12:00Z", "RPT-Ostra gains - Reuters", "Ostra", 0.1),
        ("2025-03-07T12:00Z", "Ostra gains", "Ostra", 0.9),
        ("2025-03-07T13:00Z", "Ostra cuts jobs", "Ostra", -0.5),
        ("2025-03-07T12:00Z", "Ostra gains", "Brill", -0.3),
        ("2025-03-14T12:00Z", "Ostra gains", "Ostra", 0.7),
    ]
    result = run_signal(pd.DataFrame(news, columns=["date", "title", "company", "prediction"]))
    assert result["daily"].iloc[:, :4].to_numpy().tolist() == [
        ["Brill", "2025-03-07", -0.3, 1],
        ["Ostra", "2025-03-07", pytest.approx(0.2), 2],
        ["Ostra", "2025-03-14", 0.7, 1],
    ]


def test_unusable_rows_are_counted(run_signal):
    news = create_rows(
        ["2025-03-04"] * 4 + [""],
        company=["Ostra", "", "Ostra", "Ostra", "Ostra"],
        prediction=["0,5", "1", "", "-1", "1"],
        mentioned=[True, True, True, False, True],
    )
    result = run_signal(news)
    causes = {"no_company": 1, "no_score": 1, "no_date": 1, "unmentioned": 1, "repeats": 0}
    assert result["left_out"] == causes
    assert result["daily"]["mean_score"].tolist() == [0.5]
    assert run_signal(news, None, "--keep-unmentioned")["daily"]["mean_score"].tolist() == [-0.25]


def test_the_columns_of_the_latest_prediction_are_used(run_signal):
    spelt = {"OST": "$ost", "BRL.B": "NYSE:BRL-B", "VEX": ""}
    news = NEWS.assign(Ticker="QUI", prediction=0, mentioned=False).assign(
        company=NEWS["Ticker"] + " Inc.",
        new_ticker=NEWS["Ticker"].replace(spelt),
        mention="it",
        new_prediction=NEWS["prediction"],
    )
    assert_correlations(run_signal(news, LONG), compute_excess_returns(CLOSES))


def test_spellings_of_a_company_make_one_series(run_signal):
    names, tickers = ["Ostra", "OSTRA Inc.", "$ost", ""], ["OST", "", "", "NYSE:OST"]
    daily = run_signal(create_rows(["2025-03-04"] * 4, company=names, ticker=tickers))["daily"]
    assert daily.to_numpy().tolist() == [["Ostra", "2025-03-05", 0.5, 4, "OST"]]


def test_names_join_prices_that_have_them_and_the_rest_are_reported(run_signal):
    news = NEWS.assign(company="The " + NEWS["Ticker"] + " Works").drop(columns="Ticker")
    result = run_signal(
        news, LONG.assign(Name=LONG["Ticker"] + " Works, Inc.").query("Ticker != 'QUI'")
    )
    assert_correlations(result, compute_excess_returns(CLOSES.drop(columns="QUI")))
    assert "No prices for The QUI Works" in result["messages"]


FIELDS = pd.concat(
    {"Close": CLOSES[::-1].set_axis(DAYS), "Adj Close": CLOSES, "Volume": CLOSES * 0},
    axis=1,
    names=["Price"],
)
WITH_FAILED = pd.concat({"Adj Close": CLOSES * np.nan, "Close": CLOSES}, axis=1, names=["Price"])
DOLLARS = CLOSES.map("${:,.2f}".format)
SIDE_BY_SIDE = pd.concat(
    {
        x: CLOSES[x].rename("Close")[:: (-1) ** index].reset_index()
        for index, x in enumerate(TICKERS)
    },
    axis=1,
)
LAYOUTS = {
    "wide": CLOSES.to_csv(),
    "remarks": CLOSES.assign(status="checked").to_csv(),
    "unnamed dates": CLOSES.rename_axis(None).to_csv(),
    "yfinance": FIELDS.to_csv(),
    "yfinance by ticker": FIELDS.swaplevel(axis=1).sort_index(axis=1).to_csv(),
    "yfinance, two rows": FIELDS.rename_axis(None).to_csv(),
    "yfinance, unnamed levels": FIELDS.rename_axis(columns=[None, None]).to_csv(),
    "yfinance, empty adjusted": WITH_FAILED.to_csv(),
    "yfinance, stacked": FIELDS.stack().to_csv(),
    "flattened": FIELDS.set_axis(map("_".join, FIELDS.columns), axis=1).to_csv(),
    "dollars, descending": DOLLARS[::-1].to_csv(date_format="%m/%d/%Y"),
    "decimal commas": CLOSES.to_csv(sep=";", decimal=",", date_format="%d.%m.%Y"),
    "euros": DOLLARS.map(lambda x: x[1:].translate({44: ".", 46: ","}) + " €").to_csv(sep=";"),
    "title": "Closing prices\n\n" + CLOSES.to_csv(),
    "padded title": "Closing prices,,,,,,\n" + CLOSES.to_csv(),
    "duplicates": pd.concat([LONG, LONG[:20]]).to_csv(),
    "filled weekends": CLOSES.asfreq("D").ffill().to_csv(),
    "empty weekends": CLOSES.asfreq("D").to_csv(na_rep="#N/A"),
    "stooq": LONG.assign(Ticker=LONG["Ticker"] + ".US")
    .rename(columns=lambda x: f"<{x.upper()}>")
    .to_csv(index=False, date_format="%Y%m%d"),
    "row numbers": CLOSES.reset_index().to_csv(),
    "named row numbers": CLOSES.reset_index().rename_axis("obs")[::-1].to_csv(),
    "trailing row numbers": CLOSES.assign(n=range(len(DAYS))).to_csv(),
    "yfinance, row numbers": FIELDS.reset_index().to_csv(),
    "yfinance by ticker, row numbers": FIELDS.swaplevel(axis=1).reset_index().to_csv(),
    "units, wide": CLOSES.to_csv().replace("\n", "\n" + ",USD" * 6 + "\n", 1),
    "units, long": LONG.to_csv(index=False).replace("\n", "\nday,code,US cents\n", 1),
    "dated title": "Downloaded,2025-05-01\n\n" + LONG.to_csv(index=False),
    "footer": LONG.to_csv(index=False) + "Source: a vendor\n",
    "single-letter fields": LONG.set_axis(["t", "T", "c"], axis=1).assign(o=1, v=2).to_csv(),
    "R row names": LONG.to_csv().removeprefix(","),
    "unknown units": CLOSES.to_csv().replace("\n", "\n" + ",koruna" * 6 + "\n", 1),
    "totals": CLOSES.to_csv() + "Total" + ",1" * 6 + "\n",
    "concatenated files": LONG[:60].to_csv(index=False) + LONG[60:].to_csv(index=False),
    "google sheets": ",,".join(TICKERS)
    + ",\n"
    + SIDE_BY_SIDE.droplevel(0, axis=1).to_csv(index=False, date_format="%m/%d/%Y 16:00:00"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_price_layouts(run_signal, layout):
    assert_correlations(run_signal(NEWS, LAYOUTS[layout]), compute_excess_returns(CLOSES))


@pytest.mark.parametrize(("name", "save"), [("p.xlsx", "to_excel"), ("p.parquet", "to_parquet")])
def test_prices_that_are_not_text(run_signal, tmp_path, name, save):
    getattr(FIELDS, save)(tmp_path / name)
    assert_correlations(run_signal(NEWS, True, name=name), compute_excess_returns(CLOSES))


ONE = CLOSES[["OST"]].set_axis(["Close"], axis=1).assign(Open=1, Volume=20250101)


@pytest.mark.parametrize(
    ("name", "prices"),
    [
        ("history.csv", ONE.tz_localize("America/New_York")),
        ("ost_us_d.csv", ONE),
        ("OST.csv", ONE.assign(**{"Adj Close": ONE["Close"], "Close": 1})),
        ("HistoricalData_17.csv", DOLLARS["OST"].rename("Close/Last")[::-1].to_csv()),
        ("p.csv", FIELDS.loc[:, (slice(None), "OST")]),
    ],
)
def test_one_company_has_no_market(run_signal, name, prices):
    result = run_signal(NEWS.query("Ticker == 'OST'"), prices, name=name)
    assert_correlations(result, CLOSES[["OST"]].pct_change())
    assert result["market"] is None
    assert "too few companies" in result["messages"]


def test_a_file_for_each_company(run_signal, tmp_path):
    for ticker in TICKERS:
        CLOSES[ticker].rename("Close").to_csv(tmp_path / f"{ticker}.csv")
    files = [str(tmp_path / f"{ticker}.csv") for ticker in TICKERS]
    assert_correlations(run_signal(NEWS, None, "--prices", *files), compute_excess_returns(CLOSES))


def test_the_market(run_signal):
    prices = CLOSES.assign(**{"^GSPC": CLOSES["QUI"][::-1].to_numpy(), "^VIX": range(1, 44)})
    returns = prices.pct_change()
    assert_correlations(run_signal(NEWS, prices), returns.sub(returns["^GSPC"], axis=0))
    assert_correlations(
        run_signal(NEWS, prices, "--market", "mean"), compute_excess_returns(CLOSES)
    )
    assert_correlations(run_signal(NEWS, prices, "--market", "none"), returns)
    less_one = returns.drop(columns="QUI").sub(returns["QUI"], axis=0)
    assert_correlations(run_signal(NEWS, prices, "--market", "qui"), less_one)


def test_gaps_and_ends_of_the_prices_give_no_returns(run_signal):
    closes = CLOSES.copy()
    closes.iloc[:5] = closes.iloc[-3:] = closes.iloc[10, 0] = closes.iloc[20:23, 2:] = np.nan
    clash = LONG.iloc[[6 * 30]].assign(Close=5)
    result = run_signal(
        NEWS, pd.concat([closes.stack().dropna().rename("Close").reset_index(), clash])
    )
    closes.iloc[30, 0] = np.nan
    returns = compute_excess_returns(closes)
    returns.iloc[20:24] = np.nan  # two companies are not the market
    assert_correlations(result, returns)
    assert len(result["daily"]) == len(NEWS)


def test_a_day_that_no_price_has_is_no_trading_day(run_signal):
    result = run_signal(NEWS, CLOSES.drop(DAYS[10]))
    counts = result["daily"].groupby("trading_day")["headlines"].sum()
    assert "2025-03-04" not in counts
    assert counts["2025-03-05"] == 12
    assert result["same_day"]["days"] == len(DAYS) - 3


def test_text_stays_text_and_the_page_stands_alone(run_signal):
    news = NEWS.assign(company="=" + NEWS["Ticker"] + "<b>", title="<script>" + NEWS["title"])
    result = run_signal(news, LONG)
    assert result["daily"]["company"].str.startswith("'=").all()
    assert not re.search(r"<script|OST<b>|https?:|src=|\bnan\b", result["page"])
    assert result["page"].count("<svg") == 12
    largest = compute_excess_returns(CLOSES).stack().abs().argmax()
    assert re.search(r"&lt;script&gt;Story (\d+)", result["page"])[1] == str(largest)
    assert "None of this shows that trading on the scores would make a profit" in result["page"]


@pytest.mark.parametrize(
    ("news", "prices", "options", "message"),
    [
        (NEWS, CLOSES.add_prefix("X"), "", "No company has prices"),
        (NEWS, CLOSES.shift(-364, freq="D"), "", "do not overlap"),
        (NEWS, CLOSES[::5], "", "should be daily"),
        (NEWS, LONG.drop(columns="Close").assign(Open=1), "", "a `close` column"),
        (NEWS, "Date,OST\n2025-03-03,1\n2025-03-04,shut\n", "", "row 3: 'shut' is not a price"),
        (NEWS, "Date,OST\n03/04/2025,1\n", "", "--prices-date-format"),
        (NEWS, "", "", "no rows"),
        (NEWS, CLOSES.to_csv().removeprefix("Date,"), "", "fewer names"),
        (NEWS, LONG.rename(columns={"Close": "px"}), "", "Likely: 'px'.*--prices-column close="),
        (NEWS, LONG.rename(columns={"Ticker": "sym"}), "", "--prices-column ticker="),
        (NEWS, LONG, "--prices-column close=px", "no close column 'px'"),
        (NEWS, LONG, "--prices-column date=when", "no date column 'when'"),
        (NEWS, LONG, "--prices-column ticker=sym", "no ticker column 'sym'"),
        (NEWS, LONG, "--prices-column open=Close", "role"),
        (NEWS, ONE, "", "named by its ticker"),
        (NEWS, LONG, "--market SPY", "SPY has no prices"),
        (NEWS, None, "--score tone", "no column 'tone'"),
        (NEWS, None, "--score title", "row 2: .* not a number"),
        (NEWS, None, "--zone Mars", "no zone"),
        (NEWS, None, "--zone UTC", "Give --close"),
        (NEWS, None, "--close 4pm", "24-hour"),
        (NEWS, None, "--calendar Mars", "XLON"),
        (NEWS.drop(columns="Date"), None, "", "no date column"),
        (NEWS.drop(columns="prediction"), None, "", "tickertone predict"),
        (NEWS.assign(mentioned=False), None, "", "--keep-unmentioned"),
        (create_rows(["2025-03-04", "2025-02-30"]), None, "", "row 3"),
        (create_rows(["2025-03-04", "0001-01-01"]), None, "", "row 3"),
    ],
)
def test_bad_input_is_refused_and_older_outputs_stay(
    run_signal, tmp_path, news, prices, options, message
):
    (tmp_path / "daily.csv").write_text("older")
    with pytest.raises(SystemExit, match=message):
        run_signal(news, prices, *options.split())
    assert (tmp_path / "daily.csv").read_text() == "older"
    assert not (tmp_path / "signal.html").exists()


def test_an_input_is_never_overwritten(run_signal):
    with pytest.raises(SystemExit, match="is an input"):
        run_signal(NEWS, LONG, name="daily.csv")


def test_prices_column_names_each_role(run_signal):
    prices = LONG.set_axis(["when", "sym", "px"], axis=1)
    prices = prices.assign(date="2020-01-01", ticker="X", **{"adj close": 1})
    options = [f"--prices-column={pair}" for pair in ("date=when", "ticker=sym", "close=px")]
    assert_correlations(run_signal(NEWS, prices, *options), compute_excess_returns(CLOSES))


def test_single_letter_tickers_are_not_field_names(run_signal):
    letters = dict(zip(TICKERS, "OHLCTV", strict=True))
    result = run_signal(NEWS.replace({"Ticker": letters}), CLOSES.rename(columns=letters))
    assert_correlations(result, compute_excess_returns(CLOSES))


def test_a_legal_suffix_does_not_prevent_a_join(run_signal):
    stems = ["Ostra", "Brill", "Vexa", "Lowen", "Dayra", "Quill"]
    suffixes = ["AG", "SE", "N.V.", "S.p.A.", "PLC", "Limited"]
    names = {x: f"{stem} {y}" for x, stem, y in zip(TICKERS, stems, suffixes, strict=True)}
    news = NEWS.replace({"Ticker": names}).rename(columns={"Ticker": "company"})
    result = run_signal(news, CLOSES.set_axis(stems, axis=1))
    assert_correlations(result, compute_excess_returns(CLOSES))
    result = run_signal(news, CLOSES.rename(columns=names))
    assert list(result["exchanges"]) == ["XNYS"]


def test_a_name_of_two_issuers_joins_neither(run_signal):
    news = NEWS.assign(company=NEWS["Ticker"] + " Works").drop(columns="Ticker")
    prices = LONG.assign(Name=LONG["Ticker"].replace("QUI", "VEX") + " Works")
    result = run_signal(news, prices)
    assert "No prices for QUI Works, VEX Works" in result["messages"]
    assert_correlations(result, compute_excess_returns(CLOSES).drop(columns=["QUI", "VEX"]))


@pytest.mark.parametrize("cell", ["OST,VEX", "['OST', 'VEX']", "$OST $VEX"])
def test_a_cell_of_several_tickers_counts_for_each(run_signal, cell):
    news = create_rows(["2025-03-04"] * 2, ticker=[cell, "OST"], prediction=[1, 0])
    daily = run_signal(pd.DataFrame(news).drop(columns="company"))["daily"]
    assert daily[["mean_score", "headlines"]].to_numpy().tolist() == [[0.5, 2], [1, 1]]


def test_one_invalid_date_does_not_fail_the_file(run_signal):
    result = run_signal(create_rows(["2025-03-04"] * 20 + ["2025-02-30"]))
    assert result["headlines"] == 20
    assert "1 invalid row of scored.csv: 22" in result["messages"]


@pytest.mark.parametrize(
    ("column", "values", "message"),
    [
        ("label", [0, 1, 2], "class numbers"),
        ("prediction", [0, 1, 2], "class numbers"),
        ("score", [3, 1840, 12], "counts"),
        ("score", [-4, 0, 7], "--score score"),
        ("sentiment_score", [0.6, 0.9, 0.7], "from 0 to 1"),
        ("sentiment", [-7.5, 0.2, 3.1], "outside -1 to 1"),
    ],
)
def test_numbers_that_may_not_be_sentiment_need_the_score_option(
    run_signal, column, values, message
):
    news = {"date": "2025-03-04", "ticker": ["AA", "BB", "CC"], column: values}
    with pytest.raises(SystemExit, match=message):
        run_signal(news)
    assert run_signal(news, None, "--score", column)["daily"]["mean_score"].tolist() == values


def test_a_label_beside_its_confidence_is_the_score(run_signal):
    news = {"date": "2025-03-04", "ticker": ["AA", "BB", "CC"], "score": [0.9, 0.8, 0.7]}
    result = run_signal(news | {"label": ["NEGATIVE", "NEUTRAL", "POSITIVE"]})
    assert result["daily"]["mean_score"].tolist() == [-1, 0, 1]


def test_outputs_keep_their_permissions_and_follow_a_symlink(run_signal, tmp_path):
    (tmp_path / "target.csv").write_text("older")
    (tmp_path / "daily.csv").symlink_to("target.csv")
    (tmp_path / "signal.html").touch(0o600)
    run_signal()
    assert (tmp_path / "daily.csv").is_symlink()
    assert len(pd.read_csv(tmp_path / "target.csv")) == len(NEWS)
    assert (tmp_path / "signal.html").stat().st_mode & 0o777 == 0o600
