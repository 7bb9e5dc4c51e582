"""Bring missing files from the mirror folder or the web. A file appears whole or not at all."""

import glob
import pickle
import shutil
import tarfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import requests

from tickertone.data.download import download
from tickertone.data.reuters import unpack_reuters
from tickertone.digests import matches
from tickertone.durable import move_into_place
from tickertone.errors import InputError


def fetch_files(source: dict) -> None:
    files = {Path(file): origin for file, origin in source["files"].items()}
    first = next(iter(files))
    folder, prefix = first.parent, f"partial-{first.name}-"
    for killed in folder.glob(f"{glob.escape(prefix)}*/"):
        shutil.rmtree(killed)
    with TemporaryDirectory(dir=folder, prefix=prefix) as scratch:
        partial = {file: Path(scratch, file.name) for file in files}
        absent = [file for file, origin in files.items() if not origin["mirrored"]]
        archive = folder / Path(urlsplit(source["url"]).path).name if source["unpack"] else None
        if absent and archive:
            _unpack(source["url"], archive, Path(scratch), [partial[file] for file in absent])
        elif absent:
            _download(source["url"], partial[absent[0]], absent[0])
        for file, origin in files.items():
            if origin["mirrored"]:
                shutil.copyfile(origin["mirrored"], partial[file])
            if origin["sha256"] and not matches(partial[file], origin["sha256"]):
                retry = f"Delete {archive} and run again. " if archive and file in absent else ""
                raise InputError(
                    f"{file}, from {origin['mirrored'] or source['url']}, is cut short or "
                    f"altered: its SHA-256 should be {origin['sha256']}. {retry}{_by_hand(file)}"
                )
            move_into_place(partial[file], file)


def _unpack(url: str, archive: Path, scratch: Path, shards: list[Path]) -> None:
    if not archive.exists():
        _download(url, scratch / archive.name, archive)
        move_into_place(scratch / archive.name, archive)
    try:
        unpack_reuters(archive, shards)
    except (tarfile.TarError, pickle.UnpicklingError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot unpack {archive}: {error}. Delete it and run again.") from None


def _download(url: str, partial: Path, file: Path) -> None:
    try:
        download(url, partial)
    except requests.RequestException as error:
        raise InputError(f"Could not download {url}\n{error}\n{_by_hand(file)}") from None


def _by_hand(file: Path) -> str:
    return (
        f"To supply it by hand, save it as {file} and run again. "
        "Or add mirror=DIR to --config, where DIR is laid out like data/."
    )
