"""Scores that the study's files already hold, such as a vendor's."""

from dataclasses import field
from typing import Any, ClassVar

from tickertone.models.settings import ModelSettings, Needs, with_settings
from tickertone.tables.options import Meaning, Scale, Text


@with_settings
class Settings(ModelSettings):
    about = "the scores in the column {column} of your file"
    needs = Needs(group="small_fits")
    usual: ClassVar = {"seeds": 1}
    is_baseline = True

    column: Text
    scale: Scale | None = None
    labels: dict[Text, Meaning] = field(default_factory=dict)

    def own_column(self) -> dict[str, Any]:
        return {"columns": {"score": self.column}, "scale": self.scale, "labels": self.labels}
