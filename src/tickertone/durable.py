"""Atomic replacement of files and directories, whenever the process or the machine stops."""

import ctypes
import glob
import os
import shutil
import sys
import time
from pathlib import Path

AT_FDCWD, RENAME_EXCHANGE = -100, 2


def write_through(path: Path) -> None:
    """Wait until a file, or each file in a directory, is on the disk."""
    for file in filter(Path.is_file, [path, *path.rglob("*")]):
        # On Windows, fsync needs a writable handle.
        with file.open("r+b" if sys.platform == "win32" else "rb") as content:
            os.fsync(content.fileno())


def move_into_place(source: Path, target: Path) -> None:
    """Flush `source` and rename it to `target`, on the same file system."""
    write_through(source)
    if target.is_dir() and not target.is_symlink():
        shutil.rmtree(target)
    source.replace(target)


def swap_directory(source: Path, target: Path) -> None:
    """Replace the directory `target` with `source`: atomically on Linux, else by two renames.

    On NFS a directory that holds an open file cannot be removed, so each retired directory gets
    a new name, and what is left of it is removed by a later call.
    """
    write_through(source)
    if not (target.exists() and _exchange(source, target)):
        if target.exists():
            target.rename(_get_retired_path(target, "previous"))
        source.rename(target)
    for retired in filter(Path.exists, [source, *list_interrupted_swaps(target)]):
        retired.rename(_get_retired_path(target, "trash"))
    for trash in target.parent.glob(f".staging/{glob.escape(target.name)}.trash-*"):
        shutil.rmtree(trash, ignore_errors=True)


def list_interrupted_swaps(target: Path) -> list[Path]:
    """Return the versions of `target` that a stopped `swap_directory` left, oldest first."""
    return sorted(target.parent.glob(f".staging/{glob.escape(target.name)}.previous-*"))


def link(source: str | Path, target: str | Path) -> None:
    """Create a hard link or, on a file system that has none, a copy."""
    Path(target).parent.mkdir(parents=True, exist_ok=True)
    Path(target).unlink(missing_ok=True)
    try:
        os.link(source, target, follow_symlinks=False)
    except OSError:
        shutil.copy2(source, target, follow_symlinks=False)


def _get_retired_path(target: Path, state: str) -> Path:
    return target.parent / ".staging" / f"{target.name}.{state}-{time.time_ns()}"


def _exchange(first: Path, second: Path) -> bool:
    """Only Linux can swap two directories in one step, and not on every file system."""
    swap = sys.platform == "linux" and getattr(ctypes.CDLL(None), "renameat2", None)
    return bool(
        swap and swap(AT_FDCWD, bytes(first), AT_FDCWD, bytes(second), RENAME_EXCHANGE) == 0
    )
