"""What a model declares about itself. Nothing else needs to know its name."""

import importlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, Self, dataclass_transform

from tickertone.errors import InputError
from tickertone.settings import unknown, validate


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
def with_settings[Class: type](cls: Class) -> Class:
    """Each annotated attribute is a setting, and an argument of the constructor."""
    dataclass(kw_only=True, repr=False, eq=False)(cls)
    return cls


@dataclass(frozen=True)
class Needs:
    memory_mb: int = 700
    minutes: int = 30
    start_seconds: float = 1.5  # roughly, to load its libraries
    seconds: float = 0.1  # roughly, on one core, for an epoch of 100,000 characters
    group: str | None = None  # on a cluster, the jobs of a group share submissions
    company: bool = False
    extra: tuple[str, ...] = ()  # modules that only the `pretrained` extra installs
    gpu: bool = False  # whether it can use one
    jobs: int = 1  # the most among which its folds and seeds are shared


@with_settings
class ModelSettings:
    about: ClassVar[str]  # for the report and MLflow; it may name settings in braces
    needs: ClassVar[Needs] = Needs()
    is_offered: ClassVar[bool] = True  # whether a study can list it by name
    usual: ClassVar[dict[str, Any]] = {}  # its own `seeds` or `paired_folds`
    without_company: ClassVar[dict[str, Any]] = {}  # what holds where the rows have none
    joint: ClassVar[dict[str, tuple[str, ...]]] = {}  # names for several settings at once
    grid_key: ClassVar[str] = ""  # a top-level key that holds its grid
    as_set: ClassVar[str] = ""  # a suffix under which it also stands as set, beside its best cell
    on_each_embedding: ClassVar[bool] = False  # `embedding` may be a list, or `all`
    compares_embeddings: ClassVar[bool] = False  # it is also fitted on random vectors
    unranked: ClassVar[str] = ""  # why its cross-validation cannot be set against the others'
    has_teacher: ClassVar[bool] = False  # its first stage learns from the model named in `teacher`
    is_baseline: ClassVar[bool] = False  # with nothing trained, or nothing but the plainest way
    unrecorded: ClassVar[dict[str, Any]] = {}  # what held in models saved before a setting existed

    @classmethod
    def checked(cls, values: dict[str, Any], place: str) -> Self:
        names = [each.name for each in fields(cls)]
        for key in values.keys() - set(names):
            raise InputError(f"{place}: {unknown('key', key, names)}")
        return validate(cls, values, place)

    @classmethod
    def from_flat(cls, values: dict[str, Any]) -> Self:
        return cls(**values)

    def flat(self) -> dict[str, Any]:
        """As a run's record holds them."""
        return dict(vars(self))

    def description(self) -> str:
        return re.sub(r"@\w{40}", "", self.about.format(**vars(self)))  # a commit is too long

    def own_files(self) -> dict[str, Path]:
        """The user's files or folders that these settings name."""
        return {}

    def own_column(self) -> dict[str, Any] | None:
        """If it only repeats scores that the study's files hold: the settings to read them."""
        return None

    def hash_external_code(self) -> str:
        """Return a digest of any code or weights beyond the package's source."""
        return ""

    def requires_tensorflow(self) -> bool:
        """Return whether training needs TensorFlow. Scoring never does."""
        return False

    def has_seen(self, headlines: Iterable[str]) -> list[bool]:
        """Whether the weights that it comes with were trained on a label of each."""
        return [False for _ in headlines]

    def pretraining(self) -> Self | None:
        """The settings of a first stage on outside labels, if it has one."""
        return None


def settings_class(model: str) -> type[ModelSettings]:
    return importlib.import_module(f"tickertone.models.{model}").Settings


def offered_models() -> list[str]:
    found = sorted(file.parent.name for file in Path(__file__).parent.glob("*/estimator.py"))
    return [name for name in found if settings_class(name).is_offered]
