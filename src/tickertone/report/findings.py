"""The study's findings, as sentences computed from its tables."""

from collections.abc import Iterator

import pandas as pd

from tickertone.experiment.records import best_run
from tickertone.experiment.results import Results
from tickertone.report.claims import CONFIRMED, NOISE, REFUTED
from tickertone.report.names import SPLITS, listed, p_value, spoken

Tables = dict[str, pd.DataFrame]


def verdict(results: Results, tables: Tables) -> str:
    if not (champion := results.champion()):
        return "No model is ranked, so there is no champion."
    board, metric = tables["leaderboard"], results.select_by
    best = board[board["chosen"]].iloc[0]
    scores = [
        f"{best[column]:.3f} {where} ({_interval(best[f'{column}_low'], best[f'{column}_high'])})"
        for split, where in SPLITS.items()
        if pd.notna(best[column := f"{split}_{metric}"])
    ]
    return (
        f"The champion is {champion.label}: {champion.typed().description()}. "
        f"Its {spoken(metric)} is {' and '.join(scores)}."
    )


def findings(results: Results, tables: Tables) -> list[str]:
    parts = (_margins, _weights, _disagreement, _sweeps, _ablations, _claims)
    said = [sentence for part in parts for sentence in part(results, tables)]
    return said + results.left_out() + results.notes or ["There is only one model to look at."]


def _margins(results: Results, tables: Tables) -> Iterator[str]:
    if len(results.chosen()) < 2:
        return
    first, second, *_ = results.chosen().values()
    tests = tables["model_tests"]
    is_pair = (tests["model"] == first.name) & (tests["against"] == second.name)
    margins = [
        f"{_gap(test, 'ahead', 'behind')} {SPLITS[test['split']]} ({_reality(test)})"
        for _, test in tests[is_pair & (tests["metric"] == results.select_by)].iterrows()
    ]
    yield f"The runner-up is {second.label}. The champion is {' and '.join(margins)}."


def _weights(results: Results, tables: Tables) -> Iterator[str]:
    names = {run.folder: run.name.removesuffix(" (best cell)") for run in results.finals()}
    for run in filter(lambda run: run.parts, results.usable().values()):
        weights = run.artifacts["weights"]
        parts = sorted(run.parts, key=lambda part: -weights[part])
        yield f"The ensemble adds up {listed([f'{weights[x]:.2f} of {names[x]}' for x in parts])}."


def _disagreement(results: Results, tables: Tables) -> Iterator[str]:
    """Only a change of winner is worth a sentence. The table of ranks has the rest."""
    board = tables["leaderboard"].query("chosen").set_index("model")
    for split, where in SPLITS.items():
        scores = board[[f"{split}_{metric}" for metric in results.metrics]].dropna(axis=1)
        if len(scores) < 2 or scores.empty:
            continue
        won: dict[str, list[str]] = {}
        for column, model in scores.idxmax().items():
            won.setdefault(model, []).append(spoken(column.removeprefix(f"{split}_")))
        wins = [f"{model} is best on {listed(metrics)}" for model, metrics in won.items()]
        if len(won) == 1:
            yield f"{where.capitalize()}, {next(iter(won))} is best on every metric."
        else:
            yield f"{where.capitalize()}, the best model depends on the metric. {'. '.join(wins)}."


def _sweeps(results: Results, tables: Tables) -> Iterator[str]:
    for label, effects in tables["sweep_effects"].groupby("model", sort=False):
        spans = effects.drop_duplicates("setting").set_index("setting")["effect"]
        (first, most), *others = ((name, f"{100 * x:.1f}") for name, x in spans[:3].items())
        rest = f", against {listed([f'{x} for {name}' for name, x in others])}" if others else ""
        said = f"In the grid of {label}, {first} matters most: it spans {most} points{rest}."
        if winner := best_run(results.sweeps()[label], results.select_by):
            values = [f"{name}={x}" for name, x in winner.values_of(spans.index).items()]
            said += f" The winning combination has {listed(values)}."
        yield said


def _ablations(results: Results, tables: Tables) -> Iterator[str]:
    tests = tables["ablation_tests"]
    tests = tests[tests["metric"] == results.select_by]
    if tests.empty:
        return
    real = tests[tests["significant"]].sort_values("difference", key=abs, ascending=False)
    largest = [
        f" With {test['variant']} in place of {test['reference']}, {test['model']} is "
        f"{_gap(test, 'better', 'worse')}."
        for _, test in real[:3].iterrows()
    ]
    count = f"Of {len(tests)} single changes to a model (ablations), {len(real) or 'none'}"
    yield f"{count} moved {spoken(results.select_by)} beyond noise.{''.join(largest)}"
    for _, test in tests[tests["ablation"] == "folds"].iterrows():
        yield (
            f"The paper's folds can put one headline on both sides of a split. With "
            f"{test['variant']}, {test['model']} scores {_gap(test, 'higher', 'lower')} in "
            f"cross-validation than with {test['reference']} ({_reality(test)})."
        )


def _claims(results: Results, tables: Tables) -> Iterator[str]:
    counts = tables["claims"]["metric1"].value_counts()
    if parts := [f"{counts[x]} {x}" for x in (CONFIRMED, REFUTED, NOISE) if x in counts]:
        yield f"The claims of Moore and Rayson's paper, on metric 1: {listed(parts)}."


def _interval(low: float, high: float) -> str:
    if pd.isna(low):
        return "no interval, with only one headline or company to resample"
    return f"95% interval {low:.3f} to {high:.3f}"


def _gap(test: pd.Series, up: str, down: str) -> str:
    return f"{abs(100 * test['difference']):.1f} points {down if test['difference'] < 0 else up}"


def _reality(test: pd.Series) -> str:
    return f"{'beyond' if test['significant'] else 'within'} noise, {p_value(test['p_corrected'])}"
