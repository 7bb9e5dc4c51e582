"""An exchange's trading days and closing times."""

import re
from zoneinfo import ZoneInfo, available_timezones

import exchange_calendars
import numpy as np
import pandas as pd
from exchange_calendars import ExchangeCalendar

from tickertone.errors import InputError
from tickertone.markets.settings import Settings

NEW_YORK = "XNYS"
CALENDAR_BY_ZONE = {
    "America/Toronto": "XTSE",
    "Asia/Hong_Kong": "XHKG",
    "Asia/Kolkata": "XBOM",
    "Asia/Shanghai": "XSHG",
    "Asia/Tokyo": "XTKS",
    "Australia/Sydney": "XASX",
    "Europe/Berlin": "XETR",
    "Europe/London": "XLON",
    "Europe/Paris": "XPAR",
    "Europe/Zurich": "XSWX",
}
MARGIN = pd.Timedelta(days=21)  # longer than any holiday


class Exchange:
    """The calendar `name` over the range of `timestamps`, plus MARGIN at each end.

    `close` and `zone` override the calendar's. Beyond the bounds of the calendar, where holidays
    are unknown, every day of its trading week is a session.
    """

    def __init__(
        self, name: str, timestamps: pd.Series, close: str | None = None, zone: str | None = None
    ) -> None:
        self.name = name
        self.start = timestamps.min().normalize() - MARGIN
        self.end = timestamps.max().normalize() + MARGIN
        self.calendar = _load_calendar(name, self.start, self.end)
        weekdays = pd.bdate_range(self.start, self.end, freq="C", weekmask=self.calendar.weekmask)
        is_session = weekdays.isin(self.calendar.sessions) | self.is_out_of_bounds(weekdays)
        in_range = self.calendar.sessions.to_series()[self.start : self.end].index
        self.sessions = weekdays[is_session].union(in_range).as_unit("us")
        self.zone = parse_zone(zone, "--zone") if zone else self.calendar.tz
        self.close = _parse_time(close) if close else None
        if self.close is None and str(self.zone) != str(self.calendar.tz):
            raise InputError(
                f"The time zone of the calendar {name} is {self.calendar.tz}, not {self.zone}. "
                "Give --close too, or the exchange's --calendar. The headlines' zone is "
                "--news-zone."
            )

    def is_out_of_bounds(self, days: pd.DatetimeIndex) -> np.ndarray:
        first, last = _get_bounds(self.calendar)
        return (days < first) | (days > last)

    def get_closes(self, days: pd.DatetimeIndex) -> pd.DatetimeIndex:
        """Return the close of each day in UTC. A day that is no session has the regular close."""
        early = self.calendar.closes[self.calendar.early_closes].dt.tz_localize(None)
        regular = self._get_regular_close_times().reindex(days, method="nearest")
        closes = convert_to_utc(pd.Series(days + regular.to_numpy(), days), self.zone)
        return pd.DatetimeIndex(np.fmin(closes.to_numpy(), early.reindex(days).to_numpy()))

    def describe_close(self) -> str:
        close = self.start + self._get_regular_close_times().iloc[-1]
        return (
            f"{self.name}: news from {close:%H:%M} {self.zone} on, or from an early close, "
            "belongs to the next trading day."
        )

    def _get_regular_close_times(self) -> pd.Series:
        closes = self.calendar.closes.drop(self.calendar.early_closes)
        if self.close is not None:
            return pd.Series(self.close, closes.index)
        return closes.dt.tz_convert(self.zone).dt.tz_localize(None) - closes.index


def resolve_default_calendar(settings: Settings) -> str:
    """Return the calendar that `--calendar` or `--zone` selects for bare tickers, or else XNYS."""
    if not settings.calendar:
        zone = parse_zone(settings.zone, "--zone") if settings.zone else None
        return CALENDAR_BY_ZONE.get(str(zone), NEW_YORK)
    names = {name.upper(): name for name in exchange_calendars.get_calendar_names()}
    if settings.calendar.upper() not in names:
        raise InputError(f"--calendar {settings.calendar} is none of {', '.join(names.values())}.")
    return exchange_calendars.resolve_alias(names[settings.calendar.upper()])


def convert_to_utc(local_times: pd.Series, zone: ZoneInfo) -> pd.Series:
    """A time that daylight saving repeats or skips resolves to the later instant."""
    localised = local_times.dt.tz_localize(
        zone, ambiguous=np.zeros(len(local_times), bool), nonexistent=pd.Timedelta(hours=1)
    )
    return localised.dt.tz_convert(None)


def convert_from_utc(utc_times: pd.Series, zone: ZoneInfo) -> pd.Series:
    return utc_times.dt.tz_localize("UTC").dt.tz_convert(zone).dt.tz_localize(None)


def parse_zone(name: str, option: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except KeyError, ValueError, OSError:
        for available in available_timezones():
            if available.casefold() == name.casefold():
                return ZoneInfo(available)
        raise InputError(f"{option} {name} is no zone. Name one such as Europe/London.") from None


def _parse_time(text: str) -> pd.Timedelta:
    if not (match := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)(:00)?", text)):
        raise InputError(f"--close {text} should be a time on the 24-hour clock, such as 16:30.")
    return pd.Timedelta(hours=int(match[1]), minutes=int(match[2]))


def _get_bounds(calendar: ExchangeCalendar) -> tuple[pd.Timestamp, pd.Timestamp]:
    return calendar.bound_min() or pd.Timestamp.min, calendar.bound_max() or pd.Timestamp.max


def _load_calendar(name: str, start: pd.Timestamp, end: pd.Timestamp) -> ExchangeCalendar:
    """Load the calendar from `start` to `end`, or the nearest range within its bounds."""
    try:
        return exchange_calendars.get_calendar(name, start=start, end=end)
    except ValueError:  # out of bounds; only an instance exposes them
        first, last = _get_bounds(exchange_calendars.get_calendar(name))
    start, end = min(max(start, first), last - MARGIN), max(min(end, last), first + MARGIN)
    return exchange_calendars.get_calendar(name, start=start, end=end)
