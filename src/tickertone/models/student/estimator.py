"""One bidirectional LSTM over its own word vectors, pooled and read at the company."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.companies.targets import targets_in
from tickertone.embeddings.vectors import read_vectors
from tickertone.errors import Diverged
from tickertone.models.base import Model
from tickertone.models.neural.inference import Lstm, equal_rows
from tickertone.models.settings import with_settings
from tickertone.models.student import FILE, Settings, Tuning
from tickertone.models.student.seen import digests_of
from tickertone.models.student.words import COMPANY, RESERVED, Vocabulary, tokens_of, word_for

FEWEST_USES = 2  # of a word in the lessons
LABELLED_REPEATS = 3  # in an epoch of lessons
SPREAD = 0.3  # of the first word vectors' values


@with_settings
class SmallNetwork(Tuning, Model):
    def train(self, rows: pd.DataFrame, scores: ArrayLike, units: int, is_new: bool) -> Self:
        """Go on from `weights_`, of which a new network has only the first, its word vectors."""
        from tickertone.models.neural.training import Trainer, keras  # seconds to import
        from tickertone.models.student.network import StudentNetwork
        from tickertone.progress import Progress

        keras.utils.set_random_seed(self.seed)
        words, dimensions = self.weights_[0].shape
        network = StudentNetwork(words, dimensions, units, self.dropout)
        network.set_weights(self.weights_ + network.get_weights()[len(self.weights_) :])
        network.words.trainable = is_new  # a few rows would pull their words from the rest
        optimiser = keras.optimizers.Adam(self.learning_rate, beta_2=0.99)
        trainer = Trainer(network, [], optimiser, self.batch_size, self.seed, self.sign_penalty)
        sequences = self.vocabulary_.encode(map(tokens_of, targets_in(rows)))
        self.losses_, progress = [], Progress("This fit of the small network", self.epochs)
        for epoch in range(self.epochs):
            rates = [self.learning_rate * (1 - done / self.epochs) for done in (epoch, epoch + 1)]
            self.losses_.append(trainer.run_epoch(sequences, np.asarray(scores, np.float32), rates))
            progress.update()
        with np.errstate(over="ignore"):  # as they are saved
            halves = [weights.astype(np.float16) for weights in network.get_weights()]
        self.weights_: list[np.ndarray] = [half.astype(np.float32) for half in halves]
        vars(self).pop("lstm_", None)
        return self

    def tune(self, start: Path, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        self.read(start).losses_ = []
        if not self.epochs:
            return self
        self.seen_: np.ndarray = np.union1d(self.seen_, digests_of(rows["headline"]))
        return self.train(rows, scores, self.lstm_.units, is_new=False)

    @cached_property
    def lstm_(self) -> Lstm:
        return Lstm(*self.weights_[2:5])

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        words, sides, _, _, _, combine, combine_bias, head, head_bias = self.weights_
        sequences = self.vocabulary_.encode(map(tokens_of, targets_in(rows)))
        ids, roles, index = sequences.distinct
        inputs, scores = self.lstm_.project(words[ids] + sides[roles]), np.empty(len(rows))
        is_company = (sequences.ids == RESERVED.index(COMPANY)).astype(np.float32)
        for batch, places in equal_rows(sequences.lengths, self.lstm_.units):
            states, at_company = self.lstm_(inputs, index[places]), is_company[places]
            shares = (at_company / at_company.sum(0).clip(min=1)).T[:, None]
            summary = np.hstack([states.max(0), (shares @ states.swapaxes(0, 1))[:, 0]])
            scores[batch] = ((summary @ combine + combine_bias).clip(min=0) @ head + head_bias)[
                :, 0
            ]
        return scores

    def curves(self) -> dict[str, list[float]]:
        return {"loss": self.losses_} if self.losses_ else {}

    def known_words(self) -> Iterable[str]:
        return self.vocabulary_.words

    def write(self, folder: Path) -> None:
        words = np.frombuffer("\n".join(self.vocabulary_.words).encode(), np.uint8)
        halves = (weights.astype(np.float16) for weights in self.weights_)
        np.savez(folder / FILE, *halves, words=words, seen=self.seen_)

    def read(self, folder: Path) -> Self:
        if not (folder / FILE).is_file():
            raise Diverged("It has no weights to start from, as its teacher or its lessons failed.")
        with np.load(folder / FILE) as saved:
            self.vocabulary_ = Vocabulary(saved["words"].tobytes().decode().split("\n"))
            self.seen_ = saved["seen"]
            self.weights_ = [saved[x].astype(np.float32) for x in saved if x.startswith("arr_")]
        vars(self).pop("lstm_", None)
        return self


@with_settings
class Student(Settings, SmallNetwork):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        if self.start:
            return self.tune(self.start, rows, scores)
        if rows.empty:
            raise Diverged("Its teacher failed.")
        is_labelled = rows.get("is_labelled", pd.Series(True, rows.index)).to_numpy(bool)
        self.seen_ = np.unique(digests_of(rows["headline"][is_labelled]))
        places = np.repeat(np.arange(len(rows)), np.where(is_labelled, LABELLED_REPEATS, 1))
        self._choose_words(rows := rows.iloc[places])
        return self.train(rows, np.asarray(scores)[places], self.units, is_new=True)

    def _choose_words(self, rows: pd.DataFrame) -> None:
        uses = Counter(map(word_for, chain.from_iterable(map(tokens_of, targets_in(rows)))))
        common = [
            x for x, count in uses.most_common() if count >= FEWEST_USES and x not in RESERVED
        ]
        self.vocabulary_ = Vocabulary([*RESERVED, *common][: max(self.words, len(RESERVED))])
        embedding = read_vectors(self.vectors)
        vectors = embedding.vectors - embedding.vectors.mean(axis=0)
        vectors *= SPREAD / np.sqrt(np.mean(vectors**2, axis=1, keepdims=True)).clip(min=1e-9)
        shape = (len(self.vocabulary_.words), vectors.shape[1])
        table = np.random.default_rng(self.seed).normal(0, SPREAD / 3, shape).astype(np.float32)
        for word, vector in zip(embedding.words, vectors, strict=True):
            if word in self.vocabulary_:
                table[self.vocabulary_[word]] = vector
        self.weights_ = [table]
