"""The baselines that read no text."""

from tickertone.models.settings import ModelSettings, Needs, with_settings


@with_settings
class Settings(ModelSettings):
    about = "the same score for every row"
    needs = Needs(group="small_fits")
    is_offered = False

    value: str  # zeros, or the mean of the training scores

    def description(self) -> str:
        return f"{self.about}: {'the mean of the labels' if self.value == 'mean' else 0}"
