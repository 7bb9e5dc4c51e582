"""The user's settings for reading a file. docs/files.md explains each."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, FiniteFloat, field_validator

from tickertone.settings import Section, Whole, unknown
from tickertone.tables.aliases import ALIASES

CLASSES = {"negative": -1.0, "neutral": 0.0, "positive": 1.0}
SKIP = "skip"


def _parse_meaning(value: Any) -> float | str:
    word = str(value).lower()
    if word == SKIP:
        return SKIP
    try:
        if -1 <= (score := CLASSES[word] if word in CLASSES else float(word)) <= 1:
            return score
    except ValueError:
        pass
    raise ValueError(f"should be a score from -1 to 1, or one of {', '.join(CLASSES)}, {SKIP}")


def _check_scale(scale: tuple[float, float]) -> tuple[float, float]:
    if scale[0] >= scale[1]:
        raise ValueError("should be [low, high], low below high")
    return scale


def _check_encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError, UnicodeError:
        raise ValueError("should name an encoding, such as utf-8, cp1252 or gb18030") from None
    return name


def _parse_separator(separator: str) -> str:
    separator = "\t" if separator in ("tab", r"\t") else separator
    if len(separator) != 1 or separator in '"\r\n':
        raise ValueError("should be one character, or tab")
    return separator


Text = Annotated[str, BeforeValidator(lambda value: "" if value is None else str(value))]
Meaning = Annotated[float | Literal["skip"], BeforeValidator(_parse_meaning)]
Scale = Annotated[tuple[FiniteFloat, FiniteFloat], AfterValidator(_check_scale)]


class ReadOptions(Section):
    """`columns` takes the roles of news. For another kind of table, see `create_options`."""

    columns: dict[str, Text] = {}  # noqa: RUF012 (pydantic copies it)
    labels: dict[Text, Meaning] = {}  # noqa: RUF012
    scale: Scale | None = None
    date_format: str | None = None
    encoding: Annotated[str, AfterValidator(_check_encoding)] | None = None
    separator: Annotated[str, AfterValidator(_parse_separator)] | None = None
    header_row: Whole | None = None  # 0 if there is none
    rows: str | None = None  # the dotted path of the list that holds the rows

    @field_validator("columns", "labels", mode="before")
    @classmethod
    def _replace_null(cls, value: Any) -> Any:
        return {} if value is None else value

    @field_validator("columns")
    @classmethod
    def _check_roles(cls, columns: dict[str, str]) -> dict[str, str]:
        for role in columns:
            if role not in ALIASES["news"]:
                raise ValueError(unknown("role", role, ALIASES["news"]))
        return columns
