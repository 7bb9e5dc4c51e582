"""`tickertone compare`: the models of several studies in one table."""

from pathlib import Path

from tabulate import tabulate

from tickertone.api import published_study
from tickertone.errors import InputError
from tickertone.experiment.results import load_published
from tickertone.report.across import DataSet, as_numbers, as_text
from tickertone.report.formats import latex, markdown, write_csv
from tickertone.report.transfer import Champion

SPLITS = {"test": "Test scores", "cv": "Cross-validation scores"}


def run(
    studies: list[str], metric: str | None, split: str, cross: bool, output: Path | None
) -> None:
    if cross and split != "test":
        raise InputError("--cross scores test rows, so it cannot go with --split cv.")
    if output and output.exists() and not output.is_dir():
        raise InputError(f"{output} is a file. Name a folder for the tables.")
    sets = _data_sets(studies, metric)
    columns = [(each, each.cells(split)) for each in sets]
    caption = [
        f"{SPLITS[split]}, with 95% bootstrap intervals.",
        "A dagger marks the model that each study picks by cross-validation.",
        *(f"{x.name} is a sample of fictional headlines." for x in sets if x.results.sample),
    ]
    for champion in map(Champion, sets if cross else ()):
        for each, cells in columns:
            cells[champion.name] = champion.on(each)
        caption += champion.notes
    table = as_text(columns)
    print(tabulate(table.values, list(table), disable_numparse=True), "", *caption, sep="\n")
    if output:
        output.mkdir(parents=True, exist_ok=True)
        write_csv(as_numbers(columns), output / "compare.csv")
        (output / "compare.md").write_text(markdown(table, " ".join(caption)), "utf-8")
        (output / "compare.tex").write_text(latex(table, " ".join(caption)), "utf-8")


def _data_sets(studies: list[str], metric: str | None) -> list[DataSet]:
    """Studies of one name, from two projects, go by what the user typed."""
    files = {published_study(study).resolve(): study for study in studies}
    held = {file: load_published(file) for file in files}
    are_distinct = len({results.study for results in held.values()}) == len(held)
    return [
        DataSet(x.study if are_distinct else files[file], file.parent, x, metric or x.select_by)
        for file, x in held.items()
    ]
