"""Short names for content: of values, files and folders."""

import hashlib
import json
import lzma
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tickertone.errors import InputError


def digest(value: Any) -> str:
    text = json.dumps(
        value, sort_keys=True, default=lambda x: getattr(x, "__dict__", None) or str(x)
    )
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def short_checksum(path: Path) -> str:
    if path.is_dir():
        return digest(list(map(short_checksum, files_in(path))))
    with path.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


def files_in(path: Path) -> list[Path]:
    """A file itself, or those in a folder that are not hidden."""
    found = (file for file in sorted(path.rglob("*")) if file.is_file())
    return [path] if path.is_file() else [x for x in found if "/." not in f"/{x.relative_to(path)}"]


def matches(file: Path, expected: str) -> bool:
    """By the SHA-256 of its uncompressed bytes, which no compressor's version can change."""
    import smart_open  # slow to load

    try:
        with smart_open.open(file, "rb") as content:
            return hashlib.file_digest(content, "sha256").hexdigest() == expected
    except EOFError, lzma.LZMAError:
        return False


def verify(checksums: Mapping[str, str]) -> None:
    for file, expected in checksums.items():
        if not matches(Path(file), expected):
            raise InputError(
                f"{file} is cut short or altered: its SHA-256 should be {expected}. "
                "Move it away and run again to get a fresh copy."
            )
