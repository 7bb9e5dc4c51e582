"""A BLSTM whose attention is conditioned on the target company (after Wang et al., 2016)."""

from dataclasses import replace

from tickertone.models.neural.settings import Recurrent, TargetAware
from tickertone.models.settings import with_settings
from tickertone.settings import Count, Share, Whole

ROLE_SCALE = 4.0  # so that a role is about as loud as a word


@with_settings
class Settings(Recurrent, TargetAware):
    about = "an LSTM over word vectors that attends to the company in question"
    needs = replace(Recurrent.needs, company=True)

    embedding: str = "skipgram"
    units: Count = 48
    dropout: Share = 0.4
    epochs: Count = 10
    pretraining_epochs: Whole = 6

    def requires_tensorflow(self) -> bool:
        return True
