"""Vectorised parsers of whole columns of text. The index of a series holds its row numbers."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import tzinfo
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from tickertone.errors import InputError
from tickertone.tables.cells import SPREADSHEET_ERROR
from tickertone.tables.dates import FORMAT_OPTION, DateParser
from tickertone.tables.labels import LabelParser
from tickertone.tables.options import ReadOptions
from tickertone.tables.table import RowErrors, Table, format_cell

MISSING = rf"(?i)|-+|\.|nan?|nat|<na>|n/a|null|none|#N/A N/A|{SPREADSHEET_ERROR.pattern}"
STRICT_ISO = r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?)?"
CURRENCY = "^[A-Z]{0,3} ?[$€£¥₹]|^[A-Z]{3} | [A-Z]{3}$|[$€£¥₹ '\u00a0\u202f\u2019]"
DECIMAL_POINT = r"-?(?:\d+|\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.\d*)?(?:[eE][+-]?\d+)?"
DECIMAL_COMMA = r"-?(?:\d+|\d{1,3}(?:\.\d{3})+)(?:,\d*)?"
YEAR_RANGE = (1900, 2200)


def create_series(cells: Iterable, row_numbers: Iterable[int]) -> pd.Series:
    texts = [cell if type(cell) is str else format_cell(cell) for cell in cells]
    return pd.Series(texts, index=row_numbers, dtype="str").str.strip()


def read_columns(table: Table, indices: Iterable[int]) -> pd.DataFrame:
    """Return these columns as text, labelled by index, without the rows in `table.errors`."""
    indices, frames = set(indices), []
    for chunk in table.iter_chunks():
        row_numbers = pd.Index([row_number for row_number, _ in chunk])
        columns = {x: create_series([row[x] for _, row in chunk], row_numbers) for x in indices}
        frames.append(pd.DataFrame(columns))
    frame = pd.concat(frames)
    return frame[~frame.index.isin(table.errors.causes)]


def is_missing(texts: pd.Series) -> pd.Series:
    return texts.str.fullmatch(MISSING)


def parse_distinct(
    texts: pd.Series, parse: Callable[[str], Any], file: object, errors: RowErrors | None = None
) -> pd.Series:
    """Call `parse` once for each distinct text. With tolerant `errors`, an invalid one is null."""
    codes, distinct = texts.factorize()
    values, causes = [], {}
    for code, text in enumerate(distinct.tolist()):
        try:
            values.append(parse(text))
        except ValueError as error:
            causes[code] = str(error)
            values.append(None)
    errors = errors or RowErrors(str(file))
    for position in np.flatnonzero(np.isin(codes, list(causes))):
        errors.add_error(texts.index[position], causes[codes[position]])
    return pd.Series(values).take(codes).set_axis(texts.index)


def parse_numbers(texts: pd.Series, file: object, role: str = "price") -> pd.Series:
    """Accept currencies and either decimal mark. The other cells decide what 1,234 means."""
    if (numbers := _cast_to_float(texts)) is not None:
        return numbers
    bare = texts.mask(is_missing(texts), "").str.replace(CURRENCY, "", regex=True)
    fits_point, fits_comma = (bare.str.fullmatch(x) for x in (DECIMAL_POINT, DECIMAL_COMMA))
    fits_point &= ~bare.str.startswith("0,")
    if (is_invalid := ~(fits_point | fits_comma | (bare == ""))).any():
        row_number, text = next(texts[is_invalid].items())
        raise InputError(f"{file}, row {row_number}: {text[:60]!r} is not a {role}.")
    prefers_comma = (fits_comma & ~fits_point).sum() > (fits_point & ~fits_comma).sum()
    has_comma = fits_comma & (prefers_comma | ~fits_point)
    with_point = bare.str.replace(".", "").str.replace(",", ".")
    return pd.to_numeric(with_point.where(has_comma, bare.str.replace(",", "")), errors="coerce")


def parse_scores(texts: pd.Series, options: ReadOptions, file: object) -> pd.Series:
    """Return numbers or label words as scores, on any scale. A missing or skipped one is NaN."""
    texts, parser = texts.mask(is_missing(texts), ""), LabelParser(options)
    scores = None if options.labels or options.scale else _cast_to_float(texts)
    if scores is None:
        scores = parse_distinct(texts, lambda x: parser.parse_score(x) if x else np.nan, file)
    return scores.where(np.isfinite(scores))


def parse_timestamps(
    texts: pd.Series,
    date_format: str | None,
    file: object,
    zone: tzinfo | None = None,
    format_option: str = FORMAT_OPTION,
    errors: RowErrors | None = None,
) -> pd.DataFrame:
    """Return the `clock` as written, and its UTC `offset`, which is NaT if it has no zone.

    With tolerant `errors`, the `clock` of an invalid date is NaT. See also `DateParser`.
    """
    times = None
    if not date_format and texts.str.fullmatch(STRICT_ISO).all():
        with suppress(ValueError):  # DateParser then finds the row
            times = _split_iso(texts)
    if times is None:
        try:
            parser = DateParser(texts.unique().tolist(), date_format, zone, format_option)
        except ValueError as error:
            raise InputError(f"{file}: {error}") from None
        iso = parse_distinct(texts, lambda x: parser.parse_datetime(x).isoformat(), file, errors)
        times = _split_iso(iso.astype("str"))
    is_implausible = times["clock"].notna() & ~times["clock"].dt.year.between(*YEAR_RANGE)
    for row_number, text in texts[is_implausible].items():
        cause = f"the date {text[:60]!r} is in no likely year."
        (errors or RowErrors(str(file))).add_error(row_number, cause)
    return times.assign(clock=times["clock"].mask(is_implausible))


def _cast_to_float(texts: pd.Series) -> pd.Series | None:
    """Return None unless every cell is empty or a float literal."""
    with suppress(pa.ArrowInvalid):
        numbers = pa.array(texts.mask(texts == "")).cast(pa.float64())
        return pd.Series(numbers.to_numpy(zero_copy_only=False), texts.index)
    return None


def _split_iso(iso: pd.Series) -> pd.DataFrame:
    clocks = pa.array(iso.str.slice(0, 19)).cast(pa.timestamp("us"))
    codes, zones = iso.fillna("").str.slice(19).str.lstrip(".0123456789").factorize()
    offsets = pd.to_timedelta([pd.Timestamp(f"2000-01-01T00:00{x}").utcoffset() for x in zones])
    columns = {"clock": clocks.to_numpy(zero_copy_only=False), "offset": offsets.take(codes)}
    return pd.DataFrame(columns, index=iso.index)
