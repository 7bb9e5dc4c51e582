"""What the Snakefile does once before the jobs, and once after them."""

import atexit
import gc
import json
import os
import sys
import tempfile
import uuid
from pathlib import Path

from filelock import FileLock

from tickertone.code import PACKAGE
from tickertone.errors import InputError
from tickertone.study.cache import RUN_LOCKS
from tickertone.workflow import progress_estimate
from tickertone.workflow.closing import closing
from tickertone.workflow.home import ERROR_PREFIX
from tickertone.workflow.job_context import SIGNATURES_VARIABLE
from tickertone.workflow.messages import format_start_message
from tickertone.workflow.study_jobs import StudyJobs


def plan_study(workflow_directory: Path, config: dict) -> StudyJobs:
    """Plan the study that `config` selects, and export what the jobs' processes need to know."""
    gc.set_threshold(100_000)  # planning makes many objects, and next to no garbage
    try:
        jobs = StudyJobs(workflow_directory, config)
    except InputError as error:
        sys.exit(f"{ERROR_PREFIX}{error}")
    jobs.checksums.save()
    progress_estimate.planned_jobs += jobs.by_digest.values()
    with tempfile.NamedTemporaryFile("w", prefix="tickertone-", delete=False) as file:
        json.dump(jobs.signatures, file)
    atexit.register(Path(file.name).unlink, missing_ok=True)
    os.environ[SIGNATURES_VARIABLE] = file.name
    os.environ["TICKERTONE_PATH"] = str(PACKAGE.parent)
    os.environ["TICKERTONE_LOCKS"] = str(workflow_directory / "envs")
    if any(file.stem in sys.stdlib_module_names for file in Path().glob("*.py")):
        os.environ["PYTHONSAFEPATH"] = "1"  # Snakemake starts some jobs by `python -m snakemake`
    return jobs


class RunHooks:
    def __init__(self, jobs: StudyJobs) -> None:
        self.jobs = jobs
        self.lock = FileLock(RUN_LOCKS / f"{uuid.uuid4().hex}.lock")  # `clean` waits for it

    def start_run(self) -> None:
        self.lock.acquire()
        atexit.register(Path(self.lock.lock_file).unlink, missing_ok=True)
        self.initial_version = self._read_version()
        self.initial_tracking = self._read_tracking()
        print(format_start_message(self.jobs.plan, self.jobs.changed_settings), file=sys.stderr)

    def finish_run(self) -> None:
        """Print the leaderboard, unless the run did not go as far as publishing and logging."""
        jobs, version = self.jobs, self._read_version()
        is_new = version != self.initial_version
        if not version:
            message = "Those jobs are done and kept. Run the whole study to publish their results."
            print(message, file=sys.stderr)
        elif is_new or self._read_tracking() != self.initial_tracking:
            summary = closing(jobs.study, bool(jobs.sources.gold), jobs.output_directory, is_new)
            print(summary, file=sys.stderr)
        gc.freeze()  # so that it exits without a last collection

    def _read_version(self) -> str:
        return self.jobs.version_file.read_text() if self.jobs.version_file.exists() else ""

    def _read_tracking(self) -> list[tuple[Path, int]]:
        files = self.jobs.tracking_directory.glob("*.json")
        return [(file, file.stat().st_mtime_ns) for file in files]
