"""Which differences between a study's runs are more than the luck of the rows."""

from itertools import combinations
from math import comb

import numpy as np
import pandas as pd

from tickertone.digests import digest
from tickertone.experiment.bootstrap import Estimate, Part, bootstrap, by_seed, paired_tests
from tickertone.experiment.folds import Split, make_folds
from tickertone.experiment.records import Run
from tickertone.experiment.results import Results
from tickertone.study.trial import CONSTANTS, FINAL

Key = tuple[str, str]
CEILING = ("", "ceiling")  # what perfect predictions score


def key(run: Run) -> Key:
    return run.group, run.name


class Comparison:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.by_company = results.folds["scheme"] == "company"
        self._folds: dict[str, list[Split]] = {}
        runs, train = [run for run in results.runs if run.out_of_fold], results.train
        systems = {
            key(run): self._by_fold(run.folds, run.out_of_fold, run.out_of_fold_labels)
            for run in runs
        }
        true = train["score"].tolist()
        systems[CEILING] = self._by_fold(results.folds, true, true if results.classes else [])
        self.estimates = {"cv": self._estimates(train, systems)}
        if (gold := results.counted_gold) is not None:
            finals = [run for run in runs if run.group == FINAL]
            systems = {
                key(run): by_seed(results.counted_predictions(run), results.counted_labels(run))
                for run in finals
            }
            perfect = [gold["score"].to_numpy()]
            systems[CEILING] = by_seed(
                perfect, perfect if results.counted_labels(finals[0]) else []
            )
            self.estimates["test"] = self._estimates(gold, systems)

    def of(self, run: Run, split: str = "cv") -> Estimate:
        return self.estimates[split][key(run)]

    def between_models(self, split: str) -> pd.DataFrame:
        """Each pair of chosen models, and each against a column or itself on random vectors."""
        chosen = self.results.chosen()
        pairs = list(combinations(chosen.values(), 2))
        for run in self.results.finals():
            if run.baseline and run.label not in CONSTANTS:
                rivals = [chosen[run.label]] if run.label in chosen else chosen.values()
                pairs += [(rival, run) for rival in rivals]
        return paired_tests(
            [
                (
                    {"split": split, "model": first.name, "against": second.name},
                    self.of(first, split) - self.of(second, split),
                )
                for first, second in pairs
            ]
        )

    def within_ablations(self) -> pd.DataFrame:
        return paired_tests(
            [
                (
                    {
                        "ablation": name.removeprefix("ablation_"),
                        "model": run.label,
                        "variant": run.name,
                        "reference": reference.name.removesuffix(" (reference)"),
                    },
                    self.of(run) - self.of(reference),
                )
                for name, (reference, *variants) in self.results.ablations().items()
                for run in variants
                if not (run.failure or reference.failure)
            ]
        )

    def _by_fold(self, folds: dict, predicted: list[float], labels: list[float]) -> list[Part]:
        if (name := digest(folds)) not in self._folds:
            self._folds[name] = make_folds(self.results.train, **folds)
        columns = [np.array(each) for each in (predicted, labels) if each]
        return [Part(held, *(x[held] for x in columns)) for _, held in self._folds[name]]

    def _estimates(self, rows: pd.DataFrame, systems: dict[Key, list[Part]]) -> dict[Key, Estimate]:
        # A family has at most a test for each pair of models and one for each run.
        comparisons = comb(len(self.results.chosen()), 2) + len(systems)
        estimates = bootstrap(rows, list(systems.values()), self.by_company, comparisons)
        return dict(zip(systems, estimates, strict=True))
