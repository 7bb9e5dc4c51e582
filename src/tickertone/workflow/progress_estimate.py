"""How much of a run is done, and how long the rest will take."""

import time
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # every Snakemake in this environment imports this module, so it stays light
    from tickertone.workflow.job import Job

PRIOR_SECONDS = 20  # of work, after which this machine's pace counts as much as the estimates
planned_jobs: list[Job] = []  # the Snakefile fills this, and the logger plugin reads it


def estimate_duration(jobs: Collection[Job], cores: int) -> float:
    """Return the seconds for `jobs`, in topological order: the critical path, or all the work."""
    end_times: dict[Path, float] = {}
    for job in jobs:
        start = max((end_times.get(path.parent, 0) for path in job.input_paths), default=0)
        end_times[job.directory] = start + job.seconds / min(job.threads, cores)
    return max([*end_times.values(), sum(job.seconds for job in jobs) / cores])


def format_duration(seconds: float) -> str:
    """
    >>> format_duration(2), format_duration(44), format_duration(200), format_duration(9000)
    ('5 seconds', '45 seconds', '3 minutes', '2.5 hours')
    """
    if seconds < 95:
        return f"{5 * max(1, round(seconds / 5))} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:.1f} hours"


@dataclass
class ProgressEstimate:
    """Follows Snakemake's job events. A job is taken to cost the mean of its rule's jobs."""

    pending: Counter[str]  # jobs not yet started, by rule
    running: dict[int, tuple[str, int, float]] = field(default_factory=dict)  # rule, threads, start
    expected_seconds: float = PRIOR_SECONDS
    actual_seconds: float = PRIOR_SECONDS
    max_parallel_threads: int = 1
    start_time: float = field(default_factory=time.monotonic)
    fraction: float = 0

    def start_job(self, job_id: int, rule: str, threads: int) -> None:
        self.pending[rule] -= 1
        self.running[job_id] = rule, threads, time.monotonic()
        busy_threads = sum(threads for _, threads, _ in self.running.values())
        self.max_parallel_threads = max(self.max_parallel_threads, busy_threads)

    def finish_job(self, job_id: int) -> None:
        if job_id in self.running:
            rule, threads, start_time = self.running.pop(job_id)
            self.expected_seconds += _estimate_rule(rule)
            self.actual_seconds += threads * (time.monotonic() - start_time)

    def measure_progress(self) -> tuple[float, float]:
        """Return the fraction that is done and the seconds to go, at the pace so far."""
        now, pace = time.monotonic(), self.actual_seconds / self.expected_seconds
        work = sum(pace * _estimate_rule(rule) * count for rule, count in (+self.pending).items())
        for rule, threads, start_time in self.running.values():
            expected, spent = pace * _estimate_rule(rule), threads * (now - start_time)
            work += max(expected - spent, spent / 10)
        seconds, elapsed = work / self.max_parallel_threads, now - self.start_time
        self.fraction = max(self.fraction, min(0.99, elapsed / (elapsed + seconds + 1e-9)))
        return self.fraction, seconds


def _estimate_rule(rule: str) -> float:
    estimates = [job.seconds for job in planned_jobs if job.rule == rule]
    return sum(estimates) / len(estimates) if estimates else 0.5
