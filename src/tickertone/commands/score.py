"""`tickertone score`: the metrics of some prediction files, and paired tests between them."""

import json
import logging
from itertools import combinations
from math import comb
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.data.classes import classes_of
from tickertone.data.rows import LABELLED, parse_file
from tickertone.experiment.bootstrap import Estimate, bootstrap, by_seed, paired_tests
from tickertone.experiment.submissions import read_predictions
from tickertone.experiment.thresholds import midpoints, to_labels
from tickertone.settings import validate
from tickertone.tables.columns import describe_columns
from tickertone.tables.options import ReadOptions

logger = logging.getLogger(__name__)


def run(
    gold: Path,
    predictions: list[Path],
    as_json: bool,
    reading: ReadOptions,
    prediction_scale: list[str] | None,
) -> None:
    scale = validate(ReadOptions, {"scale": prediction_scale}).scale
    names = {
        role: name for role, name in reading.columns.items() if role not in ("prediction", "date")
    }
    true = parse_file(gold, reading.model_copy(update={"columns": names}), ["headline", "score"])
    logger.info(describe_columns(gold, true.columns, LABELLED))
    predicted = {str(x): read_predictions(x, true, gold, reading, scale) for x in predictions}
    classes = classes_of(true.get_retained_rows()["score"])
    systems = [
        by_seed(
            [scores],
            [_get_predicted_classes(file, scores, written, classes)] if len(classes) > 1 else [],
        )
        for file, (scores, written) in predicted.items()
    ]
    resampled = bootstrap(true.get_retained_rows(), systems, comparisons=comb(len(systems), 2))
    estimates = dict(zip(predicted, resampled, strict=True))
    if len(estimates) == 1:
        _print_one(estimates[str(predictions[0])], as_json)
    else:
        _print_comparison(estimates, as_json)


def _get_predicted_classes(
    file: str, scores: np.ndarray, written: np.ndarray | None, classes: list[float]
) -> np.ndarray:
    """The gold rows are the test, so no threshold is learnt from them."""
    if written is not None:
        logger.info("%s: classes from the column after the predictions", file)
        return written
    if set(scores) <= {*classes, -1, 0, 1}:
        return scores
    thresholds = midpoints(classes)
    logger.info(
        "%s has no classes, so its scores are cut at %s", file, " and ".join(map(str, thresholds))
    )
    return to_labels(scores, thresholds, classes)


def _print_one(estimate: Estimate, as_json: bool) -> None:
    values, lows, highs = (
        pd.Series(x, estimate.metrics) for x in (estimate.value, *estimate.interval())
    )
    if as_json:
        ends = [lows.add_suffix("_low"), highs.add_suffix("_high")]
        print(pd.concat([values, *ends]).to_json(double_precision=15))
        return
    for name in estimate.metrics:
        interval = f" (95% interval {lows[name]:.3f} to {highs[name]:.3f})"
        print(f"{name} {values[name]:.6f}{interval if pd.notna(lows[name]) else ''}")


def _print_comparison(estimates: dict[str, Estimate], as_json: bool) -> None:
    scores = {file: dict(zip(x.metrics, x.value, strict=True)) for file, x in estimates.items()}
    pairs = combinations(estimates.items(), 2)
    tests = paired_tests([({"file": a, "against": b}, x - y) for (a, x), (b, y) in pairs])
    if as_json:
        as_records = tests.to_json(orient="records", double_precision=15)  # NaN becomes null
        print(json.dumps({"scores": scores, "comparisons": json.loads(as_records)}))
        return
    print(pd.DataFrame(scores).T.to_string(float_format="%.6f"))
    for (first, second), pair in tests.groupby(["file", "against"], sort=False):
        print(f"\n{first} minus {second}, with 95% intervals:")
        print(pair.drop(columns=["file", "against"]).to_string(index=False, float_format="%.4f"))
