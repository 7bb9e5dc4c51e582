"""Bringing an experiment up to date. Runs are added and tagged, and no finished one is deleted."""

import getpass
import time

from mlflow import MlflowClient
from mlflow.entities import LifecycleStage, Metric, Param, Run, RunTag

from tickertone.progress import Progress
from tickertone.tracking.bulk import RUN_NAME, NewRun, add_runs, read_runs
from tickertone.tracking.entries import BEST, RECORD, Entry
from tickertone.tracking.location import sqlite_file
from tickertone.tracking.store import USER, all_runs, is_ours
from tickertone.tracking.views import NOTE

SUPERSEDED = "superseded"
BEST_PREFIX, SUPERSEDED_SUFFIX = "best: ", " (superseded)"
FINGERPRINT = "tickertone.fingerprint"


class Sync:
    def __init__(self, client: MlflowClient, experiment: str) -> None:
        self.client, self.experiment = client, experiment
        self.unmatched: dict[str, Run] = {}
        self.store, self.last_start = sqlite_file(), 0
        runs = read_runs(self.store, experiment) if self.store else all_runs(client, experiment)
        for run in sorted(runs, key=_is_unfinished):
            if FINGERPRINT in run.data.tags and is_ours(run.data.tags):
                first = self.unmatched.setdefault(run.data.tags[FINGERPRINT], run)
                if first is not run and _is_unfinished(run):  # a request was repeated
                    client.set_terminated(run.info.run_id, "KILLED")
                    client.delete_run(run.info.run_id)

    def log(self, entries: list[Entry]) -> dict[str, str]:
        """Returns the id of each entry's run by fingerprint, unless a user has deleted the run."""
        progress = Progress("Logging to MLflow", sum(1 + len(each.children) for each in entries))
        runs = {}
        for entry in entries:
            runs[entry.fingerprint] = parent = self._log(entry, {SUPERSEDED: "false"})
            place = {SUPERSEDED: "false", "mlflow.parentRunId": parent.info.run_id}
            self._log_many(entry.children, place, progress)
            progress.update()
        return {key: run.info.run_id for key, run in runs.items() if _is_active(run)}

    def log_history(self, entries: list[Entry]) -> None:
        """Those of these superseded runs that the store does not have."""
        logged = {x.data.tags.get(RECORD) for x in self.unmatched.values() if not _is_unfinished(x)}
        lost = [entry for entry in entries if entry.tags[RECORD] not in logged]
        self._log_many(lost, {SUPERSEDED: "true"}, Progress("Logging earlier runs", len(lost)))

    def supersede_the_rest(self) -> None:
        for run in self.unmatched.values():
            self._update(
                run, {SUPERSEDED: "true"} | ({BEST: "false"} if BEST in run.data.tags else {})
            )
            if _is_unfinished(run):
                self.client.set_terminated(run.info.run_id, "KILLED")

    def _log_many(self, entries: list[Entry], place: dict[str, str], progress: Progress) -> None:
        together = []
        for entry in entries:
            is_new = self.store and entry.fingerprint not in self.unmatched
            if is_new and (run := self._new(entry, place)).is_plain():
                together.append(run)
            else:
                self._log(entry, place)
            progress.update()
        if self.store and together:
            add_runs(self.store, self.experiment, together)

    def _new(self, entry: Entry, place: dict[str, str]) -> NewRun:
        """MLflow lists runs by their start, so no two share one."""
        self.last_start = max(self.last_start + 1, int(time.time() * 1000))
        tags = _tags(entry, place) | {NOTE: entry.description, USER: getpass.getuser()}
        return NewRun(entry, tags | {RUN_NAME: _marked(entry.name, tags)}, self.last_start)

    def _log(self, entry: Entry, place: dict[str, str]) -> Run:
        if run := self.unmatched.pop(entry.fingerprint, None):
            note = run.data.tags.get(NOTE, entry.description)
            self._update(run, {NOTE: note, **_tags(entry, place)})
        else:
            new = self._new(entry, place)
            run = self.client.create_run(self.experiment, new.start, new.tags, new.tags[RUN_NAME])
        if _is_active(run) and not self._is_whole(run, entry):
            self._fill(run, entry)
        return run

    def _is_whole(self, run: Run, entry: Entry) -> bool:
        """Logging may have been interrupted, artifacts lost, or a GPU's refit a little apart."""
        if run.info.status != entry.status or not entry.metrics.items() <= run.data.metrics.items():
            return False
        names = {*(f"{name}.json" for name in entry.artifacts), *entry.texts}
        return not names or names <= {x.path for x in self.client.list_artifacts(run.info.run_id)}

    def _fill(self, run: Run, entry: Entry) -> None:
        run_id = run.info.run_id
        # MLflow drops a point that it has at the same time, so a second attempt repeats none.
        agrees = all(run.data.metrics.get(name, x) == x for name, x in entry.metrics.items())
        start = run.info.start_time
        when = start if agrees else max(start + 1, int(time.time() * 1000))
        metrics = [Metric(name, value, when, step) for name, value, step in entry.points()]
        params = [Param(name, str(value)) for name, value in entry.params.items()]
        self.client.log_batch(run_id, metrics, params, synchronous=True)
        for name, content in entry.artifacts.items():
            self.client.log_dict(run_id, content, f"{name}.json")
        for name, text in entry.texts.items():
            self.client.log_text(run_id, text, name)
        self.client.set_terminated(run_id, entry.status, start + entry.milliseconds)

    def _update(self, run: Run, tags: dict[str, str]) -> None:
        if any(tags.get(x) != run.data.tags.get(x) for x in (SUPERSEDED, BEST)):
            tags[RUN_NAME] = _marked(run.info.run_name, tags)
        changes = [RunTag(key, x) for key, x in tags.items() if run.data.tags.get(key) != x]
        if changes and _is_active(run):
            self.client.log_batch(run.info.run_id, tags=changes, synchronous=True)


def _tags(entry: Entry, place: dict[str, str]) -> dict[str, str]:
    return entry.tags | place | {FINGERPRINT: entry.fingerprint}


def _marked(name: str, tags: dict[str, str]) -> str:
    """The runs table shows names and hides tags, so the name carries the marks too."""
    name = name.removeprefix(BEST_PREFIX).removesuffix(SUPERSEDED_SUFFIX)
    is_best, is_superseded = (tags.get(mark) == "true" for mark in (BEST, SUPERSEDED))
    return BEST_PREFIX * is_best + name + SUPERSEDED_SUFFIX * is_superseded


def _is_active(run: Run) -> bool:
    return run.info.lifecycle_stage == LifecycleStage.ACTIVE


def _is_unfinished(run: Run) -> bool:
    return _is_active(run) and run.info.status == "RUNNING"
