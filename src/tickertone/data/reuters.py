"""The Reuters archive, a pickle a day, to one compressed text file of headlines a year."""

import hashlib
import lzma
import pickle
import re
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, NoReturn

from tickertone.progress import Progress

DAY_FILE = re.compile(r"(?:^|/)data/(\d{4})\d{4}\.pkl$")
YEAR = re.compile(r"\d{4}")


class PlainUnpickler(pickle.Unpickler):
    """Builds lists, dicts and strings. Anything that could run code needs a global."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"the pickle asks for {module}.{name}")


def unpack_reuters(archive: Path, shards: list[Path]) -> None:
    """Write each shard, whose name holds its year. A title is kept only where it first occurs."""
    by_year = {YEAR.findall(shard.name)[-1]: shard for shard in shards}
    seen: set[bytes] = set()
    with ExitStack() as stack:
        outputs = {
            year: stack.enter_context(lzma.open(shard, "wb", preset=1))
            for year, shard in by_year.items()
        }
        for year, day in _days(archive):
            if year > max(by_year):
                break
            lines = []
            for title in read_titles(day):
                line = f"{title}\n".encode()
                if (digest := hashlib.blake2b(line, digest_size=12).digest()) not in seen:
                    seen.add(digest)
                    lines.append(line)
            if year in outputs:
                outputs[year].write(b"".join(lines))


def read_titles(day: IO[bytes]) -> list[str]:
    stories = PlainUnpickler(day, encoding="utf-8").load()
    return [title for story in stories if (title := " ".join(story["title"].split()))]


def _days(archive: Path) -> Iterator[tuple[str, IO[bytes]]]:
    """Git writes an archive in order of name, which here is order of date."""
    progress = Progress("Unpacking the Reuters headlines", archive.stat().st_size)
    with archive.open("rb") as raw, tarfile.open(fileobj=raw, mode="r|gz") as members:
        for member in members:
            if (name := DAY_FILE.search(member.name)) and (day := members.extractfile(member)):
                yield name[1], day
            progress.update(raw.tell() - progress.n)
