"""`tickertone signal` on small invented files in the formats of real vendors."""

from pathlib import Path

import pandas as pd
import pytest

from tests.signal_helpers import SignalRunner, assert_correlations, compute_excess_returns

CASES = Path(__file__).parent / "cases" / "signal"
NEWS_DAYS = ["2024-03-04", "2024-03-05", "2024-03-06", "2024-03-07"]


@pytest.fixture
def run_case(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(CASES)
    return lambda arguments: SignalRunner(tmp_path, capsys).run_files(*arguments.split())


def read_wide_table(name, values):
    rows = pd.read_csv(CASES / name)
    return rows.assign(date=rows["date"].str[:10]).pivot(index="date", columns="ticker")[values]


@pytest.mark.parametrize(
    ("region", "prices", "pair_count"),
    [
        ("au", "sydney_open.csv", 42),
        ("au", "sydney_open.csv --calendar XASX", 42),
        ("hk", "hk_zeros.csv --calendar XHKG", 42),
        ("in", "nse_series.csv --calendar XBOM", 42),
        ("in", "nse_udiff.csv --calendar XBOM", 42),
        ("in", "stock_code.csv --calendar XBOM", 42),
        ("in", "suffix.csv --calendar XBOM", 42),
        ("in", "suffix.csv", 42),
        ("one_letter", "polygon_letters.json", 14),
        ("uk", "pence.csv --calendar XLON", 40),
        ("us", "compustat.csv", 42),
        ("us", "crsp.csv", 42),
        ("us", "fenced.csv", 42),
        ("us", "serial_dates.csv --prices-date-format serial", 42),
        ("us", "units_row.csv", 42),
    ],
)
def test_scores_that_are_ten_times_the_return_correlate_fully(run_case, region, prices, pair_count):
    result = run_case(f"scored_{region}.csv --market none --prices prices_{prices}")
    assert result["same_day"]["spearman"] == pytest.approx(1)
    assert result["same_day"]["pairs"] == pair_count
    assert "skip" not in result["messages"]


def test_pounds_among_pence_are_named(run_case):
    result = run_case("scored_uk.csv --prices prices_pence.csv")
    assert "HLVN.L on 2024-03-05 (divided by 98" in result["messages"]


def test_polygon_fields_are_not_a_market(run_case):
    assert run_case("scored_one_letter.csv --prices prices_polygon_letters.json")["market"] is None


def test_london_news_after_the_close_forecasts_nothing(run_case):
    result = run_case("london_news.csv --prices london_prices.csv")
    scores = read_wide_table("london_news.csv", "prediction")
    closes = read_wide_table("london_prices.csv", "adj close")
    returns = compute_excess_returns(closes).reindex([*closes.index, "the day after"])
    assert_correlations(result, returns, scores.reindex(returns.index).shift())
    assert abs(result["next_day"]["spearman"]) < 0.1


def test_a_split_changes_no_other_return(run_case):
    result = run_case("split_news.csv --prices split_prices.csv")
    returns = read_wide_table("split_prices.csv", "close").pct_change()
    returns.loc["2024-06-10", "AAA"] = None
    scores = read_wide_table("split_news.csv", "prediction")
    assert_correlations(result, returns.sub(returns.mean(axis=1), axis=0), scores)
    assert "AAA on 2024-06-10" in result["messages"]


def test_row_numbers_are_not_a_company(run_case):
    result = run_case("yfinance_scored.csv --prices yfinance_reset_index.csv")
    assert result["same_day"]["spearman"] == pytest.approx(0.736, abs=5e-4)
    assert "its 3 companies" in result["messages"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("class_numbers.csv", "class numbers"),
        ("reddit_votes.csv", "counts"),
        ("ist_times.csv", "IST"),
        ("scored_us.csv --prices prices_serial_dates.csv", "spreadsheet's day number"),
    ],
)
def test_ambiguous_input_is_refused(run_case, arguments, message):
    with pytest.raises(SystemExit, match=message):
        run_case(arguments)


@pytest.mark.parametrize(
    "arguments",
    [
        "finbert_confidence.csv",
        "class_numbers.csv --label 0=negative --label 1=positive --label 2=neutral",
    ],
)
def test_labels_give_the_scores(run_case, arguments):
    daily = run_case(arguments)["daily"].sort_values("trading_day")
    assert daily["mean_score"].tolist() == [1, -1, 0, -1]


def test_a_story_under_several_publishers_counts_once(run_case):
    result = run_case("publisher_repeats.csv")
    assert result["daily"].to_numpy().tolist() == [["TSLY", "2024-03-04", 0, 2, "TSLY"]]
    assert result["left_out"]["repeats"] == 2


@pytest.mark.parametrize(
    "arguments", ["date_and_time.tsv", "ist_times.csv --calendar XBOM --news-zone Asia/Kolkata"]
)
def test_morning_news_keeps_its_day(run_case, arguments):
    assert sorted(run_case(arguments)["daily"]["trading_day"]) == NEWS_DAYS
