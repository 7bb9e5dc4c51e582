"""The study's tables."""

from itertools import combinations, product

import numpy as np
import pandas as pd

from tickertone.data.classes import names_of
from tickertone.experiment.comparison import Comparison
from tickertone.experiment.metrics import METRICS, score
from tickertone.experiment.mistakes import errors, worst_rows
from tickertone.experiment.records import Run
from tickertone.experiment.reliability import coverage, suspect_labels
from tickertone.experiment.results import Results
from tickertone.experiment.thresholds import to_labels
from tickertone.report.claims import claim_tests, verdicts
from tickertone.report.effects import sweep_effects
from tickertone.report.groups import by_class, by_company, by_period
from tickertone.report.leaderboard import leaderboard
from tickertone.report.names import SPLITS
from tickertone.text.repeats import get_deduplication_key

CV = [f"cv_{metric}" for metric in METRICS]


def all_tables(results: Results) -> dict[str, pd.DataFrame]:
    comparison = Comparison(results)
    board, tests = leaderboard(comparison), claim_tests(comparison)
    wrong = pd.concat([errors(run, results.train) for run in results.usable().values()])
    return {
        "leaderboard": board,
        "ablations": ablations(results),
        "ablation_tests": comparison.within_ablations(),
        "model_tests": pd.concat(map(comparison.between_models, comparison.estimates)),
        "claims": verdicts(comparison, tests),
        "claim_tests": tests,
        "ranks": ranks(board, results.metrics),
        "metric_agreement": metric_agreement(board, sweeps(results)),
        "seen_in_training": seen_in_training(results),
        "error_summary": error_summary(wrong),
        "worst_rows": worst_rows(wrong),
        "confusion": confusion(results),
        "coverage": coverage(results),
        "suspect_labels": suspect_labels(results),
        "opposite_signs": wrong[wrong["opposite_sign"]],
        "embeddings": embeddings(results),
        "sweep_effects": sweep_effects(results),
        "by_class": by_class(results),
        "by_company": by_company(results),
        "by_period": by_period(results),
    }


def sweeps(results: Results) -> dict[str, pd.DataFrame]:
    return {
        label: pd.DataFrame({**run.settings, **_outcome(results, run)} for run in cells)
        for label, cells in results.sweeps().items()
    }


def ablations(results: Results) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "ablation": name.removeprefix("ablation_"),
            "model": run.label,
            "variant": run.name,
            **_outcome(results, run),
        }
        for name, runs in results.ablations().items()
        for run in runs
    )


def _outcome(results: Results, run: Run) -> dict:
    columns = [f"cv_{metric}{part}" for part in ("", "_sd") for metric in results.metrics]
    scores = dict.fromkeys(columns, np.nan) | results.summary(run)
    return {**scores, "converged": run.converged, "failure": run.failure}


def ranks(board: pd.DataFrame, metrics: tuple[str, ...]) -> pd.DataFrame:
    runs = board[board["ranked"]]
    scores = runs[[f"{split}_{metric}" for split in SPLITS for metric in metrics]].dropna(axis=1)
    return runs[["model", "embedding"]].join(scores.rank(ascending=False, method="min").astype(int))


def metric_agreement(board: pd.DataFrame, cells: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """How often two metrics order a pair of runs alike, by cross-validation."""
    sets = {"final models": board[board["ranked"]]}
    sets |= {f"{label} cells": each.dropna(subset=CV) for label, each in cells.items()}
    return pd.DataFrame(
        {
            "runs": name,
            "metrics": f"{first[-1]} and {second[-1]}",
            "kendall_tau": runs[first].corr(runs[second], method="kendall"),
            "same_winner": runs[first].idxmax() == runs[second].idxmax(),
        }
        for name, runs in sets.items()
        if len(runs) > 1
        for first, second in combinations(CV, 2)
    )


def seen_in_training(results: Results) -> pd.DataFrame:
    """Test scores apart for the rows whose headline training holds for another company."""
    if (gold := results.counted_gold) is None:
        return pd.DataFrame()
    trained = results.train["headline"].map(get_deduplication_key)
    seen = gold["headline"].map(get_deduplication_key).isin(trained).to_numpy()
    rows = []
    for run in results.chosen().values():
        for name, subset in (("seen", seen), ("unseen", ~seen)):
            if subset.any():
                true, headlines = gold["score"][subset], gold["headline"][subset]
                seeds = np.array(results.counted_predictions(run))[:, subset]
                means = pd.DataFrame(score(true, each, headlines) for each in seeds).mean()
                rows.append({"model": run.label, "headline": name, "rows": subset.sum(), **means})
    return pd.DataFrame(rows)


def confusion(results: Results) -> pd.DataFrame:
    """How many rows of each true class a model puts in each. On the test rows, by all its seeds."""
    rows, gold = [], results.counted_gold
    for label, run in results.usable().items() if results.classes else ():
        splits = {"cv": (results.train["score"].to_numpy(), np.array(run.out_of_fold_labels))}
        if gold is not None and results.counted_labels(run):
            scores = np.mean(results.counted_predictions(run), axis=0)
            splits["test"] = (
                gold["score"].to_numpy(),
                to_labels(scores, run.thresholds, results.classes),
            )
        for split, (true, given) in splits.items():
            classes = np.union1d(true, results.classes)
            rows += [
                [label, split, *names_of(pair), np.sum((true == pair[0]) & (given == pair[1]))]
                for pair in product(classes, classes)
            ]
    return pd.DataFrame(rows, columns=["model", "split", "label", "predicted", "rows"])


def error_summary(wrong: pd.DataFrame) -> pd.DataFrame:
    measures = {
        "rows": ("error", "size"),
        "mae": ("error", "mean"),
        "opposite_sign": ("opposite_sign", "mean"),
    }
    return wrong.groupby(["model", "companies"], sort=False, as_index=False).agg(**measures)


def embeddings(results: Results) -> pd.DataFrame:
    rows = []
    for embedding in results.embeddings:
        row = {"embedding": embedding.name, "dimensions": embedding.settings.get("dimensions")}
        row |= {"failure": embedding.failure} if embedding.failure else embedding.scores
        if best := results.downstream(embedding.name):
            row |= {"downstream_model": best.label, **{f"cv_{m}": best.cv(m) for m in METRICS}}
        rows.append(row)
    return pd.DataFrame(rows)
