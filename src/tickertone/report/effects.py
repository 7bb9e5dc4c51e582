"""Which settings of a grid matter most."""

import pandas as pd

from tickertone.experiment.records import best_run
from tickertone.experiment.results import Results

COLUMNS = ["model", "setting", "effect", "value", "mean", "best", "is_winner", "is_reference"]


def sweep_effects(results: Results) -> pd.DataFrame:
    """A row for each value of each setting that varies, with its mean over the other settings.

    A setting's effect is the span of its values' means. The largest comes first.
    """
    rows, metric = [], results.select_by
    for label, cells in results.sweeps().items():
        scored, winner = [cell for cell in cells if not cell.failure], best_run(cells, metric)
        reference = results.grids.get(label, {})
        values = pd.DataFrame([cell.values_of(reference) for cell in scored])
        scores = pd.Series([cell.cv(metric) for cell in scored])
        parts: list[list] = []
        for setting in values.columns[values.nunique() > 1] if scored else ():
            groups = scores.groupby(values[setting], sort=False).agg(["mean", "max"])
            won = winner.values_of(reference)[setting] if winner else None
            effect = groups["mean"].max() - groups["mean"].min()
            parts += [
                [label, setting, effect, x, mean, best, x == won, x == reference[setting]]
                for x, mean, best in groups.itertuples()
            ]
        rows += sorted(parts, key=lambda row: -row[2])
    return pd.DataFrame(rows, columns=COLUMNS)


def axes_by_effect(results: Results) -> dict[str, list[str]]:
    """For each grid, the settings that vary."""
    grids = sweep_effects(results).groupby("model", sort=False)["setting"]
    return {label: list(settings.unique()) for label, settings in grids}
