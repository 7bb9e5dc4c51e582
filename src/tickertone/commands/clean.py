"""`tickertone clean`: free kept work. It touches no published study, nor MLflow."""

import shutil
from collections import Counter
from pathlib import Path

from filelock import FileLock, Timeout

from tickertone.errors import InputError
from tickertone.study.cache import CACHE, CACHE_KINDS, RESULTS, RUN_LOCKS
from tickertone.workflow.user_files import read_listing


def run(yes: bool, everything: bool) -> None:
    used = set() if everything else _behind_published_studies()
    folders = [x for kind in CACHE_KINDS for x in CACHE.glob(f"{kind}/[!.]*") if x not in used]
    if not folders:
        print("There is nothing to free.")
        return
    if yes and _is_study_running():
        raise InputError("A study is running here. Let it end first.")
    for kind in CACHE_KINDS:
        if found := [folder for folder in folders if folder.is_relative_to(CACHE / kind)]:
            print(f"{kind:12}{len(found):6,} folders{_megabytes(found):12,.1f} MB")
    total = f"{_megabytes(folders):,.1f} MB of kept work" + " that no published study uses" * (
        not everything
    )
    if not yes:
        print(f"Add --yes to free {total}.")
        return
    for folder in folders:
        shutil.rmtree(folder)
    print(f"Freed {total}.")


def _behind_published_studies() -> set[Path]:
    return {Path(name) for study in RESULTS.glob("*/") for name in read_listing(study).inputs}


def _is_study_running() -> bool:
    try:
        for file in RUN_LOCKS.glob("*.lock"):
            FileLock(file, timeout=0).acquire().lock.release()
    except Timeout:
        return True
    return False


def _is_regular(file: Path) -> bool:
    return file.is_file() and not file.is_symlink()


def _megabytes(folders: list[Path]) -> float:
    """A file that also has a name elsewhere takes no space of its own."""
    states = [file.stat() for folder in folders for file in folder.rglob("*") if _is_regular(file)]
    names = Counter(state.st_ino for state in states)
    return sum(x.st_size / x.st_nlink for x in states if names[x.st_ino] == x.st_nlink) / 1e6
