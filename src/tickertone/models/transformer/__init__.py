"""A pretrained encoder, fine-tuned on the headline and its target."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from tickertone.models.neural.settings import TargetAware
from tickertone.models.settings import Needs, with_settings
from tickertone.settings import Count, NonNegative, Positive, Whole


@with_settings
class Settings(TargetAware):
    about = "the pretrained encoder {encoder}, fine-tuned on these rows"
    needs = Needs(
        4500, 720, start_seconds=10, seconds=80, extra=("torch", "transformers"), gpu=True, jobs=8
    )
    usual: ClassVar = {"seeds": 3, "paired_folds": True}
    unrecorded: ClassVar = {"compare_numbers": False, "read_links": True, "precision": "float32"}

    # A folder, or on Hugging Face: ID or ID@REVISION
    encoder: str = "FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b"
    threads: Annotated[Count, Field(le=256)] = 1  # whatever --cores is, as it changes the result
    epochs: Count = 3
    learning_rate: Positive = 0.00004
    swap_names: Annotated[NonNegative, Field(le=1)] = 0.5  # the share of rows renamed in an epoch
    pretraining_epochs: Whole = 1
    frozen_layers: Whole = 0  # the lowest, which are not trained
    dropout: bool = True  # the encoder's own; training is quicker without
    compare_numbers: bool = True  # write beside two figures which is the higher
    read_links: bool = False  # a web address costs a dozen tokens
    on_classes: bool = True  # where the labels are classes, learn the chance of each
    precision: Literal["int8", "float32"] = "int8"  # of prediction, on a CPU that has VNNI

    def own_files(self) -> dict[str, Path]:
        return {"encoder": Path(self.encoder)} if Path(self.encoder).is_dir() else {}

    def pretraining(self) -> Self | None:
        stage = super().pretraining()
        return stage and replace(stage, swap_names=0.0, on_classes=False)
