"""The planned jobs, each under a digest of the content, settings and code that it is made from."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from tickertone.digests import digest, files_in, short_checksum
from tickertone.models.settings import Needs
from tickertone.study.cache import CACHE, FileChecksums, get_stat_signature
from tickertone.study.sources import Sources
from tickertone.workflow.code_groups import get_library_versions, list_source_files
from tickertone.workflow.job import Job


class Jobs:
    def __init__(self, sources: Sources, workflow_directory: Path) -> None:
        self.sources, self.workflow_directory = sources, workflow_directory
        self.checksums = FileChecksums()
        self._hash_source = cache(self.checksums.compute_for_source)
        self.by_digest: dict[str, Job] = {}  # in topological order
        self.signatures: dict[str, str] = {}  # of the files that the digests cover

    def add_job(self, job: Job, kind: str, key: Any = None) -> Job:
        """Register `job` in the cache directory `kind`, and return the registered job.

        Its digest covers its input paths, its parameters and `key`. The path of an input that
        another job makes holds that job's digest, and `key` must cover the content of any other.
        """
        # As text, because Snakemake reruns a job whose parameters differ even in order.
        job.digest = job.digest or digest([job.rule, job.inputs, repr(job.params), key])
        job.directory = CACHE / kind / f"{job.rule}-{job.digest}"
        return self.by_digest.setdefault(job.digest, job)

    def hash_code(self, script: str, model: str = "", tensorflow: bool = False) -> str:
        """Return a digest of a script, the source files that it runs, and its libraries."""
        files = list_source_files(script, model)
        self.watch_files(files)
        files = [*files, self.workflow_directory / f"rules/scripts/{script}.py"]
        versions = get_library_versions(script, model, tensorflow)
        return digest([list(map(self._hash_source, files)), versions])

    def hash_content(self, paths: Iterable[Path]) -> list[str]:
        """Return a digest of each file or directory. A pinned download's job checks its own."""
        digests = []
        for path in paths:
            self.watch_files(files_in(path))
            if pinned := self.sources.pinned(path):
                digests.append(pinned[str(path)])
            else:
                files = files_in(self.sources.copy_of(path) or path)
                digests.append(digest(list(map(self.checksums.compute, files))))
        return digests

    def watch_files(self, files: Iterable[Path]) -> None:
        """Record the files' state, so that a job can tell if one is edited while the study runs."""
        for file in files:
            if str(file) not in self.signatures:
                self.signatures[str(file)] = get_stat_signature(file)

    def add_environment(self, library: str) -> Path:
        """Return the file that names an interpreter with `library`: gensim or tensorflow."""
        lock_file = self.workflow_directory / f"envs/{library}.lock"
        job = Job("create_environment", params={"library": library}, needs=Needs(500), seconds=1)
        return self.add_job(job, "environments", short_checksum(lock_file)).directory / "python.txt"
