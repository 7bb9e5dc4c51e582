"""Cross-validate some trials. A final one is also refitted on all the rows, and saved."""

import json
import logging
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import pandas as pd

from tickertone.digests import digest, short_checksum
from tickertone.durable import link
from tickertone.experiment.calibration import Calibration
from tickertone.experiment.checkpoints import Checkpoints
from tickertone.experiment.fitting import cross_validate, fit_share, make_model, refit
from tickertone.experiment.folds import make_folds
from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.provenance import stamp_finish, stamp_start
from tickertone.experiment.records import Run, best_run, load_runs, save_runs
from tickertone.models.custom.dependencies import dependency_log
from tickertone.models.device import require_gpu
from tickertone.models.saving import describe_models, save_words
from tickertone.progress import Progress
from tickertone.study.trial import Trial
from tickertone.workflow.job_context import JobPaths

OUTCOMES = "outcomes.json"

logger = logging.getLogger(__name__)


class Fit:
    """The runs of one job, with their rows and checkpoints."""

    def __init__(
        self,
        trials: list[Trial],
        train: Path,
        rule: str,
        code: str,
        checkpoint_directory: Path,
        candidates: Sequence[Path] = (),
        select_by: str = "",
        members: Sequence[Path] = (),
        shards: Sequence[Path] = (),
    ) -> None:
        """`candidates` are the records of a sweep to select from, and `members` an ensemble's.

        `shards` are the directories that `run_shard` wrote for the same trials.
        """
        self.rule, self.shards, self.is_ensemble = rule, shards, bool(members)
        first, *_ = self.runs = [Run(**vars(trial)) for trial in trials]
        if candidates:
            _select(first, load_runs(candidates), select_by)
        self.members = _stack(first, load_runs(members)) if members else {}
        stamp_start(self.runs, rule, code, train)
        predictions = {name: member.out_of_fold for name, member in self.members.items()}
        self.rows = rows = load_prepared(train).assign(**predictions)
        _fail_if_seen(self.runs, rows[~rows["seen"].astype(bool)] if "seen" in rows else rows)
        self.checkpoints = Checkpoints(checkpoint_directory)
        fingerprints = {run.fingerprint for run in self.runs}
        if resumed := sum(x.partition("/")[0] in fingerprints for x in self.checkpoints.earlier):
            logger.info("%s: going on from %d saved fits.", rule, resumed)
        self.weights = checkpoint_directory / first.fingerprint
        self.weights.mkdir(exist_ok=True)

    @classmethod
    def from_job(cls, job: JobPaths, params: dict, gpu: int) -> Self:
        if gpu:
            require_gpu()
        if "base_digest" in params:
            dependency_log.attach_job(job.directory, params["base_digest"])
        return cls(
            [Trial(**trial) for trial in params["trials"]],
            job.input.train,
            params["rule"],
            params["code"],
            job.checkpoints,
            select_by=params.get("select_by", ""),
            **{name: getattr(job.input, name, ()) for name in ("candidates", "members", "shards")},
        )

    def run(self, record: Path, model: Path | None = None) -> None:
        """Cross-validate, and write `record`. With the directory `model`, also refit and save."""
        first, rows, checkpoints = self.runs[0], self.rows, self.checkpoints
        for shard in self.shards:
            checkpoints.earlier |= json.loads((shard / OUTCOMES).read_text())
        fit_count = len(self.runs) * (len(make_folds(rows, **first.folds)) + first.refits)
        progress = Progress(self.rule, fit_count)
        cross_validate(self.runs, rows, progress, checkpoints, self.is_ensemble)
        if model:
            refit(first, rows, self.weights, progress, checkpoints)
            first.folder, seeds = self.rule, [self.weights, *(x / "model" for x in self.shards)]
            _save_model(first, seeds, model, [self.members[name] for name in first.parts])
            if not first.failure:
                Calibration.learn(rows["score"], first.out_of_fold, first.thresholds).save(model)
                save_words(rows["headline"], model)
        stamp_finish(self.runs)
        save_runs(self.runs, record)

    def run_shard(self, index: int, count: int, directory: Path) -> None:
        """Make every `count`th fit from `index` on, and write their outcomes and weights."""
        selection = slice(index, None, count)
        outcomes = fit_share(self.runs, self.rows, selection, self.weights, self.checkpoints)
        shutil.copytree(self.weights, directory / "model", copy_function=link)
        (directory / OUTCOMES).write_text(json.dumps(outcomes))


def _fail_if_seen(runs: list[Run], scored: pd.DataFrame) -> None:
    """A study holds a few such rows out of its scores. These are too many for that."""
    if count := sum(runs[0].typed().has_seen(scored["headline"])):
        for each in runs:
            each.fail(f"It was trained on {count:,} of the study's {len(scored):,} training rows.")


def _select(final: Run, cells: list[Run], select_by: str) -> None:
    if best := best_run(cells, select_by):
        final.settings, final.files = best.settings, best.files
    else:
        final.fail(cells[0].failure or "No cell of its grid converged. Allow it more iterations.")


def _stack(ensemble: Run, members: list[Run]) -> dict[str, Run]:
    """The ensemble does without any member that failed, did not converge or has other folds."""
    stacked = {each.folder: each for each in members if not each.why_apart(ensemble.folds)}
    ensemble.settings = {"members": list(stacked)}
    ensemble.digests["members"] = digest([member.fingerprint for member in stacked.values()])
    if not stacked:
        ensemble.fail("All its members failed, or are not ranked.")
    return stacked


def _save_model(final: Run, weights: list[Path], folder: Path, parts: list[Run]) -> None:
    if final.failure:
        folder.mkdir()
        (folder / "failed.txt").write_text(f"{final.failure}\n")
        return
    for each in weights:  # not moved, as the checkpoints last until the job ends
        shutil.copytree(each, folder, copy_function=link, dirs_exist_ok=True)
    final.digests["weights"] = short_checksum(folder)  # a refit need not give the same
    seeds = [each for number in range(final.refits) for each in make_model(final, number).members]
    describe_models(seeds, folder, final.fingerprint, {x.folder: x.fingerprint for x in parts})
    for part in parts:
        final.libraries |= part.libraries
