"""Read a column of ready-made scores from a study's files."""

import json
import re
from pathlib import Path

from tickertone.data.rows import parse_file
from tickertone.errors import InputError
from tickertone.models.column.estimator import row_keys
from tickertone.tables.options import ReadOptions


def write_column(
    output: Path, files: list[Path], study: ReadOptions, own: ReadOptions, label: str
) -> None:
    """The last file has the training rows. `own` says how to read the column."""
    changes = {"columns": study.columns | own.columns, "scale": own.scale, "labels": own.labels}
    scores: dict[str, float] = {}
    place = f"models.{label}"
    if "skip" in own.labels.values():
        raise InputError(f"{place}.labels: every row needs a score, so write neutral for skip.")
    for file in files:
        try:
            given = parse_file(file, study.model_copy(update=changes), ["headline", "score"])
        except InputError as error:
            raise InputError(f"{place}: {_with_advice_for(place, str(error))}") from None
        scores |= dict(zip(row_keys(given.rows), given.rows["score"], strict=True))
    if given.columns["score"] == parse_file(file, study, ["headline", "score"]).columns["score"]:
        raise InputError(f"{place}: {given.columns['score']!r} holds the true labels themselves.")
    output.write_text(json.dumps(scores))


def _with_advice_for(place: str, message: str) -> str:
    """The reader's advice is for the true labels, whose rows may be skipped."""
    message = message.replace("data.columns: {score: NAME}", f"{place}.column: NAME")
    message = message.replace("To leave such rows out", "To count such rows as neutral")
    message = re.sub(r"data\.(labels|scale)", rf"{place}.\1", message).replace("skip}", "neutral}")
    return message.replace("  data:\n", f"  {place}:\n")
