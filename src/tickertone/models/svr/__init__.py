"""The paper's linear support vector regression."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator

from tickertone.errors import InputError
from tickertone.models.settings import ModelSettings, Needs, with_settings
from tickertone.settings import Count, NonNegative, Positive


def _off_or_number(value: Any) -> int | str:
    if value is False or value == "off":  # YAML reads a bare `off` as False
        return "off"
    if not str(value).isdecimal():
        raise ValueError("should be off, or a number of neighbours such as 0 or 10")
    return int(value)


Neighbours = Annotated[int | Literal["off"], BeforeValidator(_off_or_number)]


@with_settings
class Settings(ModelSettings):
    """The defaults are the paper's best."""

    about = "support vector regression on words and pairs of words"
    needs = Needs(group="small_fits", start_seconds=2.5, seconds=0.04)
    without_company: ClassVar = {"aspect": False, "company": "off"}
    joint: ClassVar = {"sentiment_words": ("positive", "negative")}
    grid_key = "sweep"
    as_set = "paper"

    embedding: str | None = "cbow"  # gives the neighbours of companies and seed words
    tokeniser: Literal["whitespace", "unitok"] = "unitok"
    ngrams: Annotated[Literal["1", "2", "both"], BeforeValidator(str)] = "both"
    C: Positive = 0.1
    epsilon: NonNegative = 0.01
    aspect: bool = True  # the row's company as a one-hot feature
    company: Neighbours = 0  # replace the training companies, and this many neighbours of each
    positive: Neighbours = 10  # replace positive_word, and this many neighbours
    negative: Neighbours = 10
    positive_word: str = "excellent"
    negative_word: str = "poor"
    multiword_companies: bool = True  # false replaces one-word names only, as the authors' code did
    counts: Literal["binary", "frequency"] = "binary"
    max_iterations: Count = 100_000  # a fit that gets this far has not converged
    tolerance: Positive = 0.001  # liblinear stops when its gradient is this share of the first

    @classmethod
    def checked(cls, values: dict[str, Any], place: str) -> Self:
        settings = super().checked(values, place)
        for name in () if settings.embedding else ("company", "positive", "negative"):
            if getattr(settings, name) not in ("off", 0):
                raise InputError(f"{place}.{name}: neighbours need an embedding. Set it to off.")
        return settings
