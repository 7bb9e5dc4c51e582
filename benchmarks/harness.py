"""What every benchmark is given, and what it reports."""

import importlib
import resource
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, fields
from itertools import islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import pandas as pd
import smart_open
from joblib.externals.loky import get_reusable_executor

from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.records import Run, load_runs
from tickertone.study.loading import load_study
from tickertone.study.settings import Study
from tickertone.study.trial import Trial

REPEATS = 3


@dataclass(frozen=True)
class Outcome:
    ours: float  # seconds
    baseline: float | None  # None where there is no peer, or its program is absent
    threads: int
    work: str
    check: str  # how the two sides' results compare


@dataclass(frozen=True)
class Bench:
    name: str
    size: str
    study: str
    threads: int
    scratch: Path
    glove: Path | None
    unitok: Path | None

    def pick(self, small: Any, large: Any) -> Any:
        return small if self.size == "small" else large

    def settings(self) -> Study:
        return load_study(Path(), {"study": self.study})[0]

    def file(self, name: str) -> Path:
        return Path("results", self.study, name)

    def runs(self, pattern: str) -> list[Run]:
        """The published runs as they were asked for, to be fitted again."""
        held = load_runs(sorted(self.file("records").glob(f"{pattern}.json")))
        return [
            Run(**{each.name: getattr(run, each.name) for each in fields(Trial)}) for run in held
        ]

    def rows(self, name: str = "train") -> pd.DataFrame:
        return load_prepared(self.file(f"data/{name}.json"))

    def text(self, lines: int) -> tuple[Path, int]:
        """Up to this many lines of the corpus's last file, uncompressed, and their number."""
        source = (self.settings().data.corpus or [self.file("corpus/generated.txt")])[-1]
        with smart_open.open(source, encoding="utf-8") as corpus:
            head = list(islice(corpus, lines))
        (self.scratch / "text.txt").write_text("".join(head), encoding="utf-8")
        return self.scratch / "text.txt", len(head)


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - started, result


def alternate(*sides: Callable[[], Any]) -> tuple[list[float], list[Any]]:
    """Each side's median seconds, over runs that take turns, and its last result."""
    rounds = [[timed(side) for side in sides] for _ in range(REPEATS)]
    medians = [statistics.median(x for x, _ in runs) for runs in zip(*rounds, strict=True)]
    return medians, [result for _, result in rounds[-1]]


def in_fresh_process(work: Callable[..., Any], *arguments: Any) -> tuple[Any, int]:
    """The result and the peak memory in MB. No benchmark finds another's caches warm."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_run, work, *arguments).result()


def _run(work: Callable[..., Any], *arguments: Any) -> tuple[Any, int]:
    result = work(*arguments)
    get_reusable_executor().shutdown()  # or joblib's idle workers keep this process alive
    return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def measure(bench: Bench) -> list[Outcome]:
    module = "blstm" if bench.name in ("slstm", "elstm") else bench.name
    module = "predict" if module.startswith("predict") else module
    return list(importlib.import_module(f"benchmarks.{module}").measure(bench))
