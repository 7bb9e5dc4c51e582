"""A ready-made sentiment classifier from Hugging Face, such as FinBERT. It is not trained."""

from dataclasses import field
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import Field

from tickertone.models.settings import ModelSettings, Needs, with_settings
from tickertone.settings import Count
from tickertone.tables.options import Meaning, Text


@with_settings
class Settings(ModelSettings):
    about = "the ready-made classifier {source}"
    needs = Needs(
        memory_mb=2500, minutes=240, start_seconds=10, seconds=15, extra=("torch", "transformers")
    )
    usual: ClassVar = {"seeds": 1}
    is_baseline = True

    source: str  # a folder, or on Hugging Face: ID or ID@REVISION
    labels: dict[Text, Meaning] = field(default_factory=dict)  # where its own names do not say
    threads: Annotated[Count, Field(le=256)] = 1

    def own_files(self) -> dict[str, Path]:
        return {"source": Path(self.source)} if Path(self.source).is_dir() else {}
