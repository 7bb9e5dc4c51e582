"""Whether a model's ranges and probabilities hold on the test rows, and which labels it doubts."""

import numpy as np
import pandas as pd

from tickertone.data.classes import names_of
from tickertone.experiment.calibration import COVERAGE, Calibration
from tickertone.experiment.records import Run
from tickertone.experiment.results import Results

UNLIKELY = 0.2  # the most chance of a label that is listed as suspect


def coverage(results: Results) -> pd.DataFrame:
    """For each model, the share of test rows that it expects to get right, and that it does."""
    if (gold := results.counted_gold) is None:
        return pd.DataFrame(columns=["model", "claim", "rows", "stated", "observed", "size"])
    rows = []
    for label, run in results.usable().items():
        scores = np.mean(results.counted_predictions(run), axis=0)
        claims = _claims(_calibration(results, run), scores, gold["score"].to_numpy())
        rows += [{"model": label, "claim": x, "rows": len(gold), **y} for x, y in claims.items()]
    return pd.DataFrame(rows)


def _claims(calibration: Calibration, scores: np.ndarray, true: np.ndarray) -> dict[str, dict]:
    """`size` is the mean width of a range, or the mean number of classes."""

    def claim(stated: np.ndarray | float, holds: np.ndarray, size: np.ndarray | float) -> dict:
        return {"stated": np.mean(stated), "observed": np.mean(holds), "size": np.mean(size)}

    if not calibration.classes:
        low, high = calibration.ranges(scores)
        return {"the range": claim(COVERAGE, (low <= true) & (true <= high), high - low)}
    chances, classes = calibration.probabilities(scores), np.array(calibration.classes)
    order = np.argsort(-chances, axis=1)
    falling = np.take_along_axis(chances, order, axis=1)
    is_taken = falling.cumsum(axis=1) - falling < COVERAGE
    is_true = classes[order] == true[:, None]
    return {
        "the likeliest class": claim(falling[:, 0], is_true[:, 0], 1),
        f"the likeliest classes, up to {COVERAGE:.0%}": claim(
            (falling * is_taken).sum(1), (is_true & is_taken).any(1), is_taken.sum(1)
        ),
    }


def suspect_labels(results: Results) -> pd.DataFrame:
    """Training labels that the best model, not having seen them, finds unlikely. The worst first.

    A graded label is suspect if it lies outside the model's range and has the opposite sign.
    """
    best, *_ = runs = list(results.usable().values())
    calibration, true = _calibration(results, best), results.train["score"].to_numpy()
    scores = np.array(best.out_of_fold)
    table = results.train[["id", "headline", "company"]].assign(label=true, prediction=scores)
    if calibration.classes:
        places = np.searchsorted(calibration.classes, true)
        chances = calibration.probabilities(np.nan_to_num(scores))
        likeliest = np.array(calibration.classes)[chances.argmax(axis=1)]
        table = table.assign(label=names_of(true), suggested=names_of(likeliest))
        table["chance_of_label"] = chances[np.arange(len(true)), places]
        is_suspect = (table["chance_of_label"] < UNLIKELY) & np.isfinite(scores)
        against = [np.array(run.out_of_fold_labels) != true for run in runs]
    else:
        low, high = calibration.ranges(scores)
        is_suspect = ((true < low) | (true > high)) & (true * scores < 0)
        against = [np.array(run.out_of_fold) * true < 0 for run in runs]
    table = table.assign(models_against=np.sum(against, axis=0), models=len(runs))
    order = np.lexsort([-np.abs(true - scores), table.get("chance_of_label", np.zeros(len(true)))])
    return table.iloc[order][np.asarray(is_suspect)[order]]


def _calibration(results: Results, run: Run) -> Calibration:
    return Calibration.learn(results.train["score"], run.out_of_fold, run.thresholds)
