"""What a run says at its end: the leaderboard, what changed, and where to go next."""

import csv
from pathlib import Path

from tabulate import tabulate

from tickertone.experiment.manifest import CHANGES, FILE, read_manifest
from tickertone.experiment.metrics import CLASS_METRICS, METRICS
from tickertone.prediction.locating import BUILTIN
from tickertone.report.names import spoken
from tickertone.study.settings import Study

MOST_CHANGES = 8  # lines


def closing(study: Study, scored: bool, folder: Path, is_new: bool) -> str:
    leaderboard = folder / "leaderboard.csv"
    with leaderboard.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    has_champion = any(row["chosen"] == "True" for row in rows)
    lines = ["", f"Leaderboard of {study.title}", *_table(rows, scored, study.select_by), ""]
    lines += _changes(folder / CHANGES) if is_new and (folder / CHANGES).is_file() else []
    lines += read_manifest(leaderboard.with_name(FILE)).failures
    if not study.score_test:
        lines.append("The test set was not scored, as score_test is false.")
    elif not scored:
        where = f"save the gold scores as {study.data.gold}" if study.data.gold else "set data.gold"
        lines.append(f"The test set was not scored. To score it, {where} and run again.")
    lines.append(f"Read the findings: {leaderboard.with_name('report.html')}")
    lines.append(f"Tables and submission files: {leaderboard.parent}/")
    lines.append(f"Browse the runs: tickertone ui --study {study.study}")
    if has_champion:
        name = study.study + "@champion" * (study.study == BUILTIN)
        lines.append(f"Use the best model: tickertone predict FILE --model {name}")
    else:
        lines.append(
            f"There is no champion. Use: tickertone predict FILE --model {study.study}@NAME"
        )
    return "\n".join(lines)


def _table(rows: list[dict[str, str]], scored: bool, select_by: str) -> list[str]:
    """Where the labels are classes, their metrics take the place of SemEval's."""
    metrics: tuple[str, ...] = METRICS
    if "cv_macro_f1" in rows[0]:
        metrics = tuple(dict.fromkeys([select_by, *CLASS_METRICS]))
    splits = ["cv", "test"][: 1 + scored]
    names = [f"{split}_{metric}" for split in splits for metric in metrics]
    cells = [
        [
            " on ".join(filter(None, [row["model"], row["embedding"]])),
            *(f"{float(row[name]):.3f}" if row[name] else "" for name in names),
            "not ranked" * row["note"].startswith("not ranked"),
        ]
        for row in rows
        if row["cv_metric1"]
    ]
    headers = [
        f"{split * (metric == metrics[0])}\n{spoken(metric)}"
        for split in ("CV", "Test")[: len(splits)]
        for metric in metrics
    ]
    table = tabulate(cells, ["\nModel", *headers, ""], "plain", disable_numparse=True)
    key = f"Higher is better. Models are ranked by {spoken(select_by)} in cross-validation (CV)."
    return [*(line.rstrip() for line in table.splitlines()), key]


def _changes(file: Path) -> list[str]:
    said = file.read_text(encoding="utf-8").splitlines()
    if len(said) > MOST_CHANGES:
        ends = MOST_CHANGES // 2
        said[ends:-ends] = [f"({len(said) - 2 * ends} more are in {file})"]
    return ["Since the last run:", *(f"  {line}" for line in said), ""]
