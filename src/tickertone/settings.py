"""What all groups of settings share."""

import difflib
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from tickertone.errors import InputError


def _refuse_booleans(value: Any) -> Any:
    # YAML reads `off` and `no` as False, which would otherwise pass for the number 0.
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _refuse_repeats(values: list) -> list:
    if len(set(map(repr, values))) < len(values):
        raise ValueError("should not repeat a value")
    return values


AS_LIST = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
FoldScheme = Literal["grouped", "paper", "company", "time"]
T = TypeVar("T")
Whole = Annotated[int, BeforeValidator(_refuse_booleans), Field(ge=0)]
Count = Annotated[Whole, Field(ge=1)]
NonNegative = Annotated[float, BeforeValidator(_refuse_booleans), Field(ge=0, allow_inf_nan=False)]
Positive = Annotated[NonNegative, Field(gt=0)]
Share = Annotated[NonNegative, Field(lt=1)]
Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$")]  # it becomes part of a path
OneOrMore = Annotated[
    list[T],
    Field(min_length=1),
    AS_LIST,
    AfterValidator(_refuse_repeats),
]


def unknown(kind: str, value: object, choices: Iterable[str]) -> str:
    choices = list(choices)
    close = difflib.get_close_matches(str(value), choices, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return f"unknown {kind} {value!r}.{hint} Choose from: {', '.join(choices)}"


def validate[T](kind: type[T], values: Any, place: str = "") -> T:
    try:
        return _adapter(kind).validate_python(values)
    except ValidationError as error:
        lines = []
        for fault in error.errors():
            key = ".".join(str(part) for part in (place, *fault["loc"]) if part != "")
            got = "" if isinstance(fault["input"], dict) else f" (got {fault['input']!r})"
            lines.append(f"{key or 'config'}: {fault['msg'].removeprefix('Value error, ')}{got}")
        raise InputError("\n".join(lines)) from None


_adapter: Any = cache(TypeAdapter)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", key, cls.model_fields))
        return values
