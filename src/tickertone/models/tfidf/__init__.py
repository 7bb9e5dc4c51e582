"""A linear model over the TF-IDF weights of words and pairs of words."""

from typing import ClassVar, Literal

from tickertone.models.settings import ModelSettings, Needs, with_settings
from tickertone.settings import Positive


@with_settings
class Settings(ModelSettings):
    about = "a linear model on the TF-IDF weights of {terms}"
    needs = Needs(group="small_fits", start_seconds=2.5, seconds=0.2)
    usual: ClassVar = {"seeds": 1}
    is_baseline = True

    terms: Literal["words", "characters"] = "words"  # runs of characters suit any script
    C: Positive = 10  # the lower, the smaller its weights
