"""The cache of finished jobs, which all of a project's studies share, and checksums of inputs."""

import json
from pathlib import Path

from tickertone.code import hash_source
from tickertone.digests import short_checksum
from tickertone.errors import InputError

RESULTS = Path("results")
CACHE = RESULTS / "_kept"  # a study's name starts with a letter
CACHE_KINDS = ("rows", "corpus", "embeddings", "fits", "reports")
RUN_LOCKS = CACHE / "running"  # a lock file for each running Snakemake process
CHECKSUM_FILE = CACHE / "digests.json"
MIN_MEMOISED_BYTES = 10_000_000


class FileChecksums:
    """Checksums of input files. A large file's is memoised under its stat signature."""

    def __init__(self) -> None:
        try:
            self.memoised = json.loads(CHECKSUM_FILE.read_text())
        except OSError, ValueError:
            self.memoised = {}
        self.is_modified = False

    def compute(self, file: Path) -> str:
        if file.stat().st_size < MIN_MEMOISED_BYTES:
            return short_checksum(file)
        signature = get_stat_signature(file)
        if self.memoised.get(str(file), [None])[0] != signature:
            self.memoised[str(file)], self.is_modified = [signature, short_checksum(file)], True
        return self.memoised[str(file)][1]

    def compute_for_source(self, file: Path) -> str:
        """Return `hash_source(file)`, which is memoised under the checksum of the file's bytes."""
        if (checksum := short_checksum(file)) not in self.memoised:
            self.memoised[checksum], self.is_modified = hash_source(file), True
        return self.memoised[checksum]

    def save(self) -> None:
        if self.is_modified:
            CACHE.mkdir(parents=True, exist_ok=True)
            CHECKSUM_FILE.write_text(json.dumps(self.memoised))


def get_stat_signature(file: Path) -> str:
    """Return a value that changes with any write to `file`, whatever its modification time."""
    try:
        status = file.stat()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    return f"{status.st_size} {status.st_ino} {status.st_ctime_ns}"
