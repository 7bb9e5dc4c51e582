"""Each exchange has its own close, holidays and market, which no split or outlier distorts."""

import numpy as np
import pandas as pd
import pytest

from tests.signal_helpers import (
    CLOSES,
    DAYS,
    LONG,
    NEWS,
    TICKERS,
    SignalRunner,
    assert_correlations,
    compute_excess_returns,
    create_closes,
    create_news,
    create_rows,
    create_scores,
    stack_closes,
)

# Each exchange's zone, a time before its close, and its holidays from 14 April to 30 May 2025.
EXCHANGES = {
    "": ("America/New_York", "15:30:00", ["04-18", "05-26"]),
    ".L": ("Europe/London", "16:00:00", ["04-18", "04-21", "05-05", "05-26"]),
    ".T": ("Asia/Tokyo", "15:00:00", ["04-29", "05-05", "05-06"]),
}


@pytest.fixture
def run_signal(tmp_path, capsys):
    return SignalRunner(tmp_path, capsys)


def create_markets(delay="0h"):
    """Return the news of all EXCHANGES, and the closes and the scores of each."""
    generator, news, closes, scores = np.random.default_rng(0), [], [], []
    for suffix, (zone, time, holidays) in EXCHANGES.items():
        days = pd.bdate_range("2025-04-14", "2025-05-30").drop([f"2025-{x}" for x in holidays])
        closes.append(create_closes([f"{x}{suffix}" for x in ("AA", "BB", "CC")], days, generator))
        scores.append(create_scores(closes[-1], generator))
        news.append(create_news(scores[-1], pd.Timedelta(time) + pd.Timedelta(delay), zone))
    return pd.concat(news), closes, scores


def add_suffix(table, suffix):
    return table.assign(Ticker=table["Ticker"] + suffix)


def test_one_run_has_several_exchanges(run_signal):
    news, closes, scores = create_markets()
    result = run_signal(news, pd.concat(map(stack_closes, closes)))
    assert_correlations(result, list(map(compute_excess_returns, closes)), scores)
    assert result["exchanges"] == {
        name: {"companies": 3, "market": "mean"} for name in ("XNYS", "XLON", "XTKS")
    }
    assert "skip" not in result["messages"]


def test_news_after_each_close_forecasts_nothing(run_signal):
    news, closes, _ = create_markets(delay="1h")
    result = run_signal(news, pd.concat(map(stack_closes, closes)))
    assert result["previous_day"]["low"] > 0.7
    assert result["same_day"]["high"] < 0.2
    assert result["next_day"]["high"] < 0.2


def test_an_index_is_the_market_of_its_own_exchange_only(run_signal):
    news, closes, scores = create_markets()
    index = create_closes(["^FTSE"], closes[1].index, np.random.default_rng(1))
    result = run_signal(news, pd.concat([*closes, index], axis=1, sort=True))
    expected = list(map(compute_excess_returns, closes))
    expected[1] = closes[1].pct_change().sub(index["^FTSE"].pct_change(), axis=0)
    assert_correlations(result, expected, scores)


@pytest.mark.parametrize("column", ["ticker", "company"])
@pytest.mark.parametrize(
    ("options", "expected_days"),
    [
        ("", {"BRK.B": 4, "IBM.N": 4, "AAPL.O": 4, "VOD.L": 5, "LON:BP": 5, "VOLV-B.ST": 5}),
        ("--calendar XLON", {"VOD": 5, "BT.A": 5, "IBM.N": 4, "NASDAQ:AAPL": 4}),
        ("--calendar XLON", {"OST.ZZ": 5}),
        ("--close 12:00", {"OST": 5, "OST.TO": 4}),
        ("--close 12:00", {"OST.TO": 5}),
    ],
)
def test_the_ticker_selects_the_close(run_signal, column, options, expected_days):
    news = {"date": "2025-03-04T18:00Z", column: list(expected_days), "prediction": 0.5}
    daily = run_signal(news, None, *options.split())["daily"]
    days = pd.to_datetime(daily["trading_day"]).dt.day
    assert dict(zip(daily["company"], days, strict=True)) == expected_days


def test_news_of_an_index_has_the_close_of_its_exchange(run_signal):
    daily = run_signal(create_rows(["2025-03-04T18:00Z"], ticker="^FTSE"))["daily"]
    assert daily["trading_day"].tolist() == ["2025-03-05"]


@pytest.mark.parametrize("ticker", ["OST.ZZ", "MARS:OST"])
def test_an_unknown_exchange_code_is_refused(run_signal, ticker):
    with pytest.raises(SystemExit, match=f"{ticker} is unknown.*--calendar"):
        run_signal(create_rows(["2025-03-04"], ticker=ticker))


def test_an_unknown_code_without_news_is_not_in_the_market(run_signal):
    prices = CLOSES.assign(**{"OTHER.ZZ": CLOSES["QUI"][::-1].to_numpy()})
    assert_correlations(run_signal(NEWS, prices), compute_excess_returns(CLOSES))


def test_a_time_with_no_zone_may_be_that_of_any_exchange_in_the_run(run_signal):
    news = {"date": "2025-03-04 13:00", "ticker": ["IBM", "VOD.L"], "prediction": 0.5}
    assert run_signal(news)["daily"]["trading_day"].tolist() == ["2025-03-04", "2025-03-05"]


