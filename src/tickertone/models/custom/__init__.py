"""A user's own scikit-learn estimator, named as `module:name`."""

import re
from dataclasses import field
from typing import Any, Self

from tickertone.models.custom.source import find_source
from tickertone.models.settings import ModelSettings, with_settings

NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


@with_settings
class Settings(ModelSettings):
    about = "your own estimator, {estimator}"
    is_offered = False

    estimator: str
    params: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def checked(cls, values: dict[str, Any], place: str) -> Self:
        return cls.from_flat({key: _typed(value) for key, value in values.items()})

    @classmethod
    def from_flat(cls, values: dict[str, Any]) -> Self:
        params = dict(values)
        return cls(estimator=params.pop("estimator"), params=params)

    def flat(self) -> dict[str, Any]:
        return {"estimator": self.estimator, **self.params}

    def hash_external_code(self) -> str:
        """Cover the estimator's own module. Its other files are known only from a fit."""
        return find_source(self.estimator).digest


def _typed(value: Any) -> Any:
    """`--config` gives every value as text, and YAML does so for `1e-3`."""
    if isinstance(value, list):
        return list(map(_typed, value))
    if isinstance(value, str) and NUMBER.fullmatch(value):
        return int(value) if value.lstrip("-").isdecimal() else float(value)
    return (
        {"true": True, "false": False}.get(value.lower(), value)
        if isinstance(value, str)
        else value
    )
