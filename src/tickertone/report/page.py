"""The report: one page that needs no other file, and runs no script."""

import re
from typing import Any

import numpy as np
import pandas as pd

from tickertone.data.classes import names_of
from tickertone.experiment.results import Results
from tickertone.report.claims import NOT_RUN
from tickertone.report.findings import findings, verdict
from tickertone.report.leaderboard import MEASURES
from tickertone.report.names import METHODS, METRIC_MEANINGS, heading, listed, p_value, spoken
from tickertone.study.trial import CONSTANTS, FINAL
from tickertone.templates import page_environment

HEAT_MAP_ROWS = 12
BENCHMARKS = ("wordsim353", "simlex999", "analogies")
LEAST_KNOWN = 0.25  # of a benchmark's items; a score on fewer is not shown


def render_page(results: Results, tables: dict[str, pd.DataFrame], figures: dict[str, str]) -> str:
    environment = page_environment("report")
    environment.filters |= {"cell": _cell, "count": "{:,.0f}".format, "listed": listed}
    environment.filters |= {"heading": _heading, "spoken": spoken, "without_blank_columns": _filled}
    environment.tests |= {"known": pd.notna, "search": lambda text, x: bool(re.search(x, text))}
    board, usable = tables["leaderboard"], results.usable()
    vectors = _vectors(tables["embeddings"])
    return environment.get_template("report.html").render(
        results=results,
        usable=usable,
        tables=tables,
        figures=figures,
        verdict=verdict(results, tables),
        findings=findings(results, tables),
        metrics=results.leading_metrics,
        meanings=METRIC_MEANINGS,
        methods=METHODS,
        constants=CONSTANTS,
        about=lambda row: _about(results, row),
        class_names=names_of(results.classes),
        resampled="companies" if results.folds["scheme"] == "company" else "headlines",
        splits=["cv"] if results.counted_gold is None else ["cv", "test"],
        has_company=(results.train["company"] != "").any(),
        has_seeds=(board["seeds"] > 1).any(),
        has_svd=any(each.settings["method"] == "svd" for each in results.embeddings),
        champion_row=next(iter(board.index[board["chosen"]]), None),
        measures=board.query("seeds > 0")[["model", "embedding", *MEASURES]],
        claims=tables["claims"].query("metric1 != @not_run", local_dict={"not_run": NOT_RUN}),
        groups=_groups(tables, next(iter(usable))),
        vectors=vectors,
        benchmarks=[name for name in BENCHMARKS if name in vectors],
        terms={
            name: list(run.artifacts["heaviest_terms"].items())
            for name, run in usable.items()
            if "heaviest_terms" in run.artifacts
        },
        heat_maps=_heat_maps(results),
    )


def _about(results: Results, row: dict) -> str:
    runs = [run for run in results.group(FINAL) if run.label == row["model"]]
    said = [run.typed().description() for run in runs[:1]]
    if runs and runs[0].label == f"{runs[0].model}_{runs[0].typed().as_set}":
        said.append("with the paper's settings, unless the study changes them")
    return "; ".join(filter(None, [*said, row["note"]]))


def _groups(tables: dict[str, pd.DataFrame], best: str) -> dict[str, pd.DataFrame]:
    groups = {name: tables[f"by_{name}"] for name in ("class", "company", "period")}
    groups["companies"] = tables["error_summary"][tables["error_summary"]["model"] == best]
    return {name: table for name, table in groups.items() if len(table) > 1}


def _vectors(table: pd.DataFrame) -> pd.DataFrame:
    """Each benchmark's score with the share of its items that it rests on."""
    table = table.astype({"words": "Int64"} if "words" in table else {})
    for name in (name for name in BENCHMARKS if f"{name}_covered" in table):
        shares, scores = table[f"{name}_covered"], table.get(name, pd.Series(np.nan, table.index))
        pairs = zip(scores, shares, strict=True)
        table[name] = [f"{x:.3f} on {y:.0%}" if y >= LEAST_KNOWN else "" for x, y in pairs]
    return _filled(table.filter(regex="(?<!_covered)$"))


def _heading(name: str) -> str:
    return heading(name).replace("etric ", "etric\N{NO-BREAK SPACE}")


def _filled(table: pd.DataFrame) -> pd.DataFrame:
    return table.loc[:, (table.notna() & (table.astype(str) != "")).any()]


def _heat_maps(results: Results) -> list[dict]:
    """Test rows with their attention weights. Headlines of several companies come first."""
    run = next((x for x in results.usable().values() if "attention" in x.artifacts), None)
    if run is None:
        return []
    rows = results.test.assign(
        prediction=run.test_predictions[0], tokens=run.artifacts["attention"]["test_rows"]
    )
    order = rows.groupby("headline", sort=False).ngroup()
    rows = rows.assign(alone=~rows["headline"].duplicated(keep=False), order=order)
    return rows.sort_values(["alone", "order"])[:HEAT_MAP_ROWS].to_dict("records")


def _cell(value: Any, column: str = "") -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if pd.isna(value):
        return ""
    if column in ("p", "p_corrected"):
        return p_value(value).removeprefix("p ").removeprefix("= ")
    if column in ("metric", "split"):
        return spoken(value)
    return f"{value:.3f}" if isinstance(value, float) else str(value)
