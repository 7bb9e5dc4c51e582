"""What differs between a study and the one that was published before it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from tickertone.experiment.bootstrap import paired_tests
from tickertone.experiment.comparison import Comparison
from tickertone.experiment.records import Run
from tickertone.experiment.results import Results

COLUMNS = ["model", "split", "metric", "before", "after", "difference", "low", "high"]
COLUMNS += ["p_corrected", "significant"]


def changed_settings(before: Results, after: Results) -> list[str]:
    """As the runs' records have them, so a setting that changes no run is not among them."""
    said = [
        f"The {name} are different."
        for name, part in (("training rows", "train"), ("test rows", "test"))
        if not getattr(before, part).equals(getattr(after, part))
    ]
    if before.test.equals(after.test) and not _same_gold(before, after):
        said.append("The test labels are different.")
    old, new = _settings(before), _settings(after)
    for name in old | new:
        if name not in old or name not in new:
            said.append(f"{name} was {'added' if name in new else 'removed'}.")
        elif differences := list(_differences(old[name], new[name])):
            said.append(f"{name}: {'; '.join(differences)}.")
    return said


def changed_scores(before: Results, after: Results) -> pd.DataFrame:
    """On the metric that picks the champion. Only scores on the same rows can be tested."""
    metric, old, rows = after.select_by, before.usable(), []
    for label, run in after.usable().items():
        for split in ("cv", "test") if label in old else ():
            pair = [
                x.summary(y).get(f"{split}_{metric}")
                for x, y in ((before, old[label]), (after, run))
            ]
            if pair[0] is not None and pair[1] is not None and abs(pair[1] - pair[0]) > 1e-9:
                rows.append([label, split, metric, *pair, pair[1] - pair[0]])
    table = pd.DataFrame(rows, columns=COLUMNS[:6])
    if rows and before.train.equals(after.train) and before.classes == after.classes:
        tests = _tests(before, after, table).drop(columns="difference")
        table = table.merge(tests, "left") if len(tests) else table
    return table.reindex(columns=COLUMNS)


def _tests(before: Results, after: Results, moved: pd.DataFrame) -> pd.DataFrame:
    same_test = before.test.equals(after.test) and _same_gold(before, after)
    same_test = same_test and (before.counted == after.counted).all()
    old, new = before.usable(), after.usable()
    pairs = {x: (replace(old[x], name=f"{old[x].name} before"), new[x]) for x in moved["model"]}
    constants = [run for run in after.runs if run.folds is after.folds and run.label not in pairs]
    runs = [*constants, *(run for pair in pairs.values() for run in pair)]
    comparison = Comparison(replace(after, runs=runs, gold=after.gold if same_test else None))
    return paired_tests(
        [
            (
                {"model": x, "split": split},
                comparison.of(new[x], split) - comparison.of(pairs[x][0], split),
            )
            for x, split in zip(moved["model"], moved["split"], strict=True)
            if split in comparison.estimates and old[x].folds["scheme"] == new[x].folds["scheme"]
        ]
    )


def _same_gold(before: Results, after: Results) -> bool:
    if before.gold is None or after.gold is None:
        return before.gold is after.gold
    return before.gold["score"].equals(after.gold["score"])


def _settings(results: Results) -> dict[str, dict[str, Any]]:
    folds = {f"folds.{key}": results.folds.get(key) for key in ("count", "scheme", "used")}
    named = {"The study": {"select_by": results.select_by, "seed": results.folds["seed"], **folds}}
    named |= {f"The embedding {each.name}": each.settings for each in results.embeddings}
    for run in [*results.failed_finals(), *results.usable().values(), *_columns(results)]:
        named[f"The model {run.label}"] = run.settings | {"seeds": run.refits}
    for name, runs in (results.sweeps() | results.ablations()).items():
        kind = "The ablation" if runs[0].reference else "The grid of"
        named[f"{kind} {name.removeprefix('ablation_')}"] = {
            "runs": {_sorted(run.name) for run in runs}
        }
    return named


def _sorted(name: str) -> str:
    """A grid is the same in whichever order its settings are written."""
    return " ".join(sorted(re.split(r" (?=\w+=)", name)))


def _columns(results: Results) -> list[Run]:
    return [run for run in results.finals() if run.typed().own_column()]


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    for key in old | new:
        was, now = old.get(key), new.get(key)
        if (
            was != now
            and isinstance(was, set | list)
            and isinstance(now, set | list)
            and key in ("runs", "members")
        ):
            yield from _listed([x for x in sorted(now) if x not in was], "added")
            yield from _listed([x for x in sorted(was) if x not in now], "removed")
        elif was != now:
            yield f"{key} was {_shown(was)}, and is {_shown(now)}"


def _listed(names: list[str], verb: str) -> Iterator[str]:
    if names:
        yield f"{', '.join(names) if len(names) <= 3 else f'{len(names):,} runs'} {verb}"


def _shown(value: Any) -> str:
    return "not set" if value is None else str(value)
