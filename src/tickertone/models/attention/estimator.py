"""It sees a name only as a role, the target or another company, so it learns no company's luck."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.companies.targets import (
    KnownNames,
    Role,
    Target,
    mark,
    names_as_written,
    targets_in,
)
from tickertone.models.attention import ROLE_SCALE, Settings
from tickertone.models.neural.base import NeuralModel
from tickertone.models.neural.batches import Sequences, WordTable
from tickertone.models.neural.inference import Lstm, equal_rows
from tickertone.models.neural.settings import GRADIENT_LIMIT
from tickertone.models.settings import with_settings
from tickertone.text.tokenisers import tokenise


@with_settings
class Attention(Settings, NeuralModel):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        from tickertone.models.attention.network import AttentionNetwork  # seconds to import
        from tickertone.models.neural.training import Trainer, keras

        keras.utils.set_random_seed(self.seed)
        network = AttentionNetwork(dimensions := self.start_training(), self.units, self.dropout)
        if self.start:
            network.set_weights(self.read(self.start).weights_)
        optimiser = keras.optimizers.RMSprop(self.learning_rate, clipvalue=GRADIENT_LIMIT)
        trainer = Trainer(
            network, [dimensions], optimiser, self.batch_size, self.seed, self.sign_penalty
        )
        self.known_names_ = tuple(names_as_written(targets_in(rows)))
        sequences, scores = self.encode(rows), np.asarray(scores, np.float32)
        self.curves_["loss"] = []
        for epoch in range(self.epochs):
            trainer.set_rate(self.learning_rate * (1 - epoch / self.epochs))
            self.curves_["loss"].append(trainer.run_epoch(sequences, scores))
        self.weights_ = network.get_weights()
        return self

    def encode(self, rows: pd.DataFrame) -> Sequences:
        return _encode(self.table_, tuple(targets_in(rows)), self.markers, self.known_names_)

    def run(self, sequences: Sequences) -> np.ndarray:
        return self._attend(sequences)[0]

    def _attend(self, sequences: Sequences) -> tuple[np.ndarray, np.ndarray]:
        """Each row's score, and each token's weight."""
        lstm = Lstm(*self.weights_[:3])
        compare, relevance, combine, head = (self.weights_[at : at + 2] for at in (3, 5, 7, 9))
        with_state, with_target = np.split(compare[0], 2)
        ids, roles, index = sequences.distinct
        flags = np.eye(len(Role), dtype=np.float32)[roles]
        words = sequences.table[ids] * flags[:, Role.WORD, None]
        inputs = lstm.project(np.hstack([words, ROLE_SCALE * flags]))
        scores, weights = np.empty(len(sequences)), np.empty(len(index))
        for rows, places in equal_rows(sequences.lengths, lstm.units):
            states, at_target = lstm(inputs, index[places]), flags[index[places], Role.TARGET]
            target = np.einsum("tr,tru->ru", at_target / at_target.sum(0), states)
            compared = np.tanh(states @ with_state + (target @ with_target + compare[1]))
            odds = np.exp(compared @ relevance[0][:, 0] + relevance[1])
            weights[places] = shares = odds / odds.sum(0)
            summary = np.hstack([np.einsum("tr,tru->ru", shares, states), target])
            scores[rows] = (np.tanh(summary @ combine[0] + combine[1]) @ head[0] + head[1])[:, 0]
        return scores, weights

    def row_artifacts(self, test_rows: pd.DataFrame) -> dict[str, Any]:
        weights = iter(self._attend(self.encode(test_rows))[1].tolist())
        rows = [
            [(token, role.name.lower(), round(next(weights), 4)) for token, role in row]
            for row in _tokens(tuple(targets_in(test_rows)), self.markers, self.known_names_)
        ]
        return {"attention": {"test_rows": rows}}

    def write(self, folder: Path) -> None:
        super().write(folder)
        (folder / "names.json").write_text(json.dumps(self.known_names_))

    def read(self, folder: Path) -> Self:
        self.known_names_ = tuple(json.loads((folder / "names.json").read_text()))
        return super().read(folder)


@lru_cache(maxsize=1)  # a model's seeds read the same rows in turn
def _encode(table: WordTable, targets: tuple, markers: bool, names: tuple) -> Sequences:
    marked = _tokens(targets, markers, names)
    ids = [table.ids(token for token, _ in row) for row in marked]
    return Sequences(table.vectors, ids, [[role for _, role in row] for row in marked])


def _tokens(
    targets: tuple[Target, ...], markers: bool, names: tuple[str, ...]
) -> list[list[tuple[str, Role]]]:
    """A name is one token, however many words it has."""
    known = KnownNames(list(names))
    return [
        [
            (token, role)
            for text, role in mark(headline, company, markers, known)
            for token in (tokenise(text) if role == Role.WORD else [text.lower()])
        ]
        for headline, company in targets
    ]
