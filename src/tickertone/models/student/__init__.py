"""A small network that learns from another model's scores on the corpus, and then from the rows."""

from dataclasses import replace
from typing import Self

from tickertone.models.neural.settings import Network
from tickertone.models.settings import Needs, with_settings
from tickertone.settings import Count, NonNegative, Positive, Share, Whole

FILE = "student.npz"


@with_settings
class Tuning(Network):
    needs = Needs(memory_mb=3000, minutes=240, start_seconds=6, seconds=1)

    epochs: Whole = 2
    learning_rate: Positive = 0.0005
    dropout: Share = 0.2
    sign_penalty: NonNegative = 0.2

    def requires_tensorflow(self) -> bool:
        return self.epochs > 0


@with_settings
class Settings(Tuning):
    about = "a small LSTM that learnt from {teacher}'s scores on the corpus"
    unranked = "its teacher was trained on every fold, so its cv scores are too high"
    has_teacher = True

    teacher: str = "transformer"  # another of the study's models
    headlines: Count = 300_000  # of the corpus, for the teacher to score
    embedding: str = "cbow"  # its words start from these vectors
    words: Count = 30_000
    units: Count = 128  # a direction
    lesson_epochs: Whole = 4

    def pretraining(self) -> Self | None:
        """It reads the teacher's scores. Its own `lesson_epochs` is 0, as nothing comes before."""
        if not self.lesson_epochs:
            return None
        lessons = Tuning(
            epochs=self.lesson_epochs,
            batch_size=256,
            learning_rate=0.003,
            dropout=0.1,
            sign_penalty=0,
        )
        return replace(self, **vars(lessons), lesson_epochs=0)
