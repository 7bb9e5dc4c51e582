"""Progress as whole lines, so that jobs which share a terminal do not overwrite each other."""

import logging

from tqdm import tqdm

SECONDS_BETWEEN_LINES = 10

logger = logging.getLogger(__name__)


class Progress(tqdm):
    def __init__(self, label: str, total: float) -> None:
        wait = SECONDS_BETWEEN_LINES
        super().__init__(desc=label, total=total, mininterval=wait, delay=wait, miniters=0)

    def display(self, *_: object, **__: object) -> None:
        form = "{desc}: {percentage:.0f}%, {remaining} left" if self.total else "{desc}: {n:,}"
        if self.n < (self.total or float("inf")):
            logger.info(self.format_meter(**self.format_dict | {"bar_format": form}))

    def __bool__(self) -> bool:
        return True  # even with no total, as for a download of unknown size

    def close(self, *_: object) -> None:
        """tqdm would draw once more."""

    reset = close
