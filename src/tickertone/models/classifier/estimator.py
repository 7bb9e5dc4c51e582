"""Its score is the mean of its classes' values, weighted by their probabilities."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import torch
from numpy.typing import ArrayLike
from transformers import AutoModelForSequenceClassification

from tickertone.companies.words import ORDINARY
from tickertone.errors import InputError
from tickertone.models.base import Model
from tickertone.models.classifier import Settings
from tickertone.models.settings import with_settings
from tickertone.models.transformer.encoders import open_encoder, pinned
from tickertone.models.transformer.windows import in_windows, predict_rows
from tickertone.tables.labels import WORDS, normalise_label
from tickertone.tables.options import SKIP

_open = lru_cache(maxsize=1)(open_encoder)  # once for all the folds


@with_settings
class Classifier(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        torch.set_num_threads(self.threads)
        self.pinned_ = pinned(self.source)
        return self._load(_open(self.pinned_, AutoModelForSequenceClassification))

    @torch.inference_mode()
    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        texts = [headline or "." for headline in rows["headline"].tolist()]
        return predict_rows(in_windows(texts, self.tokeniser_, self.network_), self._scores)

    def artifacts(self) -> dict[str, Any]:
        return {"classifier": {"source": self.pinned_, "labels": self.values_}}

    def known_words(self) -> Iterable[str]:
        return ORDINARY

    def packages(self) -> set[str]:
        return {"torch", "transformers"}

    def write(self, folder: Path) -> None:
        self.network_.save_pretrained(folder)
        self.tokeniser_.save_pretrained(folder)

    def read(self, folder: Path) -> Self:
        return self._load(open_encoder(str(folder), AutoModelForSequenceClassification))

    def _load(self, opened: tuple) -> Self:
        self.tokeniser_, self.network_ = opened
        config = self.network_.config
        if config.num_labels < 2 or config.problem_type not in (
            None,
            "single_label_classification",
        ):
            raise InputError(f"{self.source} is no classifier that picks one of several classes.")
        names = [str(config.id2label[place]) for place in range(config.num_labels)]
        meanings = WORDS | {normalise_label(x): y for x, y in self.labels.items() if y != SKIP}
        if unclear := [name for name in names if normalise_label(name) not in meanings]:
            listed = ", ".join(f"{name!r}: MEANING" for name in unclear)
            raise InputError(
                f"The labels of {self.source} do not say which is good news. From its model card, "
                f"give each as negative, neutral, positive or a score: `labels: {{{listed}}}`."
            )
        self.values_ = [(name, meanings[normalise_label(name)]) for name in names]
        return self

    def _scores(self, texts: list[list[int]]) -> np.ndarray:
        tokens = torch.tensor(texts)
        logits = self.network_(input_ids=tokens, attention_mask=torch.ones_like(tokens)).logits
        return logits.softmax(1).numpy() @ [value for _, value in self.values_]
