"""SEntFiN 1.0 (Sinha et al.): headlines with a positive, neutral or negative label an entity."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tickertone.tables.columns import find_columns, normalise_column_name
from tickertone.tables.options import CLASSES
from tickertone.tables.table import Row, Table, format_cell

# A cell is a Python dict, but apostrophes in names make some invalid, so it is not evaluated.
DECISION = re.compile(r"""['"](.+?)['"]\s*:\s*['"](\w+)['"]""")


def split_decisions(table: Table) -> Table:
    """Return SEntFiN with a row for each entity, in two more columns; any other table as is."""
    names, source = list(map(normalise_column_name, table.header)), table.source
    if not {"title", "decisions"} <= set(names) or any(
        find_columns(table.header, role, source.schema, source.options.columns)
        for role in ("company", "score")
    ):
        return table
    rows = _iter_entity_rows(table, names.index("decisions"))
    return replace(table, header=[*table.header, "entity", "label"], rows=rows)


def _iter_entity_rows(table: Table, index: int) -> Iterator[Row]:
    for number, row in table.rows:
        decisions = DECISION.findall(cell := format_cell(row[index]))
        has_unparsed_item = ":" in DECISION.sub("", cell)
        if (
            not decisions
            or has_unparsed_item
            or any(x.lower() not in CLASSES for _, x in decisions)
        ):
            table.errors.add_error(
                number,
                "Decisions should give each entity as positive, neutral or negative, as in "
                f"{{'Name': 'positive'}}, not {cell[:80]!r}.",
            )
            decisions = [("", "")]
        yield from ((number, [*row, entity.strip(), label.lower()]) for entity, label in decisions)
