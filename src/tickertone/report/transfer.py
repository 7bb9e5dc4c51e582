"""How one study's champion does on another's test rows."""

import numpy as np
import pandas as pd

from tickertone.companies.duplicates import repeated_rows
from tickertone.errors import InputError
from tickertone.experiment.bootstrap import bootstrap, by_seed
from tickertone.experiment.metrics import CLASS_METRICS
from tickertone.experiment.results import Results
from tickertone.experiment.thresholds import learn_thresholds, to_labels
from tickertone.prediction.locating import locate
from tickertone.prediction.predictor import Predictor
from tickertone.report.across import Cell, DataSet
from tickertone.text.repeats import get_deduplication_key

ROWS_FOR_THRESHOLDS = 2_000


class Champion:
    def __init__(self, home: DataSet) -> None:
        self.home, self.name = home, f"{home.name}'s champion"
        self.predictor = Predictor(locate(home.folder))
        self.notes: list[str] = []

    def on(self, other: DataSet) -> Cell:
        """As `predict` gives it: the mean of its seeds. Rows that it has seen are left out."""
        if (gold := other.results.counted_gold) is None:
            raise InputError(f"The study {other.name} has no test labels to score a champion on.")
        rows = gold if other is self.home else gold[~self._has_seen(gold)]
        if len(rows) < len(gold):
            self.notes.append(
                f"{self.name} was trained on {len(gold) - len(rows):,} of the {len(gold):,} test "
                f"rows of {other.name}, which are left out."
            )
        if rows.empty:
            return np.nan, np.nan, np.nan
        scores = self.predictor.predict_checked(rows)
        labels = [self._labels(scores, other)] if other.metric in CLASS_METRICS else []
        [estimate] = bootstrap(rows, [by_seed([scores], labels)])
        place = estimate.metrics.index(other.metric)
        low, high = estimate.interval()[:, place]
        return estimate.value[place], low, high

    def _labels(self, scores: np.ndarray, other: DataSet) -> np.ndarray:
        if (own := self.predictor.calibration) and own.classes:
            return own.labels(scores)
        self.notes.append(
            f"{self.name} gives scores, so its classes on {other.name} come from thresholds "
            "learnt on that study's training rows."
        )
        train, classes = other.results.train, other.results.classes
        rows = train[~self._has_seen(train)].sample(frac=1, random_state=0)[:ROWS_FOR_THRESHOLDS]
        predicted = self.predictor.predict_checked(rows)
        cuts = learn_thresholds(predicted, rows["score"].to_numpy(), classes)
        return to_labels(scores, cuts, classes)

    def _has_seen(self, rows: pd.DataFrame) -> np.ndarray:
        """In training, in a first stage on outside rows, or before it shipped."""
        results = self.home.results
        seen, champion = repeated_rows(results.train, rows), results.champion()
        assert champion
        folders = [champion.folder, *champion.parts]
        for settings in (run.typed() for run in results.finals() if run.folder in folders):
            seen |= settings.has_seen(rows["headline"])
            if settings.pretraining():
                seen |= (
                    rows["headline"].map(get_deduplication_key).isin(_outside(results)).to_numpy()
                )
        return seen


def _outside(results: Results) -> set[str]:
    if results.outside is None:
        raise InputError(
            f"The study {results.study} does not list the outside rows that it was trained on. "
            "Run it again."
        )
    return set(map(get_deduplication_key, results.outside["headline"]))
