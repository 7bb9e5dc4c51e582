"""Where a model goes wrong. From out-of-fold predictions, so that reading them spoils no test."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.data.classes import names_of
from tickertone.experiment.records import Run

WORST_ROWS = 50


def plain_measures(true: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """Sign accuracy is over the rows whose true score is not 0.

    >>> plain_measures([0.5, 0, -0.5], [0.25, 0.25, 0.25])
    {'mae': 0.4166666666666667, 'pearson': nan, 'sign_accuracy': 0.5}
    """
    true, predicted = np.asarray(true, float), np.asarray(predicted, float)
    true, predicted = true[~np.isnan(predicted)], predicted[~np.isnan(predicted)]
    varies, signed = np.ptp(true) > 0 and np.ptp(predicted) > 0, true != 0
    return {
        "mae": float(np.abs(true - predicted).mean()),
        "pearson": float(np.corrcoef(true, predicted)[0, 1]) if varies else np.nan,
        "sign_accuracy": float((true * predicted > 0)[signed].mean()) if signed.any() else np.nan,
    }


def errors(run: Run, train: pd.DataFrame) -> pd.DataFrame:
    """Every row that was held out, the worst first."""
    several = train.groupby("headline")["company"].transform("nunique") > 1
    table = train.assign(
        prediction=run.out_of_fold,
        error=lambda rows: (rows["prediction"] - rows["score"]).abs(),
        companies=np.where(several, "several", "one"),
        opposite_sign=lambda rows: rows["prediction"] * rows["score"] < 0,
    )
    table = table.dropna(subset="prediction")
    if run.out_of_fold_labels:
        given = pd.Series(run.out_of_fold_labels)[table.index]
        table = table.assign(label=names_of(table["score"]), predicted=names_of(given))
    table.insert(0, "model", run.label)
    return table.sort_values("error", ascending=False, kind="stable")


def worst_rows(wrong: pd.DataFrame) -> pd.DataFrame:
    """Of each model. A neutral row is never far out, so each class gets an equal share."""
    if "label" not in wrong:
        return wrong.groupby("model").head(WORST_ROWS)
    mislabelled = wrong[wrong["label"] != wrong["predicted"]]
    return mislabelled.groupby(["model", "label"]).head(WORST_ROWS // wrong["label"].nunique())
