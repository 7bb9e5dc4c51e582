"""VADER (Hutto and Gilbert, 2014): a general English word list with rules. It is not trained."""

from typing import ClassVar

from tickertone.models.settings import ModelSettings, Needs, with_settings


@with_settings
class Settings(ModelSettings):
    about = "VADER, a general English word list with rules"
    needs = Needs(group="small_fits")
    usual: ClassVar = {"seeds": 1}
    is_baseline = True
