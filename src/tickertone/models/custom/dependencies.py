"""Which of the project's files a user's model imports or opens, as its fits show.

A job records them in its cache directory as it goes, as a compiler writes a dependency file. The
next plan reuses that directory only while they all have the recorded content.
"""

import inspect
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from tickertone.code import hash_source
from tickertone.digests import digest

DEPENDENCY_FILE = "dependencies.json"
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR
_listeners: list[Callable[[Path, bool], None]] = []


def hash_dependency(key: str) -> str:
    """Return a digest of a file or a directory's listing. `key` is `PATH` or `PATH::FUNCTION`."""
    name, _, entry_point = key.partition("::")
    if (path := Path(name)).is_dir():
        return digest(sorted(x.name for x in path.iterdir() if x.name != "__pycache__"))
    return hash_source(path, entry_point) if path.is_file() else "absent"


def resolve_digest(base_digest: str, job_directories: Iterable[Path]) -> str:
    """Return the digest of an earlier job whose dependencies are unchanged, or else a new one.

    `base_digest` covers all but the dependencies. A directory's name ends in its job's digest.
    """
    current: dict[str, str] = {}
    for directory in sorted(job_directories):
        recorded = read_dependencies(directory).get(base_digest)
        if recorded is not None:
            current |= {key: hash_dependency(key) for key in recorded.keys() - current.keys()}
            if recorded.items() <= current.items():
                return directory.name.rpartition("-")[2]
    return digest([base_digest, current])


def read_dependencies(job_directory: Path) -> dict[str, dict[str, str]]:
    """Return the digest of each dependency, under the job's base digest."""
    file = job_directory / DEPENDENCY_FILE
    return json.loads(file.read_text()) if file.is_file() else {}


class DependencyLog:
    """The dependencies of this process's fits. With a job, each is saved when it is first read."""

    def __init__(self) -> None:
        self.digests: dict[str, str] = {}
        self.written: set[str] = set()  # the model's own logs and caches are no inputs
        self.job: tuple[Path, str] | None = None

    def attach_job(self, job_directory: Path, base_digest: str) -> None:
        self.job = job_directory, base_digest
        self.digests = read_dependencies(job_directory).get(base_digest, {})

    def add_read(self, key: str) -> None:
        if key not in self.digests and key not in self.written:
            self.digests[key] = hash_dependency(key)
            self._save()

    def add_write(self, key: str) -> None:
        self.written.add(key)
        if self.digests.pop(key, None):
            self._save()

    def _save(self) -> None:
        if self.job:
            directory, base_digest = self.job
            (partial := directory / ".partial").write_text(json.dumps({base_digest: self.digests}))
            partial.replace(directory / DEPENDENCY_FILE)


dependency_log = DependencyLog()


@contextmanager
def trace_file_access(listener: Callable[[Path, bool], None]) -> Iterator[None]:
    """Call `listener(path, is_write)` before Python opens a file or lists a directory."""
    _install_audit_hook()
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.clear()


@cache
def _install_audit_hook() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple) -> None:
    if not _listeners or event not in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
        return
    if not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    if event == "os.listdir" and "importlib" in inspect.stack(0)[1].filename:
        return  # a search for a module, which any new file in the project would change
    is_write = event == "open" and bool(arguments[2] & WRITE_FLAGS)
    listener = _listeners.pop()  # its own file access is not traced
    try:
        listener(Path(os.path.normpath(Path.cwd() / os.fsdecode(arguments[0]))), is_write)
    finally:
        _listeners.append(listener)
