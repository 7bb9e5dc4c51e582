"""Assemble a whole study, and swap it for the published one."""

import logging
import shutil
import time
from collections.abc import Collection
from pathlib import Path

from filelock import FileLock

from tickertone.digests import files_in, short_checksum
from tickertone.durable import link, list_interrupted_swaps, swap_directory
from tickertone.experiment.manifest import FILE
from tickertone.experiment.records import name_in_history
from tickertone.workflow.user_files import Listing, copy_user_files

WEIGHT_SUFFIXES = (".bin", ".npz", ".safetensors")

logger = logging.getLogger(__name__)


def publish_study(
    version_file: Path, parts: dict[str, Path], listing: Listing, private_files: Collection[str]
) -> None:
    """Replace the directory of `version_file` with `parts`, which are by their paths within it.

    Weights, vectors and tokens are read-only hard links to the cache, unless in `private_files`.
    """
    target = version_file.parent.resolve()
    staging = target.parent / ".staging" / target.name
    with FileLock(f"{staging}.lock"):
        shutil.rmtree(staging, ignore_errors=True)
        try:
            for name, part in parts.items():
                _copy_part(part, staging / name, [staging / file for file in private_files])
            if (target / FILE).is_file():
                from tickertone.report.changes import add_changes  # a first run need not wait

                add_changes(target, staging)
            _fill_listing(listing, staging)
            for record in list(staging.glob("records/*.json")):
                _copy_part(record, record.parent / name_in_history(record), [])
            for old in [target, *reversed(list_interrupted_swaps(target))]:
                for message in copy_user_files(old, staging, listing):
                    logger.warning(message.replace(str(old), str(version_file.parent)))
            listing.save(staging)
            (staging / version_file.name).write_text(f"Published at {time.time_ns()} ns.\n")
            swap_directory(staging, target)
        finally:
            shutil.rmtree(staging, ignore_errors=True)


def _copy_part(source: Path, target: Path, private_files: list[Path]) -> None:
    for file in files_in(source):
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        is_shareable = file.suffix in WEIGHT_SUFFIXES or file.name == "tokens.txt"
        if is_shareable and copy not in private_files:
            link(file.resolve(), copy)
            copy.chmod(copy.stat().st_mode & ~0o222)  # a write would reach the cache
        else:
            shutil.copyfile(file, copy)


def _fill_listing(listing: Listing, directory: Path) -> None:
    checksums_by_inode: dict[int, str] = {}  # many models link one file of vectors
    for file in files_in(directory):
        name, status = file.relative_to(directory).as_posix(), file.stat()
        if status.st_ino not in checksums_by_inode:
            checksums_by_inode[status.st_ino] = short_checksum(file)
        listing.sizes[name] = status.st_size
        listing.checksums[name] = checksums_by_inode[status.st_ino]
