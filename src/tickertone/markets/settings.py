"""The options of `tickertone signal`. docs/signal.md explains each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tickertone.tables.options import ReadOptions


@dataclass(frozen=True)
class Settings:
    reading: ReadOptions = field(default_factory=ReadOptions)  # for the scored file
    scores: Sequence[str] = ()
    ticker_column: str | None = None
    keep_unmentioned: bool = False
    calendar: str | None = None
    close: str | None = None
    zone: str | None = None
    news_zone: str | None = None
    market: str | None = None
    prices_columns: Mapping[str, str] | None = None
    prices_date_format: str | None = None
