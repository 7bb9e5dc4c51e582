"""The settings that networks share."""

from dataclasses import replace
from typing import Literal, Self

from tickertone.models.settings import ModelSettings, Needs, with_settings
from tickertone.settings import Count, NonNegative, Positive, Share, Whole

GRADIENT_LIMIT = 5


@with_settings
class Network(ModelSettings):
    epochs: Count
    batch_size: Count = 32
    learning_rate: Positive = 0.001


@with_settings
class Recurrent(Network):
    needs = Needs(memory_mb=1800, minutes=240, start_seconds=8, seconds=0.12)
    on_each_embedding = True

    embedding: str = "all"
    standardise_vectors: bool = True  # centre them and give all one length; the paper does not
    units: Count = 21  # a direction
    dropout: Share


@with_settings
class Stacked(Recurrent):
    needs = Needs(memory_mb=1000, minutes=240, seconds=0.08)
    compares_embeddings = True

    padding: Literal["masked", "paper"] = "masked"  # `paper` pads and cuts every row to 21 tokens


@with_settings
class TargetAware(Network):
    markers: bool = True  # mark the target where it is named; false puts it before the headline
    sign_penalty: NonNegative = 0.2  # the weight of a loss on the wrong sign
    pretraining_epochs: Whole  # on data.pretraining, if the study has it
    averaged_seeds: Count = 1  # one fit is the mean of this many networks

    def pretraining(self) -> Self | None:
        """It is plain, so that one stage serves every way of fine-tuning."""
        if not (epochs := self.pretraining_epochs):
            return None
        return replace(
            self, epochs=epochs, pretraining_epochs=0, sign_penalty=0.0, averaged_seeds=1
        )
