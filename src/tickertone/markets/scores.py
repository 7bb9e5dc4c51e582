"""The score columns of a scored file, and the guards against numbers that are not sentiment."""

import pandas as pd

from tickertone.errors import InputError
from tickertone.markets.notes import Notes
from tickertone.markets.settings import Settings
from tickertone.tables.columns import find_added_column, find_columns, format_names, rank_columns
from tickertone.tables.labels import LabelParser, find_confidence_labels
from tickertone.tables.series import is_missing, parse_scores
from tickertone.tables.table import SAMPLE_ROWS, Table


def select_score_columns(table: Table, settings: Settings, notes: Notes) -> list[int]:
    if names := settings.scores or _get_declared_names(settings):
        return [find_named_column(table, name) for name in names]
    if (index := find_added_column(table.header, "prediction")) is not None:
        return [index]
    candidates = next(iter(rank_columns(table, "score", settings.reading.columns)), [])
    for index in candidates:
        label_index = find_confidence_labels(table, index, LabelParser(settings.reading))
        if label_index is not None:
            notes.add_message(
                f"{table.header[index]!r} is taken as a confidence in {table.header[label_index]!r}"
                ", as it is high where that says negative. The labels are the scores."
            )
            return [label_index]
    if len(candidates) != 1:
        raise InputError(
            f"{table.file} has no `prediction` column. Score it with `tickertone predict`, or "
            f"name one of its columns with --score: {format_names(table.header)}."
        )
    return candidates


def find_named_column(table: Table, name: str) -> int:
    indexes = find_columns(table.header, "score", table.source.schema, {"score": name})
    if len(indexes) != 1:
        raise InputError(
            f"{table.file} has {'more than one' if indexes else 'no'} column {name!r}. "
            f"Its columns are {format_names(table.header)}."
        )
    return indexes[0]


def parse_score_column(table: Table, index: int, texts: pd.Series, settings: Settings) -> pd.Series:
    """Apply the guards of `check`, except to a column that `--score` names."""
    scores = parse_scores(texts, settings.reading, table.file)
    if settings.scores or scores.isna().all():
        return scores
    is_prediction = index == find_added_column(table.header, "prediction")
    looks_like_classes = scores.max() > 1 and (scores.dropna() % 1 == 0).all()
    if (is_prediction or _get_declared_names(settings)) and not looks_like_classes:
        return scores  # such a column may have any scale, or only good news
    parser = LabelParser(settings.reading)
    extremes = [texts.iloc[scores.argmin()], texts.iloc[scores.argmax()]]
    try:
        parser.check_scale([*texts[~is_missing(texts)].unique()[:SAMPLE_ROWS], *extremes])
        for text in extremes:
            parser.parse_bounded_score(text)
    except ValueError as error:
        name = table.header[index]
        raise InputError(
            f"{table.file}, column {name!r}: {str(error).rstrip()}\nIf a higher number is better "
            f"news, --score {name} takes the column as it is. `tickertone predict` scores the text."
        ) from None
    return scores


def _get_declared_names(settings: Settings) -> list[str]:
    names = settings.reading.columns
    return [names[role] for role in ("prediction", "score") if names.get(role)]