@pytest.mark.parametrize(("news_suffix", "prices_suffix"), [("", ".L"), (".L", "")])
def test_a_bare_ticker_takes_the_exchange_of_its_counterpart(
    run_signal, news_suffix, prices_suffix
):
    result = run_signal(add_suffix(NEWS, news_suffix), add_suffix(LONG, prices_suffix))
    assert list(result["exchanges"]) == ["XLON"]
    assert result["previous_day"]["low"] > 0.7  # New York's 15:30 is after London's close


def test_a_foreign_listing_does_not_take_the_prices_of_a_us_namesake(run_signal):
    result = run_signal(NEWS.replace({"Ticker": {"QUI": "TSX:QUI"}}), LONG)
    assert "No prices for TSX:QUI" in result["messages"]
    assert_correlations(result, compute_excess_returns(CLOSES).drop(columns="QUI"))


def test_of_two_venues_the_one_in_the_news_is_used(run_signal):
    closes = create_closes(
        ["OST.BO", "OST.NS"], DAYS[:6].drop("2025-02-18"), np.random.default_rng(0)
    )
    returns = closes[["OST.NS"]].pct_change()
    result = run_signal(create_news(returns.dropna(), zone="Asia/Kolkata", time="10h"), closes)
    assert result["same_day"]["pairs"] == 4
    assert result["same_day"]["spearman"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("suffix", "zone", "bar_zone", "bar_time"),
    [
        (".AX", "Australia/Sydney", "Australia/Sydney", "10h"),
        (".NZ", "Pacific/Auckland", "Pacific/Auckland", "10h"),
        (".AX", "Australia/Sydney", "Australia/Sydney", "0h"),
        (".AX", "Australia/Sydney", "UTC", "23:59:59"),
        (".AX", "Australia/Sydney", "UTC", "0h"),
        ("", "America/New_York", "UTC", "0h"),
        ("", "America/New_York", "America/New_York", "16h"),
    ],
)
@pytest.mark.parametrize("date_format", ["%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S"])
def test_a_bar_stamped_in_utc_keeps_its_day(
    run_signal, suffix, zone, bar_zone, bar_time, date_format
):
    generator = np.random.default_rng(0)
    closes = create_closes([f"{x}{suffix}" for x in ("AA", "BB", "CC")], DAYS, generator)
    scores, bars = create_scores(closes, generator), stack_closes(closes)
    times = (bars["Date"] + pd.Timedelta(bar_time)).dt.tz_localize(bar_zone).dt.tz_convert("UTC")
    prices = bars.assign(Date=times.dt.strftime(date_format))
    result = run_signal(create_news(scores, "11h", zone), prices)
    assert_correlations(result, compute_excess_returns(closes), scores)


@pytest.mark.parametrize(
    ("ticker", "time", "expected_day"),
    [
        ("OST.NS", "2027-12-30T10:00+05:30", "2027-12-30"),
        ("OST.NS", "2027-12-31T18:00+05:30", "2028-01-03"),
        ("OST.SS", "2031-06-07T10:00+08:00", "2031-06-09"),
        ("7203.T", "1997-01-02T10:00+09:00", "1997-01-06"),
        ("OST.SR", "2021-01-03T10:00+03:00", "2021-01-03"),
    ],
)
def test_a_date_near_the_bound_of_a_calendar_is_accepted(run_signal, ticker, time, expected_day):
    daily = run_signal(create_rows([time], ticker=ticker))["daily"]
    assert daily["trading_day"].tolist() == [expected_day]


def apply_step(factor):
    """Return CLOSES with OST flat on day 20 but for `factor`."""
    closes = CLOSES.copy()
    closes.iloc[20:, 0] *= factor * closes.iloc[19, 0] / closes.iloc[20, 0]
    closes.iloc[20:, 0] *= CLOSES.pct_change().iloc[20, 1:].median() + 1
    return closes


@pytest.mark.parametrize("factor", [1 / 1.5, 1 / 2, 1.03 / 4, 0.95 / 10, 1 / 35, 1 / 100, 8, 100])
def test_a_split_is_named_and_changes_no_other_return(run_signal, factor):
    result = run_signal(NEWS, apply_step(factor))
    returns = CLOSES.pct_change()
    returns.iloc[20, 0] = np.nan
    assert_correlations(result, returns.sub(returns.mean(axis=1), axis=0))
    assert "OST on 2025-03-18" in result["messages"]


@pytest.mark.parametrize(
    ("factor", "field"),
    [(x, "Close") for x in (0.75, 0.6, 0.55, 0.4, 0.3, 1.5, 2.4)] + [(0.5, "Adj Close")],
)
def test_a_crash_or_a_jump_stays_and_does_not_move_the_market(run_signal, factor, field):
    closes = apply_step(factor)
    result = run_signal(NEWS, stack_closes(closes).rename(columns={"Close": field}))
    returns = closes.pct_change()
    market = returns.mean(axis=1)
    market.iloc[20] = returns[TICKERS[1:]].iloc[20].mean()
    assert_correlations(result, returns.sub(market, axis=0))
    assert "OST on" not in result["messages"]
