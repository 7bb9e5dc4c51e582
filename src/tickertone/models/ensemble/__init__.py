"""A weighted sum of the study's other final models."""

from tickertone.models.settings import ModelSettings, with_settings


@with_settings
class Settings(ModelSettings):
    about = "a weighted sum of the other models"
    is_offered = False

    members: list[str]  # the names of their folders
