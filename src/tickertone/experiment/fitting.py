"""Cross-validation and refitting, the same for every model."""

import gc
import time
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.durable import write_through
from tickertone.errors import Diverged
from tickertone.experiment.checkpoints import Checkpoints
from tickertone.experiment.folds import make_folds, stacking_folds
from tickertone.experiment.records import Run
from tickertone.experiment.validation import Validation
from tickertone.libraries import get_versions
from tickertone.models.average import Average
from tickertone.models.base import model_class
from tickertone.progress import Progress
from tickertone.study.trial import Trial

SLOW_FIT_SECONDS = 5
Labelled = tuple[pd.DataFrame, np.ndarray]


def make_model(run: Trial, refit: int = 0) -> Average:
    """Each refit of a run has its own seeds."""
    settings = run.typed()
    files = {name: Path(file) for name, file in run.files.items() if name not in run.settings}
    count = getattr(settings, "averaged_seeds", 1)
    seeds = range(run.seed + refit * count, run.seed + (refit + 1) * count)
    members = [model_class(run.model)(**vars(settings), **files, seed=seed) for seed in seeds]
    return Average(members=members, seed=seeds[0])


def cross_validate(
    runs: list[Run],
    rows: pd.DataFrame,
    progress: Progress,
    checkpoints: Checkpoints | None = None,
    is_stacked: bool = False,
) -> None:
    """Fill in each run's scores. Runs take turns on a fold, so that they can share its features."""
    for folds, same_folds in groupby(runs, key=lambda run: run.folds):
        sharing = [(run, np.full(len(rows), np.nan)) for run in same_folds]
        splits = stacking_folds(rows, folds) if is_stacked else make_folds(rows, **folds)
        for number, (fitted, held) in enumerate(splits):
            training, held_out = split_labels(rows.iloc[fitted]), split_labels(rows.iloc[held])[0]
            for run, out_of_fold in sharing:
                fit = partial(_fit_fold, run, training, held_out)
                if outcome := _attempt(run, f"fold{number}", fit, checkpoints):
                    out_of_fold[held] = outcome["predicted"]
                progress.update()
        validation = Validation(rows, folds)
        for run, out_of_fold in sharing:
            if not run.failure:
                validation.fill_in(run, out_of_fold)


def refit(
    run: Run,
    rows: pd.DataFrame,
    folder: Path,
    progress: Progress,
    checkpoints: Checkpoints | None = None,
) -> None:
    """For each seed: fit on all the rows, and save to `folder`."""
    for number in range(run.refits):
        fit = partial(_fit_seed, run, number, split_labels(rows), folder)
        if outcome := _attempt(run, f"refit{number}", fit, checkpoints):
            run.artifacts |= outcome["artifacts"]
            run.libraries |= outcome["libraries"]
        progress.update()


def fit_share(
    runs: list[Run], rows: pd.DataFrame, share: slice, folder: Path, checkpoints: Checkpoints
) -> dict[str, dict]:
    """These of the runs' folds and refits. Their outcomes serve another job as checkpoints."""
    fits = {}
    for run in (run for run in runs if not run.failure):
        for number, (fitted, held) in enumerate(make_folds(rows, **run.folds)):
            training, held_out = split_labels(rows.iloc[fitted]), split_labels(rows.iloc[held])[0]
            fits[_key(run, f"fold{number}")] = partial(_fit_fold, run, training, held_out)
        for number in range(run.refits):
            fit = partial(_fit_seed, run, number, split_labels(rows), folder)
            fits[_key(run, f"refit{number}")] = fit
    ours = list(fits.items())[share]
    outcomes, progress = {}, Progress(runs[0].rule, len(ours))
    for key, fit in ours:
        outcomes[key] = checkpoints.remember(key, partial(_outcome, fit))
        progress.update()
    return outcomes


def split_labels(rows: pd.DataFrame) -> Labelled:
    return rows.drop(columns="score"), rows["score"].to_numpy()


def _attempt(
    run: Run, name: str, fit: Callable[[], dict], checkpoints: Checkpoints | None
) -> dict | None:
    """A fit's outcome, new or from a checkpoint. None if the run has failed, now or before."""
    if run.failure:
        return None
    make = partial(_outcome, fit)
    outcome = checkpoints.remember(_key(run, name), make) if checkpoints else make()
    if "failure" in outcome:
        run.fail(outcome["failure"])
        return None
    run.seconds += outcome["seconds"]
    run.converged &= outcome["converged"]
    run.curves |= {f"{curve}/{name}": values for curve, values in outcome["curves"].items()}
    return outcome


def _key(run: Run, name: str) -> str:
    return f"{run.fingerprint}/{name}"


def _outcome(fit: Callable[[], dict]) -> dict:
    try:
        outcome = fit()
    except Diverged as error:
        return {"failure": str(error)}
    if outcome["seconds"] > SLOW_FIT_SECONDS:
        gc.collect()  # a job seldom does, and a finished network may hold gigabytes
    return outcome


def _fit_fold(run: Run, training: Labelled, held_out: pd.DataFrame) -> dict:
    outcome = _fit(model := make_model(run), training)
    return outcome | {"predicted": model.predict(held_out).tolist()}


def _fit_seed(run: Run, number: int, training: Labelled, folder: Path) -> dict:
    outcome = _fit(model := make_model(run, number), training)
    outcome["artifacts"] = {} if number else model.artifacts()
    outcome["libraries"] = {} if number else get_versions(model.packages())
    model.write(folder)
    write_through(folder)
    return outcome


def _fit(model: Average, training: Labelled) -> dict:
    started = time.perf_counter()
    model.fit(*training)
    seconds = time.perf_counter() - started
    return {"seconds": seconds, "converged": model.converged(), "curves": model.curves()}
