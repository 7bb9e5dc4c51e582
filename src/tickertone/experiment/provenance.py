"""Stamping runs with what they were made from."""

import subprocess
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from tickertone.digests import short_checksum
from tickertone.experiment.records import Run


def stamp_start(runs: list[Run], rule: str, code: str, train: Path) -> None:
    """This completes the fingerprints, under which checkpoints are kept."""
    read_once = cache(short_checksum)
    for run in runs:
        files = {"train": train} | {name: Path(file) for name, file in run.files.items()}
        run.rule = rule
        run.digests |= {"code": code, **{name: read_once(file) for name, file in files.items()}}


def stamp_finish(runs: list[Run]) -> None:
    commit, now = git_commit(), datetime.now(UTC).isoformat(timespec="milliseconds")
    for run in runs:
        run.commit, run.fitted_at = commit, now


def git_commit() -> str:
    """The project's commit, with `-dirty` if it has changes. Empty outside a git repository."""
    command = "git describe --always --abbrev=40 --dirty --exclude='*'"
    return subprocess.run(command, shell=True, capture_output=True, text=True).stdout.strip()
