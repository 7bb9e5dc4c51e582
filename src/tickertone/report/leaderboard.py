"""The leaderboard: the ranked models and baselines, the ceiling, then any apart or failed."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from tickertone.experiment.comparison import CEILING, Comparison, Key, key
from tickertone.experiment.metrics import ALL_METRICS, CLASS_METRICS, METRICS
from tickertone.experiment.mistakes import plain_measures
from tickertone.experiment.records import Run
from tickertone.experiment.results import Results
from tickertone.models.settings import settings_class
from tickertone.report.names import SPLITS, heading

MEASURES = [f"{split}_{x}" for split in ("cv", "test") for x in ("mae", "pearson", "sign_accuracy")]
COSTS = {"megabytes": ("MB", "{:,.1f}"), "rows_per_second": ("rows a second", "{:,.0f}")}


def _score_columns(metrics: Sequence[str]) -> list[str]:
    scores = [f"{split}_{metric}" for split in SPLITS for metric in metrics]
    return [column + part for part in ("", "_sd", "_low", "_high") for column in scores]


def leaderboard(comparison: Comparison) -> pd.DataFrame:
    results = comparison.results
    rows = [_row(comparison, run) for run in results.finals()]
    ceiling = {"model": "ceiling", "embedding": "", "seeds": 0, "chosen": False}
    rows.append(ceiling | {"note": "perfect predictions"} | _intervals(comparison, CEILING))
    rows += [_row(comparison, run) for run in results.apart()]
    rows += [
        {"model": run.label, "embedding": run.embedding, "seeds": 0, "chosen": False}
        | {"note": f"failed: {run.failure}"}
        for run in results.failed_finals()
    ]
    columns = ["model", "embedding", *_score_columns(METRICS), *MEASURES]
    columns += ["seeds", "chosen", "note", "ranked", *COSTS]
    columns += _score_columns(CLASS_METRICS) if results.classes else []
    board = pd.DataFrame(rows, columns=columns).astype(dict.fromkeys(COSTS, float))
    return board.assign(ranked=board.index < len(results.finals()))


def for_print(board: pd.DataFrame) -> pd.DataFrame:
    """Each score as text, with its spread over seeds and its interval."""

    def cell(row: pd.Series, column: str) -> str:
        if pd.isna(row[column]):
            return ""
        has_spread = column.startswith("test") and pd.notna(row[f"{column}_sd"])
        spread = f" ±{row[f'{column}_sd']:.3f}" if has_spread else ""
        low, high = row[f"{column}_low"], row[f"{column}_high"]
        return f"{row[column]:.3f}{spread}" + (f" [{low:.2f}, {high:.2f}]" if pd.notna(low) else "")

    cells = {
        column: board.apply(cell, axis=1, column=column)
        for column in (f"{split}_{metric}" for split in SPLITS for metric in ALL_METRICS)
        if column in board and board[column].notna().any()
    }
    for column, (name, form) in COSTS.items():
        if board[column].notna().any():
            cells[name] = board[column].map(form.format, na_action="ignore").fillna("")
    names = ["model", "embedding"] if (board["embedding"] != "").any() else ["model"]
    return board[names].assign(**cells, note=board["note"]).rename(columns=heading)


def _row(comparison: Comparison, run: Run) -> dict:
    results = comparison.results
    if run.folds["scheme"] == "company" and not comparison.by_company:
        comparison = Comparison(replace(results, runs=[run]))  # so that companies are resampled
    return (
        {"model": run.label, "embedding": run.embedding, "seeds": run.refits}
        | {"chosen": results.chosen().get(run.label) is run, "note": _note(results, run)}
        | {"megabytes": run.megabytes, "rows_per_second": run.rows_per_second}
        | _intervals(comparison, key(run))
        | results.summary(run)
        | _measures(results, run)
    )


def _intervals(comparison: Comparison, system: Key) -> dict[str, float]:
    row: dict[str, float] = {}
    for split, estimates in comparison.estimates.items():
        estimate = estimates[system]
        for metric, value, low, high in zip(
            estimate.metrics, estimate.value, *estimate.interval(), strict=True
        ):
            name = f"{split}_{metric}"
            row |= {name: value, f"{name}_low": low, f"{name}_high": high}
    return row


def _measures(results: Results, run: Run) -> dict[str, float]:
    measures = pd.Series(plain_measures(results.train["score"], run.out_of_fold)).add_prefix("cv_")
    if (gold := results.counted_gold) is None:
        return measures.to_dict()
    seeds = pd.DataFrame(
        plain_measures(gold["score"], each) for each in results.counted_predictions(run)
    )
    return measures.to_dict() | seeds.mean().add_prefix("test_").to_dict()


def _note(results: Results, run: Run) -> str:
    if reason := run.why_apart(results.folds):
        return f"not ranked: {reason}"
    cells = len(results.sweeps().get(run.label, []))
    if cells and not run.baseline:
        return f"selected from {cells} combinations of settings, so its CV scores are optimistic"
    return "baseline" if run.baseline or settings_class(run.model).is_baseline else ""
