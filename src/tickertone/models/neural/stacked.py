"""What the paper's two BLSTMs share. Neither sees the company."""

from functools import lru_cache

import numpy as np
import pandas as pd

from tickertone.models.neural.base import NeuralModel
from tickertone.models.neural.batches import UNKNOWN, Sequences, WordTable
from tickertone.models.neural.inference import Lstm, equal_rows
from tickertone.models.neural.settings import Stacked
from tickertone.models.settings import with_settings
from tickertone.text.tokenisers import tokenise

PAPER_LENGTH = 21


@with_settings
class StackedModel(Stacked, NeuralModel):
    def encode(self, rows: pd.DataFrame) -> Sequences:
        return _encode(self.table_, tuple(rows["headline"].tolist()), self.padding)

    def run(self, sequences: Sequences) -> np.ndarray:
        first, second = Lstm(*self.weights_[:3]), Lstm(*self.weights_[3:6])
        head, bias = self.weights_[6:]
        ids, _, index = sequences.distinct
        words, scores = first.project(sequences.table[ids]), np.empty(len(sequences))
        for rows, places in equal_rows(sequences.lengths, first.units):
            outputs = first(words, index[places]).reshape(places.size, -1)
            outputs = second(second.project(outputs), np.arange(places.size).reshape(places.shape))
            last = np.hstack([outputs[-1, :, : second.units], outputs[0, :, second.units :]])
            scores[rows] = (last @ head + bias)[:, 0]
        return scores


@lru_cache(maxsize=1)  # a model's seeds read the same rows in turn
def _encode(table: WordTable, headlines: tuple[str, ...], padding: str) -> Sequences:
    ids = [table.ids(tokenise(headline)) or [UNKNOWN] for headline in headlines]
    if padding == "paper":  # a pad is zeros, which the network reads as an unknown word
        ids = [(row + [UNKNOWN] * PAPER_LENGTH)[:PAPER_LENGTH] for row in ids]
    return Sequences(table.vectors, ids)
