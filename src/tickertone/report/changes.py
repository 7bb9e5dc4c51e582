"""Saying what a rerun changed, for the terminal and the report."""

import re
from pathlib import Path

import pandas as pd
from markupsafe import escape

from tickertone.errors import InputError
from tickertone.experiment.changes import changed_scores, changed_settings
from tickertone.experiment.manifest import CHANGES, FILE
from tickertone.experiment.results import load_published
from tickertone.report.formats import write_csv
from tickertone.report.names import SPLITS, p_value, spoken

PLACE = "<!-- changes -->"  # in the report, which is made before the last study is looked at


def add_changes(last: Path, new: Path) -> None:
    after = load_published(new / FILE)
    try:
        before = load_published(last / FILE)
    except InputError:
        said = ["The last study's files were altered, so it cannot be compared."]
    else:
        write_csv(scores := changed_scores(before, after), new / "tables/changes.csv")
        settings = changed_settings(before, after)
        moves = [_moves(*each) for each in scores.groupby("model", sort=False)]
        if moves and not settings:
            settings = ["No setting changed, but code, outside data or word vectors did."]
        said = settings + (moves or [f"No model's {spoken(after.select_by)} changed."])
        said = said if settings else ["No setting or score changed."]
    (new / CHANGES).write_text("\n".join(said) + "\n", encoding="utf-8")
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in said)
    section = f'<section id="changes"><h2>Since the last run</h2><ul>{items}</ul></section>'
    page = new / "report.html"
    page.write_text(page.read_text(encoding="utf-8").replace(PLACE, section, 1), encoding="utf-8")


def without_changes(page: str) -> str:
    return re.sub('(?s)<section id="changes">.*?</section>', PLACE, page)


def _moves(model: str, rows: pd.DataFrame) -> str:
    moves = [
        f"from {x['before']:.3f} to {x['after']:.3f} {SPLITS[x['split']]} ({_verdict(x)})"
        for x in rows.to_dict("records")
    ]
    return f"{model}'s {spoken(rows['metric'].iloc[0])} went {' and '.join(moves)}."


def _verdict(row: dict) -> str:
    if pd.isna(row["p_corrected"]):
        return "on other rows, so not tested"
    return f"{'beyond' if row['significant'] else 'within'} noise, {p_value(row['p_corrected'])}"
