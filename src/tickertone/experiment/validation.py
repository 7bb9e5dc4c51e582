"""Scoring out-of-fold predictions, a fold at a time."""

import numpy as np
import pandas as pd

from tickertone.data.classes import classes_of
from tickertone.experiment.folds import make_folds, stacking_folds
from tickertone.experiment.metrics import number_sentences, score, score_classes
from tickertone.experiment.records import Run
from tickertone.experiment.thresholds import learn_thresholds, to_labels


class Validation:
    def __init__(self, rows: pd.DataFrame, folds: dict) -> None:
        self.true, self.classes = rows["score"].to_numpy(), classes_of(rows["score"])
        self.held = [held for _, held in make_folds(rows, **folds)]
        self.sentences = [number_sentences(rows["headline"].iloc[x]).tolist() for x in self.held]
        self.stacking = stacking_folds(rows, folds) if self.classes else []

    def fill_in(self, run: Run, out_of_fold: np.ndarray) -> None:
        """A row that no fold held out has the prediction NaN."""
        run.fold_scores = [
            score(self.true[held], out_of_fold[held], sentences)
            for held, sentences in zip(self.held, self.sentences, strict=True)
        ]
        if not run.is_cell:
            run.out_of_fold = out_of_fold.tolist()
        if self.classes:
            self._add_classes(run, out_of_fold)

    def _add_classes(self, run: Run, scores: np.ndarray) -> None:
        if all(np.ptp(scores[held]) == 0 for held in self.held):
            scores = scores * 0  # it tells no rows apart, however much its folds differ
        labels = np.full(len(scores), np.nan)
        for fitted, held in self.stacking:
            labels[held] = to_labels(scores[held], self._thresholds(scores, fitted), self.classes)
        for fold, held in zip(run.fold_scores, self.held, strict=True):
            fold |= score_classes(self.true[held], labels[held])
        if not run.is_cell:
            run.out_of_fold_labels = labels.tolist()
            run.thresholds = self._thresholds(scores, np.arange(len(scores)))

    def _thresholds(self, scores: np.ndarray, rows: np.ndarray) -> list[float]:
        known = rows[np.isfinite(scores[rows])]
        return learn_thresholds(scores[known], self.true[known], self.classes)
