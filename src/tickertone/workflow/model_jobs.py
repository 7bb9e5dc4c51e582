"""The jobs that fit a study's models, and predict its test rows."""

import math
from copy import deepcopy
from dataclasses import asdict, replace
from pathlib import Path

from tickertone.digests import digest
from tickertone.models.custom.dependencies import resolve_digest
from tickertone.models.settings import Needs
from tickertone.study.cache import CACHE
from tickertone.study.entries import ENSEMBLE
from tickertone.study.plan import Plan
from tickertone.study.sources import Sources
from tickertone.study.trial import Trial, sweep_of
from tickertone.tables.options import ReadOptions
from tickertone.workflow.data_jobs import ALL_THREADS, DataJobs
from tickertone.workflow.job import Job

# These only serve to estimate how long a job will take.
MAX_EPOCHS, DEFAULT_PRETRAINING_ROWS, HEADLINE_CHARACTERS = 40, 11_000, 60


class ModelJobs(DataJobs):
    def __init__(self, sources: Sources, plan: Plan, workflow_directory: Path) -> None:
        super().__init__(sources, workflow_directory, "time" in plan.fold_schemes)
        self.plan = plan
        self.add_rows("train")  # an error in it is the first to be reported
        # Each of these is by the name of a record.
        self.sweep_parts: dict[str, Job] = {}
        self.ablations: dict[str, Job] = {}
        self.finals: dict[str, Job] = {}
        for label in plan.sweeps:
            self._add_sweep(label)
        for name, trials in plan.ablations.items():
            self.ablations[name] = self._add_fit(Job(name), trials)
        for name in plan.selected | plan.finals:
            self._add_final(name)

    def _add_sweep(self, label: str) -> list[Job]:
        parts = self.plan.sweeps[label]
        for name in [name for name in parts if name not in self.sweep_parts]:
            self.sweep_parts[name] = self._add_fit(Job(sweep_of(label)), parts[name])
        return [self.sweep_parts[name] for name in parts]

    def _add_final(self, name: str) -> Job:
        """An ensemble or a student may ask for it before its turn."""
        if name in self.finals:
            return self.finals[name]
        job = Job(name)
        if trial := self.plan.selected.get(name):
            parts = self._add_sweep(name)
            job.inputs["candidates"] = [part.directory / "record.json" for part in parts]
            job.params["select_by"] = self.study.select_by
            # The best candidate may be any of them, and brings its own files.
            job.threads = max(part.threads for part in parts)
            for part in parts:
                for key in part.inputs.keys() & {"derived", "files", "weights", "tensorflow"}:
                    job.inputs[key] = _merge_paths(job.inputs.get(key), part.inputs[key])
        else:
            trial = self.plan.finals[name]
            members = map(self._add_final, trial.settings["members"] if name == ENSEMBLE else [])
            job.inputs["members"] = [member.directory / "record.json" for member in members]
        return self.finals.setdefault(name, self._add_fit(job, [trial]))

    def _add_fit(self, job: Job, trials: list[Trial]) -> Job:
        job.inputs["train"], folds = self.add_rows("train"), self.study.folds
        fold_count = folds.used or max(2, math.ceil(folds.count / (1 + trials[0].folds["paired"])))
        fit_count = sum(fold_count + trial.refits for trial in trials)
        characters = fit_count * self.character_count * (1 - 1 / folds.count)
        key = self._describe_training(job, "fit", trials, characters)
        job.params["rule"], needs = job.rule, job.needs
        if trials[0].is_cell:
            memory, minutes = needs.memory_mb + len(trials) // 25, needs.minutes + len(trials) // 10
            job.needs = replace(needs, memory_mb=memory, minutes=minutes, group=None)
        elif "candidates" in job.inputs:
            job.needs = replace(needs, group=None)
        if trials[0].model == "custom":
            base = digest([job.rule, job.inputs, repr(job.params), key])
            job.digest = resolve_digest(base, CACHE.glob(f"fits/{job.rule}-*"))
            job.params |= {"code": job.digest, "base_digest": base}
        if (shard_count := min(needs.jobs, fit_count)) > 1:
            shards = [_create_shard(job, index, shard_count) for index in range(shard_count)]
            job.inputs["shards"] = [
                self.add_job(x, "fits", key).directory / "shard" for x in shards
            ]
            job.needs, job.seconds = Needs(2000, extra=needs.extra), needs.start_seconds
        return self.add_job(job, "fits", key)

    def _describe_training(
        self, job: Job, script: str, trials: list[Trial], characters: float
    ) -> list:
        """Fill in what `job` needs to train `trials`. Return the rest of its digest's key."""
        settings = [trial.typed() for trial in trials]
        trials = list(map(self._attach_files, trials))
        files = sorted({file for each in settings for file in each.own_files().values()})
        derived = {Path(file) for trial in trials for file in trial.files.values()} - set(files)
        weights = {path for path in derived if path.name == "weights"}
        # A directory has no checksum, so the file beside it stands for its content.
        derived = derived - weights | {path.with_name("checksum.txt") for path in weights}
        for name, paths in {"files": files, "derived": derived, "weights": weights}.items():
            job.inputs[name] = _merge_paths(job.inputs.get(name), sorted(paths))
        if any(each.requires_tensorflow() for each in settings):
            job.inputs["tensorflow"] = [self.add_environment("tensorflow")]
        code = self.hash_code(script, trials[0].model, "tensorflow" in job.inputs)
        external_code = sorted({each.hash_external_code() for each in settings})
        job.params |= {"trials": list(map(asdict, trials)), "code": digest([code, external_code])}
        job.threads = max(job.threads, *(getattr(each, "threads", 1) for each in settings))
        job.needs = needs = settings[0].needs
        epochs = min(MAX_EPOCHS, getattr(settings[0], "epochs", 1))
        job.seconds = needs.start_seconds + epochs * needs.seconds * characters / 1e5
        return self.hash_content(files)

    def _attach_files(self, trial: Trial) -> Trial:
        settings = trial.typed()
        files = settings.own_files()
        if embedding := getattr(settings, "embedding", None):
            files["vectors"] = self.add_vectors(embedding)
        if options := settings.own_column():
            files["start"] = self.add_column(trial.label, ReadOptions(**options))
        if stage := settings.pretraining():
            unnamed: dict = {"group": "", "name": "", "label": "", "folds": {}, "refits": 0}
            first = Trial(**unnamed, model=trial.model, settings=stage.flat(), seed=trial.seed)
            files["start"] = self._add_pretraining(first).directory / "weights"
        return replace(trial, files={name: str(file) for name, file in files.items()})

    def _add_pretraining(self, stage: Trial) -> Job:
        if stage.typed().has_teacher:
            rows, row_count = self._add_pseudo_labels(stage), stage.settings["headlines"]
        else:
            rows = self.add_rows("outside")
            row_count = DEFAULT_PRETRAINING_ROWS * len(self.study.data.pretraining)
        job = Job("pretrain_model", {"rows": rows})
        key = self._describe_training(job, "pretrain", [stage], row_count * HEADLINE_CHARACTERS)
        return self.add_job(job, "fits", key)

    def _add_pseudo_labels(self, stage: Trial) -> Path:
        data, count = self.study.data, stage.settings["headlines"]
        teacher = self._add_final(label := stage.settings["teacher"])
        needs = (self.plan.finals | self.plan.selected)[label].typed().needs
        parts = ["train", "test", "outside"] if data.pretraining else ["train", "test"]
        job = Job("label_corpus", params={"count": count, "seed": stage.seed}, threads=ALL_THREADS)
        job.inputs = {
            "record": teacher.directory / "record.json",
            "teacher": teacher.directory / "model",
            "rows": list(map(self.add_rows, parts)),
            "files": data.corpus,
            "derived": self.derived_corpus,
        }
        job.needs = replace(needs, group=None, minutes=720)
        job.seconds = needs.seconds * count * HEADLINE_CHARACTERS / 1e6
        key = [self.hash_content(data.corpus), self.hash_code("label_corpus")]
        return self.add_job(job, "rows", key).directory / "lessons.json"

    def add_predictions(self) -> list[Path]:
        """One job for the models that share an environment, as its libraries are slow to load."""
        needs_by_rule: dict[str, dict[str, Needs]] = {}
        for name, trial in (self.plan.finals | self.plan.selected).items():
            needs = trial.typed().needs
            if name != ENSEMBLE:
                rule = "predict_test_pretrained" if needs.extra else "predict_test"
                needs_by_rule.setdefault(rule, {})[name] = needs
        files = []
        for rule, needs_by_name in needs_by_rule.items():
            fits = [self.finals[name] for name in needs_by_name]
            job = Job(rule, {"test": self.add_rows("test")})
            job.inputs["records"] = [fit.directory / "record.json" for fit in fits]
            job.inputs["models"] = [fit.directory / "model" for fit in fits]
            job.params = {"names": list(needs_by_name), "is_timed": not self.study.deterministic}
            job.needs = replace(max(needs_by_name.values(), key=lambda x: x.memory_mb), group=None)
            job.threads = max(fit.threads for fit in fits)
            job = self.add_job(job, "fits", self.hash_code("predict_test"))
            files.append(job.directory / "predictions.json")
        return files


def _merge_paths(*groups: Path | list[Path] | None) -> list[Path]:
    return sorted({path for group in groups if isinstance(group, list) for path in group})


def _create_shard(whole: Job, index: int, count: int) -> Job:
    """Return a job for every `count`th of a slow model's fits, so that they run in parallel."""
    shard, start_seconds = deepcopy(whole), whole.needs.start_seconds
    shard.rule, shard.params["shard"] = f"{whole.rule}_fits", (index, count)
    shard.seconds = start_seconds + (whole.seconds - start_seconds) / count
    return shard
