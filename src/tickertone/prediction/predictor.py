"""A saved model, ready for use. The command line, Python and MLflow all predict through it."""

import logging
import math
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tickertone.companies.companies import Company
from tickertone.companies.matcher import find_mentions
from tickertone.companies.targets import targets_in
from tickertone.data.classes import names_of
from tickertone.data.frames import parse_frame
from tickertone.errors import InputError
from tickertone.experiment.calibration import Calibration, read_calibration
from tickertone.models.builtin import SHIPPED
from tickertone.models.saving import load_models, saved_words
from tickertone.prediction.catalogue import read_catalogue
from tickertone.text.known import FOREIGN, is_unknown

MAX_WORDS_EXPLAINED = 100  # a longer text is explained in this many runs of words

logger = logging.getLogger(__name__)


def load_folder(directory: Path) -> Predictor:
    log_model_warning(directory)
    return Predictor(directory)


def log_model_warning(directory: Path) -> None:
    if directory == SHIPPED:
        logger.warning("Using the built-in model, which reads English news about companies.")
    elif read_catalogue(directory.parent).sample:
        logger.warning(
            "This model was trained on a sample of fictional, model-labelled headlines. "
            "Do not rely on it for real news."
        )


def require_calibration(directory: Path) -> Calibration:
    if calibration := read_calibration(directory):
        return calibration
    if directory == SHIPPED:
        raise InputError(
            "How sure the built-in model can be depends on your news, so that is learnt from "
            "labelled rows. Make a study of some with `tickertone init DIR --train FILE`, run it, "
            "and use its models."
        )
    raise InputError("This model was saved without ranges or probabilities. Run its study again.")


class Predictor:
    def __init__(self, directory: Path) -> None:
        self.catalogue = read_catalogue(directory.parent)
        self.directory, self.model = directory, load_models(directory)
        self.calibration = read_calibration(directory)

    def predict(self, rows: Any) -> np.ndarray:
        """Return a score from -1 to 1 for each headline of a list, or row of a frame or dicts."""
        return self.predict_checked(parse_frame(rows))

    def predict_checked(self, rows: pd.DataFrame) -> np.ndarray:
        return self.model.predict(
            rows if self.catalogue.uses_company else rows[["headline"]].assign(company="")
        )

    def table(self, rows: Any, interval: bool = False) -> pd.DataFrame:
        """The columns that `tickertone predict` adds: `prediction`, and `label` for classes.

        With `interval`, also a range or each class's probability, and `unknown_words`.
        """
        table = pd.DataFrame(self.predict_columns(parse_frame(rows), interval))
        return table.set_axis(rows.index) if isinstance(rows, pd.DataFrame) else table

    def predict_columns(self, rows: pd.DataFrame, interval: bool) -> dict[str, list]:
        scores = self.predict_checked(rows)
        columns: dict[str, list] = {"prediction": scores.round(6).tolist()}
        if self.calibration and self.calibration.classes:
            columns["label"] = names_of(self.calibration.labels(scores))
        if interval:
            calibration = self.calibration or require_calibration(self.directory)
            columns |= calibration.interval(scores).round(4).to_dict("list")
            columns["unknown_words"] = self.unknown(rows)
        return columns

    def unknown(self, rows: pd.DataFrame) -> list[bool]:
        """Whether most of each row's words are new to the model, so that its score means little."""
        known, pairs = self._known_words, zip(rows["headline"], rows["company"], strict=True)
        return [bool(known) and is_unknown(*pair, known) for pair in pairs]

    @cached_property
    def _known_words(self) -> set[str]:
        return saved_words(self.directory) | (set(self.model.known_words()) - FOREIGN)

    def explain(self, rows: Any) -> list[list[tuple[str, float]]]:
        """For each row, its words and how far the score falls when each is left out."""
        rows = parse_frame(rows)
        omissions = [
            (row, headline[start:end], f"{headline[:start]} {headline[end:]}")
            for row, (headline, company) in enumerate(targets_in(rows))
            for start, end in _find_word_spans(headline, company)
        ]
        shortened = rows.take([x[0] for x in omissions]).assign(headline=[x[2] for x in omissions])
        whole = self.predict_checked(rows)
        explained: list[list[tuple[str, float]]] = [[] for _ in range(len(rows))]
        for (row, word, *_), without in zip(omissions, self.predict(shortened), strict=True):
            explained[row].append((word, float(whole[row] - without)))
        return explained


def _find_word_spans(headline: str, company: Company) -> list[tuple[int, int]]:
    """Not the company's name: without it the question would change."""
    mentions = find_mentions(headline, company)
    words = [
        word.span()
        for word in re.finditer(r"\S+", headline)
        if not any(start < word.end() and word.start() < end for start, end in mentions)
    ]
    step = max(1, math.ceil(len(words) / MAX_WORDS_EXPLAINED))
    return [(words[n][0], words[n : n + step][-1][1]) for n in range(0, len(words), step)]
