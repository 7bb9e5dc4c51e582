"""Synthetic news and prices with a planted effect, a runner for `signal`, and its oracle."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from tickertone.cli import main

TICKERS = ["OST", "BRL.B", "VEX", "LOW", "DAY", "QUI"]
DAYS = pd.bdate_range("2025-02-18", "2025-04-17", name="Date")  # no holiday; the clocks change
SHIFTS = {"previous_day": 1, "same_day": 0, "next_day": -1}


def create_closes(tickers, days, generator):
    log_returns = generator.normal(0, 0.02, (len(days), len(tickers)))
    closes = pd.DataFrame((990 * np.exp(log_returns.cumsum(axis=0))).round(2), days, tickers)
    return closes.rename_axis(index="Date", columns="Ticker")


def compute_excess_returns(closes):
    return closes.pct_change().sub(closes.pct_change().mean(axis=1), axis=0)


def create_scores(closes, generator):
    return compute_excess_returns(closes).fillna(0) * 20 + generator.normal(0, 0.2, closes.shape)


def create_news(scores, time="15:30:00", zone="America/New_York"):
    news = scores.stack().rename("prediction").reset_index()
    return news.assign(
        Date=(news["Date"] + pd.Timedelta(time)).dt.tz_localize(zone),
        title=[f"Story {index}" for index in news.index],
    )


def create_rows(dates, **columns):
    titles = [f"Story {index}" for index in range(len(dates))]
    return {"date": dates, "title": titles, "company": "Ostra", "prediction": 0.5} | columns


def stack_closes(closes):
    return closes.stack().dropna().rename("Close").reset_index()


GENERATOR = np.random.default_rng(0)
CLOSES = create_closes(TICKERS, DAYS, GENERATOR)
SCORES = create_scores(CLOSES, GENERATOR)
LONG = stack_closes(CLOSES)
NEWS = create_news(SCORES)


class SignalRunner:
    """Runs the command in `directory`, on frames or text that it first saves there."""

    def __init__(self, directory, capsys):
        self.directory, self.capsys = directory, capsys

    def __call__(self, news=NEWS, prices=None, *options, name="prices.csv"):
        pd.DataFrame(news).to_csv(self.directory / "scored.csv", index=False)
        if isinstance(prices, pd.DataFrame):
            prices = prices.to_csv(index=prices.index.name is not None)
        if isinstance(prices, str):
            (self.directory / name).write_text(prices, encoding="utf-8")
        if prices is not None:
            options += ("--prices", self.directory / name)
        return self.run_files(self.directory / "scored.csv", *options)

    def run_files(self, *arguments):
        main(["signal", *map(str, arguments), "-o", str(self.directory), "--json"])
        result = json.loads(self.capsys.readouterr().out)
        return result | {
            "daily": pd.read_csv(self.directory / "daily.csv", keep_default_na=False),
            "page": (self.directory / "signal.html").read_text(encoding="utf-8"),
            "messages": " ".join(result["notes"]),
        }


def assert_correlations(result, returns, scores=SCORES):
    """Compare with scipy. `returns` and `scores` are tables, or lists of one for each exchange."""
    tables = (
        list(zip(returns, scores, strict=True)) if type(returns) is list else [(returns, scores)]
    )
    for name, shift in SHIFTS.items():
        pairs = pd.concat(
            pd.concat([score.stack(), table.shift(shift).stack()], axis=1).dropna()
            for table, score in tables
        )
        assert result[name]["pairs"] == len(pairs)
        assert result[name]["spearman"] == pytest.approx(spearmanr(pairs).statistic)
