"""The page: it needs no other file, and runs no script."""

from collections import defaultdict

import numpy as np
import pandas as pd

from tickertone.markets.charts import Axes, shared_axes
from tickertone.markets.correlation import Correlation
from tickertone.markets.repeats import decode_headline
from tickertone.markets.signal import Signal
from tickertone.templates import page_environment

MOST_COMPANIES = 1_000
MOVES_OF_ALL = 10
MOVES_OF_EACH = 3
HEADLINES_A_MOVE = 3
LONGEST_SHOWN = 200


def render_page(signal: Signal, title: str) -> str:
    environment = page_environment("markets")
    environment.filters |= {"verdict": _verdict, "count": "{:,}".format, "price": _price}
    environment.tests["known"] = pd.notna
    daily = pd.DataFrame(
        {"score": signal.means.iloc[:, 0], "count": signal.counts.iloc[:, 0]}
    ).assign(move=np.nan if signal.returns is None else signal.returns)
    daily = daily.reset_index()
    axes = shared_axes(daily["day"].to_numpy(), daily["score"].to_numpy())
    busiest = daily.groupby("company")["count"].sum().nlargest(MOST_COMPANIES).sort_index()
    of_all, of_each = _largest_moves(signal, daily.dropna(subset="score"), busiest.index, axes)
    rows = daily.groupby("company").indices
    days, scores = daily["day"].to_numpy(), daily["score"].to_numpy()
    companies = [
        {
            "number": number,
            "count": count,
            "bars": axes.bars(days[rows[number]], scores[rows[number]]),
            "line": axes.line(signal.closes[number].to_numpy()) if signal.closes.size else None,
            "moves": of_each[number],
        }
        for number, count in busiest.items()
    ]
    return environment.get_template("signal.html").render(
        title=title,
        signal=signal,
        names=signal.companies.to_dict("records"),
        days=signal.days.strftime("%Y-%m-%d").tolist(),
        axes=axes,
        largest=of_all,
        companies=companies,
    )


def _largest_moves(
    signal: Signal, daily: pd.DataFrame, shown: pd.Index, axes: Axes
) -> tuple[list[dict], dict[int, list[dict]]]:
    """Of all companies, and of each. Where there are no returns, they are moves of sentiment."""
    tone = (daily["score"] - axes.base).abs() * np.sqrt(daily["count"])
    ranked = daily.assign(size=daily["move"].abs(), tone=tone)
    ranked = ranked.sort_values(["size", "tone"], ascending=False)
    of_all = ranked.head(MOVES_OF_ALL)
    of_each = ranked[ranked["company"].isin(shown)].groupby("company").head(MOVES_OF_EACH)
    chosen = ranked.loc[of_all.index.union(of_each.index), ["company", "day"]]
    behind = signal.headlines.merge(chosen).dropna(subset="score")
    behind = behind.sort_values("score", key=lambda x: -(x - axes.base).abs(), kind="stable")
    headlines = defaultdict(list)
    for row in behind.groupby(["company", "day"]).head(HEADLINES_A_MOVE).itertuples():
        text = decode_headline(row.headline)
        text = f"{text[:LONGEST_SHOWN]}…" if len(text) > LONGEST_SHOWN else text
        headlines[row.company, row.day].append((row.score, text))

    def described(moves: pd.DataFrame) -> list[dict]:
        records = moves.to_dict("records")
        return [x | {"headlines": headlines[x["company"], x["day"]]} for x in records]

    by_company = defaultdict(list)
    for move in described(of_each):
        by_company[move["company"]].append(move)
    return described(of_all), by_company


def _verdict(correlation: Correlation) -> str:
    if correlation.low is None or correlation.high is None:
        return "too little data to tell"
    if correlation.low <= 0 <= correlation.high:
        return "no link that can be told from chance"
    return f"better news went with {'higher' if correlation.low > 0 else 'lower'} returns"


def _price(price: float) -> str:
    return f"{price:,.0f}" if price >= 100 else f"{price:.3g}"
