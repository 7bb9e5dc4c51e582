"""One model at one setting, as a study asks for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from tickertone.models.settings import ModelSettings, settings_class

CONSTANTS = ("zeros", "mean")  # the baselines that every study has
FINAL = "final"  # the group of the models that are refitted on all the training rows


@dataclass(kw_only=True)
class Trial:
    group: str  # FINAL, a sweep or an ablation
    name: str  # unique in its group
    model: str  # its folder in models/
    label: str  # its name in the study, and on the leaderboard
    settings: dict[str, Any]
    folds: dict[str, Any]  # count, scheme, seed, paired, and `used` if not all are
    seed: int
    refits: int
    files: dict[str, str] = field(default_factory=dict)  # what it reads: vectors, earlier weights
    reference: bool = False  # the trial with which the rest of an ablation is compared
    baseline: bool = False

    @property
    def is_cell(self) -> bool:
        return self.group == sweep_of(self.label)

    def values_of(self, axes: Iterable[str]) -> dict[str, str]:
        return values_of(self.model, self.settings, axes)

    def typed(self) -> ModelSettings:
        return settings_class(self.model).from_flat(self.settings)


def values_of(model: str, settings: dict[str, Any], axes: Iterable[str]) -> dict[str, str]:
    """As a run's name shows them."""
    return {x: _shown(settings.get(setting_behind(model, x), "default")) for x in axes}


def setting_behind(model: str, axis: str) -> str:
    """An axis may stand for several settings, which then have one value."""
    return settings_class(model).joint.get(axis, [axis])[0]


def describe(values: dict[str, str]) -> str:
    return " ".join(f"{axis}={value}" for axis, value in values.items())


def _shown(value: Any) -> str:
    """
    >>> _shown(True), _shown(1.0)
    ('on', '1')
    """
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value).removesuffix(".0")


def sweep_of(label: str) -> str:
    return f"{label}_sweep"
