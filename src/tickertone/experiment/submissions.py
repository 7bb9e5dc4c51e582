"""Parsing a file of predictions, in which a gold or an old column must not pass for them."""

import logging
import re
from itertools import pairwise
from pathlib import Path

import numpy as np

from tickertone.data.classes import NAMES
from tickertone.data.news import NEWS, open_news
from tickertone.data.rows import ParsedTable, parse_file
from tickertone.errors import InputError
from tickertone.experiment.matching import matched
from tickertone.tables.cells import NUMBER
from tickertone.tables.columns import (
    describe_columns,
    find_columns,
    find_known_columns,
    format_names,
    normalise_column_name,
)
from tickertone.tables.labels import (
    LabelParser,
    find_confidence_labels,
    is_label_word,
    normalise_label,
)
from tickertone.tables.options import ReadOptions
from tickertone.tables.table import Table

PREDICTED = re.compile(r"(?<![a-z])pred(s|icts?|icted|ictions?)?(?![a-z])|y_?hat")
INDEX = re.compile(r"|index|Unnamed: \d+")
CHOOSE = "Name their column with --column prediction=NAME."
LAYOUT = {"encoding", "separator", "header_row", "rows"}

logger = logging.getLogger(__name__)


def read_predictions(
    file: Path, gold: ParsedTable, gold_file: Path, options: ReadOptions, scale: tuple | None
) -> tuple[np.ndarray, np.ndarray | None]:
    """Return a score for each gold row, and any class beside it. `options` are the gold's."""
    try:
        theirs = _parse_submission(file, options, ReadOptions())
    except InputError:
        if not (layout := options.model_dump(include=LAYOUT, exclude_none=True)):
            raise
        theirs = _parse_submission(file, options, ReadOptions(**layout))
    logger.info(describe_columns(file, theirs.columns, ["prediction", "id", "headline"]))
    is_invalid = theirs.exclusions == "invalid"
    theirs.rows.loc[is_invalid, "prediction"] = ""  # valid only where the gold row is skipped too
    rows = matched(gold, gold_file, theirs, file)
    written = rows["prediction"].tolist()
    name, true = theirs.columns["prediction"], gold.get_retained_rows()["score"].to_numpy()
    location = f"{file}, column {name!r}"
    predicted = _parse_scores(written, options, location)
    if scale := scale if scale and _is_on_scale(scale, predicted) else None:
        logger.info("%s: on a scale from %g to %g", file, *scale)
        predicted = (2 * predicted - sum(scale)) / (scale[1] - scale[0])
    is_chosen = "prediction" in options.columns or _is_predicted(name)
    if not is_chosen and np.isclose(predicted, true, atol=0.0051).mean() > 0.95:
        raise InputError(f"{location}: these are the gold scores, and no predictions. {CHOOSE}")
    if _is_off_scale(predicted) or (not scale and _are_probabilities(predicted, true)):
        raise InputError(
            f"{location}: the predictions run from {predicted.min():g} to {predicted.max():g}, and "
            "scores from -1 to 1. Declare their scale with --prediction-scale LOW HIGH."
        )
    return predicted, _keep_if_monotonic(
        predicted, rows["label"].to_numpy()
    ) if "label" in rows else None


def _keep_if_monotonic(scores: np.ndarray, labels: np.ndarray) -> np.ndarray | None:
    """Classes that do not rise with the scores came from elsewhere, and may be the gold ones."""
    rises = (np.diff(labels[np.argsort(scores, kind="stable")]) >= 0).all()
    return labels if rises else None


def _parse_submission(file: Path, gold_options: ReadOptions, layout: ReadOptions) -> ParsedTable:
    names = {role: x for role, x in gold_options.columns.items() if role not in ("score", "date")}
    with open_news(file, layout.model_copy(update={"columns": names}), is_tolerant=True) as table:
        present = {"", *map(normalise_column_name, table.header)}
        names = {
            role: x
            for role, x in names.items()
            if normalise_column_name(x) in present or role == "prediction"
        }
        if "prediction" not in names:
            names["prediction"] = _find_prediction_column(table, names)
            index = table.header.index(names["prediction"])
            if find_confidence_labels(table, index, LabelParser(layout)) is not None:
                raise InputError(f"{file}: {names['prediction']!r} may be a confidence. {CHOOSE}")
        beside = _find_label_column(table, names["prediction"])
    options = layout.model_copy(update={"columns": names})
    theirs = parse_file(file, options, ["prediction"], ["headline"])
    if beside:
        options = layout.model_copy(update={"columns": names | {"prediction": beside}})
        words = parse_file(file, options, ["prediction"]).rows["prediction"]
        theirs.rows["label"] = words.map(dict(zip(NAMES.values(), NAMES, strict=True)))
    return theirs


