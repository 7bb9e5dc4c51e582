"""The paper's early-stopping BLSTM: dropout around the LSTMs, and a validation split."""

from typing import Annotated

from pydantic import Field

from tickertone.models.neural.settings import Stacked
from tickertone.models.settings import with_settings
from tickertone.settings import Count, Share


@with_settings
class Settings(Stacked):
    about = "the paper's two-layer LSTM over word vectors, with early stopping"

    dropout: Share = 0.5  # before, between and after the LSTMs
    epochs: Count = 100  # at most
    patience: Count = 10
    validation_share: Annotated[Share, Field(gt=0)] = 0.1  # of the headlines
    restore_best: bool = False  # the paper keeps the last weights
