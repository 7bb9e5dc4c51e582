"""The sweep, beside a scikit-learn loop that makes its features once for all C and epsilon."""

import warnings
from collections.abc import Iterator
from functools import partial
from itertools import batched

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from benchmarks import plain_svr
from benchmarks.harness import Bench, Outcome, alternate
from tickertone import score
from tickertone.experiment.fitting import cross_validate, make_model, split_labels
from tickertone.experiment.folds import make_folds
from tickertone.experiment.metrics import METRICS
from tickertone.experiment.records import Run
from tickertone.progress import Progress


def measure(bench: Bench) -> Iterator[Outcome]:
    study, rows = bench.settings(), bench.rows()
    cells = bench.runs("svr_sweep_*")
    # Evenly spaced feature settings, each with all its values of C and epsilon.
    block, stride = len(study.sweep["C"]) * len(study.sweep["epsilon"]), bench.pick(41, 13)
    runs = [run for number, run in enumerate(cells) if number // block % stride == stride - 1]
    make_model(runs[0]).fit(*split_labels(rows))  # both sides find the vectors in memory
    plain_svr.load_vectors(make_model(runs[0]).members[0].vectors)
    (ours, baseline), (_, scores) = alternate(
        partial(cross_validate, runs, rows, Progress("", 0)),
        partial(plain_sweep, runs, block, rows),
    )
    work = f"{len(runs)} of the {len(cells)} cells, {study.folds.count} folds, {len(rows)} rows"
    gap = np.abs(scores - [[run.cv(metric) for metric in METRICS] for run in runs]).max()
    yield Outcome(ours, baseline, 1, work, f"largest gap in any score {gap:.1e}")


def plain_sweep(runs: list[Run], block: int, rows: pd.DataFrame) -> np.ndarray:
    """Each `block` of runs has the same features."""
    pipelines = [plain_svr.plain_svr(make_model(run).members[0].get_params()) for run in runs]
    scores = []
    for fitted, held in make_folds(rows, **runs[0].folds):
        training, tested = rows.iloc[fitted], rows.iloc[held]
        for alike in batched(pipelines, block, strict=True):
            features = alike[0][:-1]
            matrix, unseen = features.fit_transform(training), features.transform(tested)
            for pipeline in alike:
                with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                    predicted = pipeline[-1].fit(matrix, training["score"]).predict(unseen)
                scores.append(score(tested["score"], predicted.clip(-1, 1), tested["headline"]))
    return pd.DataFrame(scores).to_numpy().reshape(-1, len(runs), len(METRICS)).mean(axis=0)