def _find_label_column(table: Table, name: str) -> str | None:
    """Return the column of classes that `predict` and a study write just after their scores."""
    for index, (first, second) in enumerate(pairwise(table.header), start=1):
        if first == name and re.fullmatch("(new_)*label", second):
            return second if set(table.get_sample(index)) <= set(NAMES.values()) else None
    return None


def _find_prediction_column(table: Table, names: dict[str, str]) -> str:
    found = sorted(filter(_is_predicted, table.header), key=len)
    if found and re.fullmatch("(new_)+prediction", found[-1]):  # as `predict` names its latest
        return found[-1]
    if len(found) > 1:
        rivals = " and ".join(map(repr, found))
        raise InputError(f"{table.file}: {rivals} could each be the predictions. {CHOOSE}")
    # SemEval's submissions call them "sentiment score". Beside other scores, that may be the gold.
    others = find_known_columns(table.header, table.source) - set(
        find_columns(table.header, "score", NEWS, names)
    )
    scores = [
        name
        for index, name in enumerate(table.header)
        if index not in others
        and not INDEX.fullmatch(name)
        and _are_scores(table.get_sample(index))
    ]
    if scores[1:] == [_find_label_column(table, "sentiment score")]:
        del scores[1:]
    if not found and (len(scores) > 1 or not find_columns(scores, "score", NEWS, names)):
        present = format_names(scores or table.header)
        raise InputError(f"{table.file}: which of {present} holds the predictions? {CHOOSE}")
    return [*found, *scores][0]


def _are_scores(cells: list[str]) -> bool:
    return 2 * sum(bool(NUMBER.fullmatch(cell) or is_label_word(cell)) for cell in cells) > len(
        cells
    )


def _is_predicted(name: str) -> bool:
    return bool(PREDICTED.search(re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()))


def _parse_scores(written: list[str], options: ReadOptions, location: str) -> np.ndarray:
    """The gold file's labels hold here too, if the predictions are such labels."""
    keys, declared = set(map(normalise_label, written)), set(map(normalise_label, options.labels))
    are_labels = keys <= declared and (len(keys) > 1 or not written[0][:1].isdecimal())
    labels = LabelParser(ReadOptions(labels=options.labels if are_labels else {}))
    scores = []
    for number, label in enumerate(written, start=1):
        try:
            scores.append(labels.parse_score(label))
        except ValueError:
            scores.append(np.nan)
        if not np.isfinite(scores[-1]):
            raise InputError(
                f"{location}: the prediction for gold row {number}, {label[:60]!r}, is no score."
            )
    return np.array(scores)


def _is_on_scale(scale: tuple, values: np.ndarray) -> bool:
    """Of several files, some may need the declared scale and others be from -1 to 1."""
    low, high = scale
    is_inside = np.mean((values >= low) & (values <= high)) > 0.9
    is_small = max(-low, high) > 1.5 >= np.abs(values).max() and (values % 1).any()
    return (low, high) == (-1, 1) or (is_inside and not is_small)


def _is_off_scale(predicted: np.ndarray) -> bool:
    """A regression may overshoot a little. Class numbers may not."""
    sizes = np.abs(predicted)
    return bool((sizes > 1.5).mean() > 0.1 or sizes.max() > (10 if (sizes % 1).any() else 1))


def _are_probabilities(predicted: np.ndarray, true: np.ndarray) -> bool:
    is_lifted = predicted.mean() - true.mean() > 0.25
    varies = np.ptp(predicted) > (0 if len(true) >= 10 else 0.5)
    return true.min() < 0 <= predicted.min() and varies and is_lifted
