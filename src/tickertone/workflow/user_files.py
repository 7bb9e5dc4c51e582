"""Telling a published study's own files from those that the user added or edited."""

import json
import os
import stat
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from tickertone.digests import short_checksum
from tickertone.durable import link

LISTING_FILE = "made.json"
MTIME_TOLERANCE_SECONDS = 5
GENERATED = (
    LISTING_FILE,
    "version-*.txt",
    "job_notes/**",
    "pretrained/**",
    "tracking/**",
    "unfinished/**",
    "**/.snakemake_timestamp",
)
CHECKED = ("study.json", "records/*.json", "data/*.json", "models/**")  # tickertone reads these


@dataclass
class Listing:
    """The files that were published, by their paths within the study's directory."""

    sizes: dict[str, int] = field(default_factory=dict)
    checksums: dict[str, str] = field(default_factory=dict)  # none in format 1's first listings
    inputs: list[str] = field(default_factory=list)  # the cache directories behind them
    revision: int = 0  # rises with each repair of the study

    def save(self, directory: Path) -> None:
        (directory / LISTING_FILE).write_text(json.dumps(asdict(self)))


def read_listing(directory: Path) -> Listing:
    try:
        stored = json.loads((directory / LISTING_FILE).read_text())
    except OSError, ValueError:
        return Listing()
    return Listing(**{name: stored[name] for name in stored.keys() & vars(Listing())})


def get_next_revision(directory: Path) -> int:
    """Return the listing's revision, plus 1 if a file is missing or one that we read is damaged."""
    listing = read_listing(directory)
    for name, size in listing.sizes.items():
        file = directory / name
        if not file.is_file() or (_matches(name, CHECKED) and file.stat().st_size != size):
            return listing.revision + 1
    return listing.revision


def make_private(file: Path) -> None:
    """Replace a read-only hard link with a writable copy of the same date."""
    if file.is_file() and not file.stat().st_mode & stat.S_IWUSR:
        copy = file.copy(file.with_name(f".{file.name}.{os.getpid()}"), preserve_metadata=True)
        copy.chmod(copy.stat().st_mode | stat.S_IWUSR)
        copy.replace(file)


def copy_user_files(old: Path, new: Path, published: Listing) -> Iterator[str]:
    """Link into `new` each file of `old` that the user added or edited, and the logs and history.

    Yields a message for each file that has to make way for one of those in `published`.
    """
    listing = read_listing(old)
    for file in sorted(x for x in old.rglob("*") if x.is_symlink() or x.is_file()):
        name = file.relative_to(old).as_posix()
        target = new / name
        if _matches(name, GENERATED):
            continue
        if _is_unedited(file, name, listing, old, published):
            if _matches(name, ["predictions/*.json"]) and not target.exists():
                link(file, new / "predictions/superseded" / file.name)  # not to pass for current
        elif name not in published.checksums:
            if not os.path.lexists(target):
                link(file, target)
        elif not file.is_file() or short_checksum(file) != published.checksums[name]:
            is_same_result = listing.checksums.get(name) == published.checksums[name]
            if not is_same_result or _matches(name, CHECKED):
                target = _choose_backup_path(target, file)
                yield f"{old / name} has new content. Your version is {target.name}, beside it."
            link(file, target)


def _is_unedited(
    file: Path, name: str, listing: Listing, directory: Path, published: Listing
) -> bool:
    """Return whether `file` is as it was published. Without a checksum, its date tells."""
    if file.is_symlink():
        return False
    if listing.sizes and listing.sizes.get(name) != file.stat().st_size:
        return False
    if listing.checksums:
        return short_checksum(file) == listing.checksums[name]
    reference = directory / (LISTING_FILE if listing.sizes else "study.json")
    is_ours = listing.sizes or name in published.sizes or _matches(name, ["predictions/*.json"])
    if not (is_ours and reference.exists()):
        return False
    return file.stat().st_mtime <= reference.stat().st_mtime + MTIME_TOLERANCE_SECONDS


def _choose_backup_path(target: Path, source: Path) -> Path:
    suffixes = (".edited" if index == 1 else f".edited{index}" for index in count(1))
    names = (f"{target.name}{suffix}" for suffix in suffixes)
    return target.with_name(next(x for x in names if not os.path.lexists(source.with_name(x))))


def _matches(name: str, patterns: tuple[str, ...] | list[str]) -> bool:
    return any(map(Path(name).full_match, patterns))
