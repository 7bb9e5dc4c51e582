"""Pairing the rows of two files: by id, or else in order."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from tickertone.data.rows import ParsedTable
from tickertone.errors import InputError
from tickertone.tables.columns import normalise_column_name

MAX_IDS_SHOWN = 10


def matched(ours: ParsedTable, our_file: Path, theirs: ParsedTable, file: Path) -> pd.DataFrame:
    """Return the row of `theirs` for each retained row of `ours`. It may lack the skipped rows."""
    expected = (
        ours.rows if len(theirs.rows) > len(ours.get_retained_rows()) else ours.get_retained_rows()
    )
    given = theirs.rows
    advice = "Without an id column in both, the files need the same rows in the same order."
    if "id" in ours.columns and "id" in theirs.columns:
        given, advice = (
            sort_by_ids(expected, given, str(file)),
            "Their ids agree, their rows do not.",
        )
    elif (
        "id" in theirs.columns
        and "headline" not in theirs.columns
        and _are_row_numbers(given["id"], len(expected))
    ):
        given = given.iloc[given["id"].astype(int).argsort()].reset_index(drop=True)
    elif len(given) != len(expected):
        raise InputError(f"{file} has {len(given)} rows, and {our_file} {len(expected)}. {advice}")
    is_retained = ~ours.is_skipped if expected is ours.rows else np.full(len(expected), True)
    given, expected = given[is_retained].reset_index(drop=True), expected[is_retained]
    shared = ["headline"] if "headline" in theirs.columns else []
    if normalise_column_name(ours.columns.get("company", "")) == normalise_column_name(
        theirs.columns.get("company", "none")
    ):
        shared.append("company")  # under another name it may be the ticker
    for role in shared:
        for their_text, our_text in zip(given[role], expected[role], strict=True):
            if their_text != our_text and _normalise_text(their_text) != _normalise_text(our_text):
                raise InputError(
                    f"{file} has {their_text!r} where {our_file} has {our_text!r}. {advice}"
                )
    return given


def sort_by_ids(expected: pd.DataFrame, given: pd.DataFrame, source: str) -> pd.DataFrame:
    """Return `given` in the order of `expected`. Repeated ids, as in SemEval, pair in order."""
    ours, theirs = _index_ids(expected), _index_ids(given)
    errors = []
    for kind, keys, others in (("missing", ours, theirs), ("extra", theirs, ours)):
        if ids := [key[0] for key in keys if key not in others]:
            shown = [*ids[:MAX_IDS_SHOWN], "..."] if ids[MAX_IDS_SHOWN:] else ids
            errors.append(f"{len(ids)} {kind} (id {', '.join(shown)})")
    if errors:
        raise InputError(f"The rows of {source} do not match: {' and '.join(errors)}.")
    return given.iloc[[theirs[key] for key in ours]].reset_index(drop=True)


def _are_row_numbers(ids: pd.Series, count: int) -> bool:
    numbers = [{str(start + row) for row in range(count)} for start in (0, 1)]
    return len(ids) == count and set(map(str, ids)) in numbers


def _index_ids(rows: pd.DataFrame) -> dict[tuple[str, int], int]:
    seen: Counter[str] = Counter()
    keys = {}
    for position, value in enumerate(rows["id"]):
        name = re.sub(r"^(-?\d+)\.0$", r"\1", str(value))  # pandas writes 1 as 1.0 beside a gap
        seen[name] += 1
        keys[name, seen[name]] = position
    return keys


def _normalise_text(text: str) -> str:
    """Another program may change case, punctuation and accents."""
    return (
        re.sub(r"[^a-z0-9]", "", text.lower()) if 2 * len(text.encode()) < 3 * len(text) else text
    )
