"""Downloading one file, with progress and retries."""

import logging
from pathlib import Path

import pooch

from tickertone.credentials import without_credentials
from tickertone.progress import Progress

RETRIES = 3

logger = logging.getLogger(__name__)


def download(url: str, file: Path) -> None:
    logger.info("Downloading %s", without_credentials(url))
    pooch.get_logger().setLevel(logging.WARNING)  # it would show a login in the address
    source = pooch.Pooch(file.parent, "", {file.name: None}, {file.name: url}, RETRIES)
    progress = Progress(file.name, 0)
    source.fetch(file.name, downloader=pooch.HTTPDownloader(progress, chunk_size=2**16))
