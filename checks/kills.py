"""Stop the sample study at seeded moments, run the same command again, and compare the end.

python -m checks.kills [--kills 30] [--each 10] [--seed 0] [SETTING=VALUE ...]

Every stop is run to its end. The study is then put back as it was stopped, and goes on to its next
moment. With `--each 1`, each stop has a new study, which takes longer.
"""

import argparse
import os
import random
import re
import shlex
import shutil
import signal
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path
from tempfile import mkdtemp

from checks.outcome import differences, outcome
from checks.project import Project

WAYS = ("SIGKILL", "Ctrl-C", "SIGKILL of Snakemake alone", "Ctrl-C")
STARTED = re.compile(r"log: \S+/(\S+)\.log\n +jobid: (\d+)")
FINISHED = re.compile(r"Finished jobid: (\d+)")
UNLOCK = re.compile(r"^ +(.* --unlock)$", re.MULTILINE)


@dataclass(frozen=True)
class Moment:
    """Counted from a job's end, so that it is the same stage of the study on a busier machine."""

    jobs: int
    seconds: float
    way: str


class Attempt:
    """One run of the command."""

    def __init__(self, project, moment=None):
        self.output, self.ends, self.stopped, self.timer = "", [], False, None
        self.process, began = project.start(project.command()), time.monotonic()
        self._arm(moment)
        for line in self.process.stdout:  # until the last of its processes has gone
            self.output += line
            if FINISHED.search(line):
                self.ends.append(time.monotonic() - began)
                self._arm(moment)
        self.succeeded = self.process.wait() == 0
        if self.timer:
            self.timer.cancel()
        names = {number: name for name, number in STARTED.findall(self.output)}
        self.started = set(names.values())
        self.finished = {names[each] for each in FINISHED.findall(self.output) if each in names}

    def _arm(self, moment):
        if moment and len(self.ends) >= moment.jobs and not self.timer:
            self.timer = threading.Timer(moment.seconds, self._stop, [moment.way])
            self.timer.start()

    def _stop(self, way):
        with suppress(ProcessLookupError):
            if way == "Ctrl-C":
                os.killpg(self.process.pid, signal.SIGINT)
            elif way == "SIGKILL":
                os.killpg(self.process.pid, signal.SIGKILL)
            else:
                self.process.kill()
            self.stopped = True


def draw_moments(ends, count, seed):
    """One in each equal part of an undisturbed run, whose jobs ended at `ends` seconds."""
    draw, moments = random.Random(seed), []
    for number in range(count):
        when = ends[-1] * (number + draw.random()) / count
        before = [0, *(end for end in ends if end <= when)]
        moments.append(Moment(len(before) - 1, when - before[-1], WAYS[number % len(WAYS)]))
    return moments


def stop_in_turn(project, moments):
    """Stop one study at each moment. After each, yields its attempts so far."""
    attempts = []
    for moment in moments:
        done = sum(len(attempt.finished) for attempt in attempts)
        _unlock_if_told(project)
        attempts.append(Attempt(project, replace(moment, jobs=moment.jobs - done)))
        yield attempts


def finish(project, attempts, expected):
    """Run the same command to its end. Returns all that sets it apart from an undisturbed run."""
    _unlock_if_told(project)
    faults, finished = [], set()
    for attempt in [*attempts, Attempt(project)]:
        if not (attempt.succeeded or attempt.stopped):
            return [f"the command failed:\n{attempt.output}"]
        faults += [f"{job} was redone" for job in sorted(attempt.started & finished)]
        finished |= attempt.finished
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:  # MLflow keeps a store open
        found = fresh.submit(outcome, project).result()
    faults += [f"{name} differs" for name in differences(found, expected)]
    return faults + [f"{path} is left over" for path in project.results.glob("unfinished/*/")]


def _unlock_if_told(project):
    if any(project.folder.glob(".snakemake/locks/*")):
        refusal = project.snakemake(succeeds=False)
        project.run(shlex.split(UNLOCK.search(refusal)[1]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=30)
    parser.add_argument("--each", type=int, default=10, help="how many follow in one study")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("settings", nargs="*", metavar="SETTING=VALUE", help="for --config")
    options, scratch = parser.parse_args(), Path(mkdtemp(prefix="tickertone-kills-"))
    sys.stdout.reconfigure(line_buffering=True)

    def create_project(name):
        project = Project.create(scratch / name)
        return replace(project, settings=(*project.settings, *options.settings))

    undisturbed = Attempt(reference := create_project("undisturbed"))
    assert undisturbed.succeeded, undisturbed.output
    expected = outcome(reference)
    print(f"Undisturbed: {len(undisturbed.ends)} jobs in {undisturbed.ends[-1]:.0f} s.")
    moments = draw_moments(undisturbed.ends, options.kills, options.seed)
    studies, failed = -(-options.kills // options.each), 0
    for number in range(studies):
        project, own = create_project(f"study{number}"), moments[number::studies]
        for moment, attempts in zip(own, stop_in_turn(project, own), strict=True):
            stopped = shutil.copytree(project.folder, scratch / "stopped", symlinks=True)
            faults = finish(project, attempts, expected)
            print(f"{_describe(moment, attempts[-1])}: {'; '.join(faults) or 'as undisturbed'}")
            if faults:
                failed += 1
                project.folder.rename(scratch / f"failed{failed}")
            shutil.rmtree(project.folder, ignore_errors=True)
            stopped.rename(project.folder)  # the next moment comes on top of this one
    if failed:
        sys.exit(f"{failed} of {len(moments)} went wrong. They are kept in {scratch}.")
    shutil.rmtree(scratch)
    print(f"All {len(moments)} ended as the undisturbed run.")


def _describe(moment, attempt):
    cut = ", ".join(sorted(attempt.started - attempt.finished)) or "no job"
    effect = "too late" if attempt.succeeded else f"in {cut}"
    return f"{moment.way} {moment.seconds:.1f} s after job {moment.jobs}, {effect}"


if __name__ == "__main__":
    main()
