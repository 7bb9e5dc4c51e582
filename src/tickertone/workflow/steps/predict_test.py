"""Predict the unlabelled test rows with each seed of some saved models."""

import time
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.companies.matcher import find_mentions
from tickertone.digests import files_in
from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.records import load_runs
from tickertone.models.base import Model
from tickertone.models.saving import load_models


def predict_test_rows(
    test: Path, records: list[Path], models: list[Path], names: list[str], is_timed: bool
) -> dict[str, dict]:
    """Return the predictions and costs of each model that did not fail, by its name."""
    rows, outcomes = load_prepared(test), {}
    for name, record, model in zip(names, records, models, strict=True):
        [final] = load_runs([record])
        if not final.failure:
            members = load_models(model).members
            by_seed, seconds = _timed(members, rows)
            files = files_in(model)
            outcomes[name] = {
                "predicted": [x.mean(axis=0).tolist() for x in np.split(by_seed, final.refits)],
                "artifacts": members[0].row_artifacts(rows),
                "megabytes": sum(file.stat().st_size for file in files) / 1e6,
                "rows_per_second": len(rows) / seconds if is_timed else None,
            }
    return outcomes


def _timed(members: list[Model], rows: pd.DataFrame) -> tuple[np.ndarray, float]:
    """Without the work of a first call, or any that an earlier model has done for it."""
    for member in members:
        member.predict(rows[:1])
    find_mentions.cache_clear()
    started = time.perf_counter()
    predicted = np.array([member.predict(rows) for member in members])
    return predicted, time.perf_counter() - started
