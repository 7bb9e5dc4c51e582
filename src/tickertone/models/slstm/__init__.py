"""The paper's standard BLSTM: dropout inside the LSTMs, and a fixed number of epochs."""

from tickertone.models.neural.settings import Stacked
from tickertone.models.settings import with_settings
from tickertone.settings import Count, Share


@with_settings
class Settings(Stacked):
    about = "the paper's standard two-layer LSTM over word vectors"

    dropout: Share = 0.2  # on each LSTM's inputs and recurrent connections
    epochs: Count = 25
