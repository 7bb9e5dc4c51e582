"""The best model's scores on parts of the training rows, each predicted while held out."""

import numpy as np
import pandas as pd

from tickertone.companies.duplicates import compute_company_keys
from tickertone.data.classes import names_of
from tickertone.experiment.metrics import score, score_classes
from tickertone.experiment.results import Results

FEWEST_ROWS = 10  # of a company
MOST_PERIODS = 16
PERIODS = ("D", "M", "Q", "Y")


def by_class(results: Results) -> pd.DataFrame:
    rows = _held_out(results)
    table = []
    for each in results.classes:
        is_true, is_given = rows["score"] == each, rows["label"] == each
        right = (is_true & is_given).sum()
        counts = [is_given.sum(), is_true.sum(), (is_given.sum() + is_true.sum()) / 2]
        table.append([*names_of([each]), counts[1], *(right / max(1, x) for x in counts)])
    return pd.DataFrame(table, columns=["class", "rows", "precision", "recall", "f1"])


def by_company(results: Results) -> pd.DataFrame:
    """Those with enough rows, the commonest first, each under the name that it first has."""
    rows = _held_out(results)
    names = rows.groupby(pd.Series(compute_company_keys(rows), rows.index))["company"].transform(
        "first"
    )
    enough = (names != "") & (names.map(names.value_counts()) >= FEWEST_ROWS)
    table = _scores(results, rows[enough], names[enough].rename("company"))
    return table.sort_values("rows", ascending=False, kind="stable")


def by_period(results: Results) -> pd.DataFrame:
    """By day, month, quarter or year: the finest that gives a short table."""
    rows = _held_out(results)
    if results.dates is None or results.dates.empty:
        return pd.DataFrame(columns=["period", "rows"])
    days = pd.to_datetime(results.dates["date"].astype(str).str[:10])[rows.index]
    choices = [days.dt.to_period(each).astype(str).rename("period") for each in PERIODS]
    periods = next((x for x in choices if x.nunique() <= MOST_PERIODS), choices[-1])
    return _scores(results, rows, periods)


def _held_out(results: Results) -> pd.DataFrame:
    best = next(iter(results.usable().values()))
    labels = best.out_of_fold_labels or np.nan
    return results.train.assign(prediction=best.out_of_fold, label=labels).dropna(
        subset="prediction"
    )


def _scores(results: Results, rows: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    table = []
    for name, part in rows.groupby(groups):
        scores = score(part["score"], part["prediction"], part["headline"])
        scores |= score_classes(part["score"], part["label"]) if results.classes else {}
        error = (part["score"] - part["prediction"]).abs().mean()
        table.append({groups.name: name, "rows": len(part), **scores, "mae": error})
    return pd.DataFrame(table, columns=[groups.name, "rows", *results.metrics, "mae"])
