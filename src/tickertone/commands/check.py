"""`tickertone check`: how a file is parsed, and what is doubtful in it."""

import shlex
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from tickertone.companies.matcher import find_mentions
from tickertone.companies.names import normalise_name
from tickertone.companies.targets import targets_in
from tickertone.data.news import COMPANY_ROLES
from tickertone.data.rows import UNLABELLED, ParsedTable, parse_file
from tickertone.tables.cells import split_list
from tickertone.tables.columns import format_names, suggest_columns
from tickertone.tables.labels import MAX_CLASSES, normalise_label
from tickertone.tables.options import ReadOptions
from tickertone.tables.table import Table
from tickertone.text.repeats import get_deduplication_key

MENTION_SAMPLE_ROWS = 200
MAX_EXAMPLE_LENGTH = 70


def run(file: Path, reading: ReadOptions) -> None:
    text = describe_file(file, parse_file(file, reading, ["headline"], ["score", "date"]))
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def describe_file(file: Path, parsed: ParsedTable) -> str:
    rows = parsed.get_retained_rows()
    extra_roles = [role for role in COMPANY_ROLES[1:] if role in parsed.columns]
    roles = [*UNLABELLED, *extra_roles, "score", "date"]
    exclusions = Counter(filter(None, parsed.exclusions))
    sections = {
        f"{file}: {_format_row_count(len(rows))}": [
            f"{key:10}{value}" for key, value in sorted(parsed.table.dialect.items())
        ],
        "Columns": [f"{role:10}{_describe_column(parsed, rows, role)}" for role in roles],
        "Labels": list(_describe_labels(parsed)) if parsed.labels else [],
        "Left out": [f"{_format_row_count(n)}: {cause}" for cause, n in exclusions.items()],
        "Doubtful": [*_iter_doubts(rows, parsed), *_iter_suggestions(parsed)],
    }
    return "\n".join(
        "\n  ".join([title, *lines])
        for index, (title, lines) in enumerate(sections.items())
        if lines or index == 0
    )


def _describe_column(parsed: ParsedTable, rows: pd.DataFrame, role: str) -> str:
    if role not in parsed.columns:
        return "none; the rows are numbered from 1" if role == "id" else "none"
    name, values = parsed.columns[role], rows[role]
    if role == "date":
        first, last = (x[:16].replace("T", " ") for x in (values.min(), values.max()))
        return f"{name!r}, from {first} to {last} UTC"
    if role == "score":
        return f"{name!r}, as scores from {values.min():g} to {values.max():g}"
    return f"{name!r}, such as {_format_example(values[0])}"


def _describe_labels(parsed: ParsedTable) -> Iterator[str]:
    """Yield a line for each label or, if there are many, for each sign."""
    rows = parsed.rows.assign(label=parsed.labels)[parsed.exclusions == ""]
    rows = rows.sort_values("score", kind="stable")
    keys = rows["label"].map({label: normalise_label(label) for label in set(parsed.labels)})
    groups = keys if keys.nunique() <= MAX_CLASSES else rows["score"].map(_get_class_name)
    for _, group in rows.groupby(groups, sort=False):
        first, last = group.iloc[0], group.iloc[-1]
        label, meaning = first["label"] or '""', _get_class_name(first["score"])
        if last["score"] > first["score"]:
            label += f" to {last['label']}"
            meaning += f", {first['score']:+g} to {last['score']:+g}"
        elif meaning != "skipped":
            meaning += f", {first['score']:+g}".replace("+0", "0")
        example = _format_example(first["headline"])
        yield f"{label} = {meaning}: {_format_row_count(len(group))}, such as {example}"


def _iter_doubts(rows: pd.DataFrame, parsed: ParsedTable) -> Iterator[str]:
    sample = rows[:MENTION_SAMPLE_ROWS]
    mention_count = sum(bool(find_mentions(*target)) for target in targets_in(sample))
    if "company" not in parsed.columns:
        yield "With no company column, a score is for the headline as a whole."
    elif blank_count := sum(rows["company"] == ""):
        yield f"No company is given in {_format_row_count(blank_count)}."
    elif 2 * mention_count < len(sample):
        yield f"Only {mention_count} of the first {len(sample)} headlines name their company."
    headline_keys = map(get_deduplication_key, rows["headline"].tolist())
    keys = set(zip(headline_keys, map(normalise_name, rows["company"].tolist()), strict=True))
    if duplicate_count := len(rows) - len(keys):
        duplicates = _format_row_count(duplicate_count)
        yield f"An earlier headline and company are repeated in {duplicates}."
    if "score" in rows and rows["score"].nunique() == 1:
        yield "Every label is the same, so no model can be trained on this file."


def _iter_suggestions(parsed: ParsedTable) -> Iterator[str]:
    """Yield, for each role that was not found, the likely columns and the option to use."""
    table = parsed.table
    for role in ("company", "score", "date"):
        is_decided = role in parsed.columns or role in table.source.options.columns
        if not is_decided and (names := suggest_columns(table, role)):
            option = _suggest_option(table, role, names[0])
            yield f"The {role} may be in {format_names(names)}. To read it: {option}"


def _suggest_option(table: Table, role: str, name: str) -> str:
    """Return --rows for labels in a list whose items each name a company, and else --column."""
    list_name = name.rpartition(".")[0]
    has_companies = any(f"{list_name}.{x}" in table.header for x in ("ticker", "symbol", "company"))
    if has_companies and any(map(split_list, table.get_sample(table.header.index(name)))):
        return f"--rows {'.'.join(filter(None, [table.dialect.get('rows'), list_name]))}"
    return f"--column {shlex.quote(f'{role}={name}')}"


def _get_class_name(score: float) -> str:
    if pd.isna(score):
        return "skipped"
    return "neutral" if score == 0 else "positive" if score > 0 else "negative"


def _format_row_count(row_count: int) -> str:
    return "1 row" if row_count == 1 else f"{row_count:,} rows"


def _format_example(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= MAX_EXAMPLE_LENGTH else text[:MAX_EXAMPLE_LENGTH] + "...")
