"""All of a study's jobs: its fits, and then its report, its publication and its logging."""

import json
import os
import re
import time
from functools import cached_property
from pathlib import Path

from tickertone.digests import digest
from tickertone.errors import InputError
from tickertone.models.settings import Needs
from tickertone.study.cache import CACHE, RESULTS
from tickertone.study.loading import load_study
from tickertone.study.plan import Plan
from tickertone.study.sources import Sources
from tickertone.tracking.location import shown_uri, sqlite_file
from tickertone.tracking.relocation import finished_logging, holds_study
from tickertone.workflow.job import Job
from tickertone.workflow.messages import list_notes
from tickertone.workflow.model_jobs import ModelJobs
from tickertone.workflow.user_files import get_next_revision, make_private

TABLES = """ablation_tests ablations by_class by_company by_period changes claim_tests claims
confusion coverage embeddings error_summary metric_agreement model_tests opposite_signs ranks
seen_in_training suspect_labels sweep_effects worst_rows""".split()
TOP_LEVEL_FILES = "report.html leaderboard.csv leaderboard.md leaderboard.tex study.json".split()


class StudyJobs(ModelJobs):
    """What the rules in rules/ read: a study's jobs, with their paths and parameters."""

    def __init__(self, workflow_directory: Path, config: dict) -> None:
        study, self.changed_settings = load_study(workflow_directory, config)
        sources = Sources(study)
        super().__init__(sources, Plan(study, sources.has_company), workflow_directory)
        self.output_directory = RESULTS / study.study
        self.tracking_directory = CACHE / "logged" / study.study
        self.requested_files: set[str] = set()  # published files that are targets or inputs
        self.report = self._add_report()
        self.publish = self._add_publish()
        self.track = Job("track", {"version": self.version_file}, seconds=7)
        self.track.seconds += sum(len(x.params.get("trials", ())) for x in self.fits.values()) / 30
        self.add_job(self.track, "logged", self.hash_code("track"))
        final_digests = {job.digest for job in self.finals.values()}
        for job in self.by_digest.values():
            if job.rule in self.finals and job.digest not in final_digests:
                raise InputError(f"models: the name {job.rule} is taken. Choose another.")

    @property
    def fits(self) -> dict[str, Job]:
        """By the name of their record. An ensemble comes after its members."""
        finals = {name: self.finals[name] for name in self.plan.selected | self.plan.finals}
        return self.sweep_parts | self.ablations | finals

    def _add_report(self) -> Job:
        study, plan = self.study, self.plan
        embeddings = list(map(self.add_description, study.embeddings))
        parts = ["train", "test"]
        if self.sources.gold:
            parts.append("gold")
        if self.sources.pinned(study.data.train) or len(self.rows.dates):
            parts.append("dates")
        if "outside" in self.row_files:
            parts.append("outside")
        about = {key: getattr(study, key) for key in ("study", "title", "sample", "select_by")}
        candidate_count = sum(len(job.params["trials"]) for job in self.sweep_parts.values())
        job = Job("report", needs=Needs(1000 + candidate_count // 25))
        job.seconds = 4 + len(self.fits) / 5
        job.inputs = {
            "records": [fit.directory / "record.json" for fit in self.fits.values()],
            "embeddings": embeddings,
            "rows": list(map(self.add_rows, parts)),
            "predictions": self.add_predictions(),
        }
        job.params = {
            "names": list(self.fits),
            "about": about | {"notes": list_notes(plan), "grids": plan.grids},
            "provenance": {"licence": study.data.licence, "uses_company": plan.has_company},
            "code": self.hash_code("write_report"),
        }
        return self.add_job(job, "reports")

    def _add_publish(self) -> Job:
        parts = {f"models/{name}": job.directory / "model" for name, job in self.finals.items()}
        parts |= {f"embeddings/{name}.bin": file for name, file in self.vector_files.items()}
        if any(each.method != "pretrained" for each in self.study.embeddings.values()):
            parts |= {f"corpus/{file.name}": file for file in [*self.derived_corpus, self.tokens]}
        job = Job("publish", {"report": self.report.directory / "study"})
        job.inputs["parts"] = list(parts.values())
        job.params = {"names": list(parts), "revision": get_next_revision(self.output_directory)}
        job.params["cache_directories"] = [str(x.directory) for x in self.by_digest.values()]
        return self.add_job(job, "published", self.hash_code("publish"))

    @property
    def version_file(self) -> Path:
        """It exists only while the published study is the planned one."""
        return self.output_directory / f"version-{self.publish.digest}.txt"

    def write_plan_file(self) -> Path:
        """Return an input of `publish` that is new whenever the published study is outdated.

        Snakemake makes a missing intermediate file only for a job that has another reason to run.
        Without this input, an outdated published file would pass for current.
        """
        file = CACHE / "plans" / self.study.study / f"{self.publish.digest}.json"
        is_published = self.version_file.exists()
        if not (is_published and file.exists()):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(self.publish.params))
            if is_published:
                os.utime(file, (0, 0))
        return file

    @cached_property
    def tracking_file(self) -> Path:
        """The output of `track`. A SQLite store that was lost, moved or replaced gets a new one."""
        name, directory = self.study.study, self.tracking_directory
        prefix, store = digest([self.track.digest, shown_uri()]), sqlite_file()
        manifest = self.output_directory / "study.json"
        if not store or (holds_study(store, name) and finished_logging(store, name, manifest)):
            for file in directory.glob(f"{prefix}-*.json"):
                return file
        return directory / f"{prefix}-{time.time_ns()}.json"

    def build_published_pattern(self) -> str:
        """Return a regular expression for the published files' paths within the study."""
        labels = {job.params["trials"][0]["label"] for job in self.finals.values()}
        names = [*TOP_LEVEL_FILES, "changes.txt", "models/catalogue.json", "data/folds.csv"]
        names += [f"tables/{name}.csv" for name in TABLES]
        names += [f"predictions/{label}.json" for label in sorted(labels)]
        names += [f"{label}/sweep.csv" for label in self.plan.sweeps]
        names += [f"records/{name}.json" for name in self.fits]
        names += [f"records/embedding_{name}.json" for name in self.study.embeddings]
        names += [f"data/{part}.json" for part in self.row_files]
        names += [name for name in self.publish.params["names"] if not name.startswith("models/")]
        model_files = r"(?:model\.json|calibration\.json|words\.txt|vectors\.bin|seed\d+/.+)"
        return "|".join(
            [*map(re.escape, names), f"models/(?:{'|'.join(self.finals)})/{model_files}"]
        )

    def request_published_file(self, path: str) -> Path:
        """Return the input of a published file's job. Snakemake refuses a read-only output."""
        self.requested_files.add(path)
        make_private(self.output_directory / path)
        return self.version_file
