"""Assumptions and exclusions: logged immediately, and retained for the page and the JSON."""

import logging
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from tickertone.tables.table import RowErrors

MAX_LISTED_ITEMS = 12
MAX_ITEM_LENGTH = 60

logger = logging.getLogger(__name__)


class Notes:
    def __init__(self) -> None:
        self.messages: list[str] = []
        self.excluded_row_counts: dict[str, int] = {}

    def add_message(self, message: str) -> None:
        logger.info(message)
        self.messages.append(message)

    def add_exclusion(self, cause: str, row_count: int, description: str) -> None:
        self.excluded_row_counts[cause] = int(row_count)
        if row_count:
            self.add_message(f"Left out {format_count(row_count, 'row')} {description}.")

    def add_row_errors(self, errors: RowErrors) -> None:
        if errors.causes:
            self.add_message(
                f"Left out {format_count(len(errors.causes), 'invalid row')} of "
                f"{Path(errors.file).name}: {format_list(sorted(errors.causes))}. "
                f"Row {min(errors.causes)}: {errors.causes[min(errors.causes)]}"
            )


def format_count(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def format_list(items: Collection) -> str:
    text = ", ".join(str(item)[:MAX_ITEM_LENGTH] for item in islice(items, MAX_LISTED_ITEMS))
    omitted_count = len(items) - MAX_LISTED_ITEMS
    return f"{text} and {omitted_count:,} more" if omitted_count > 0 else text
