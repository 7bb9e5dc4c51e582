"""What every rule's script runs within: its log, its error message, and atomic outputs."""

import json
import logging
import os
import re
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from tickertone.credentials import without_credentials
from tickertone.durable import move_into_place
from tickertone.errors import InputError
from tickertone.extras import require_extras
from tickertone.study.cache import get_stat_signature
from tickertone.threads import limit_threads
from tickertone.workflow.environments import find_interpreter
from tickertone.workflow.home import CLEAR_LINE, ERROR_PREFIX, TERMINAL_VARIABLE

SIGNATURES_VARIABLE = "TICKERTONE_SIGNATURES"  # names a file: the inputs' state at planning time
INTERRUPTED = "The run was stopped. Finished work is kept, and the next run goes on from it."
# As the system, SQLite and NumPy each report it. Not all of them give an error number.
DISK_FULL = re.compile(
    r"No space left on device|Disk quota exceeded|disk is full|"
    r"Not enough free space|\d+ requested and \d+ written"
)
SHARED_OUTPUTS = {"vectors.bin", "tokens.txt"}  # hard-linked elsewhere, and so made read-only

logger = logging.getLogger("tickertone")


@dataclass(frozen=True)
class JobPaths:
    """A job's files as Paths, under their names in the rule."""

    input: SimpleNamespace
    output: SimpleNamespace  # temporary paths, renamed to the real ones if the job succeeds
    directory: Path  # of the real outputs
    checkpoints: Path  # a directory that outlives a stopped job
    start_time: float = field(default_factory=time.perf_counter)

    def get_elapsed_seconds(self) -> float:
        return time.perf_counter() - self.start_time


@contextmanager
def log_job(snakemake: Any) -> Iterator[None]:
    """Send all output to the rule's log, and turn an exception into a message and exit status."""
    limit_threads(snakemake.threads)
    _redirect_output(Path(snakemake.log[0]))
    try:
        with require_extras(f"The rule {snakemake.rule}"):
            yield
    except KeyboardInterrupt:
        print(f"{ERROR_PREFIX}{INTERRUPTED}\n", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
    except Exception as error:
        message = without_credentials(_describe_error(error, snakemake.rule))
        logger.error("%s%s\n", ERROR_PREFIX, message)
        sys.exit(1)


@contextmanager
def run_job(snakemake: Any) -> Iterator[JobPaths]:
    """As `log_job`, for a job whose outputs are in one cache directory. Each appears atomically."""
    from filelock import FileLock

    for name in [name for name in os.environ if name.startswith("MLFLOW_TRACKING_")]:
        del os.environ[name]  # only the rule `track` needs the store's address and password
    log = Path(snakemake.log[0])
    workspace = log.parents[1] / "unfinished" / log.stem
    outputs = {name: Path(path) for name, path in snakemake.output.items()}
    directory = next(iter(outputs.values())).parent
    staging, scratch = directory / ".staging", workspace / "scratch"
    # A job that outlived its Snakemake process may still hold the lock.
    with log_job(snakemake), FileLock(directory / ".lock"):
        signatures = json.loads(Path(os.environ[SIGNATURES_VARIABLE]).read_text())
        for empty in (staging, scratch):
            shutil.rmtree(empty, ignore_errors=True)
            empty.mkdir(parents=True)
        tempfile.tempdir = str(scratch.resolve())
        inputs = {name: _convert_to_paths(value) for name, value in snakemake.input.items()}
        staged = {name: staging / path.name for name, path in outputs.items()}
        try:
            yield JobPaths(
                SimpleNamespace(inputs),
                SimpleNamespace(staged),
                directory,
                workspace / "checkpoints",
            )
            _check_unchanged(signatures, set(map(Path, snakemake.input)), workspace)
            for name, path in outputs.items():
                _install_output(staged[name], path)
        finally:
            for temporary in (staging, scratch):
                shutil.rmtree(temporary, ignore_errors=True)
        shutil.rmtree(workspace, ignore_errors=True)


def switch_to_tensorflow(snakemake: Any) -> None:
    """Restart the script in TensorFlow's environment, if the job needs it and this one lacks it."""
    if not snakemake.input.get("tensorflow"):
        return
    if host_packages := os.environ.pop("TICKERTONE_HOST_PACKAGES", None):
        # Snakemake appended them to sys.path, and they are built for another Python.
        sys.path[:] = [path for path in sys.path if path not in json.loads(host_packages)]
    elif not find_spec("tensorflow"):
        streams = {number: os.dup(number) for number in (1, 2)}
        with log_job(snakemake):
            interpreter = find_interpreter("tensorflow", Path(snakemake.input.tensorflow[0]))
        for number, original in streams.items():
            os.dup2(original, number)
        packages = [path for path in sys.path if path.endswith("-packages")]
        os.environ["TICKERTONE_HOST_PACKAGES"] = json.dumps(packages)
        os.execv(interpreter, [str(interpreter), *sys.argv])


def _convert_to_paths(value: str | list[str]) -> Path | list[Path]:
    return Path(value) if isinstance(value, str) else list(map(Path, value))


def _install_output(staged: Path, output: Path) -> None:
    """Snakemake refuses to remake a read-only output unless it is a symbolic link."""
    if output.name in SHARED_OUTPUTS:
        move_into_place(staged, content := output.with_name(f"shared-{output.name}"))
        staged.symlink_to(content.name)
    move_into_place(staged, output)


def _check_unchanged(signatures: dict[str, str], inputs: set[Path], workspace: Path) -> None:
    """Refuse to store a result under a digest of files that have since been edited."""
    modules = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for name, planned in signatures.items():
        file = Path(name)
        was_read = name in modules or not inputs.isdisjoint([file, *file.parents])
        if was_read and get_stat_signature(file) != planned:
            shutil.rmtree(workspace, ignore_errors=True)
            raise InputError(f"{name} changed while the study ran. Run the same command again.")


def _describe_error(error: Exception, rule: str) -> str:
    details = "".join(traceback.format_exception(error))
    if DISK_FULL.search(details):
        return (
            f"The disk is full, so {rule} could not write its results. Finished work is kept. "
            "Free some space, and run the same command again."
        )
    return str(error) if isinstance(error, InputError) else f"{rule} failed.\n{details}"


def _redirect_output(log: Path) -> None:
    """The log gets everything, native libraries' output too. The terminal gets our messages."""
    terminal = os.fdopen(os.dup(sys.stderr.fileno()), "w")
    with log.open("w") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())
    logger.setLevel(logging.INFO)
    logger.propagate = False
    logger.addHandler(handler := logging.StreamHandler(terminal))
    if os.environ.get(TERMINAL_VARIABLE):  # the logger plugin shows progress and errors itself
        handler.addFilter(lambda x: x.levelno < logging.ERROR and x.name != "tickertone.progress")
        if terminal.isatty():
            handler.setFormatter(logging.Formatter(f"{CLEAR_LINE}%(message)s"))
    logger.addHandler(logging.StreamHandler(sys.stderr))
