"""The parser of dates and times. A `ValueError` gives the cause."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo

from dateutil import parser, tz

DATE = re.compile(  # the start of a cell that is probably a date
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}|(19|20)\d\d[01]\d[0-3]\d($|T|\d{6}$)|1\d{9}(\d{3})?(\.0)?$"
    r"|(\w+, )?(\d\d?[ -][A-Za-z]{3,9}[ -]|[A-Za-z]{3,9}[. -]+\d\d?[, -]+)\d\d"
)
ISO = re.compile(r"\d{4}-\d\d-\d\d|\d{8}(T|$)")  # Python would also take some Unix times for ISO
UNIX = re.compile(r"(1[0-8]\d{8}|9\d{8})(?:\.\d+|\d{3}|\d{6}|\d{9})?(?:\.0)?")  # 1998 to 2030
NUMERIC = re.compile(r"(?<![\d:./-])(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?![\d:])")
RELATIVE = re.compile(r"(?i)today|yesterday|\d\d?:\d\d(:\d\d)? ?([ap]m)?$|.* ago$")
SERIAL = re.compile(r"[2-6]\d{4}(\.\d+)?")  # a spreadsheet's day number, 1954 to 2091
SERIAL_FORMAT, SERIAL_EPOCH = "serial", datetime(1899, 12, 30)
ORDERS = ("%d/%m/%Y", "%m/%d/%Y", "%d/%m/%y", "%m/%d/%y", "%y/%m/%d")
ZONES = {"ET": "America/New_York", "CT": "America/Chicago", "PT": "America/Los_Angeles"}
HOURS = {"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "BST": 1}
HOURS |= {"CET": 1, "CEST": 2, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11}
FORMAT_OPTION = '`data.date_format: "FORMAT"`'


class DateError(ValueError):
    """A date whose cause of failure is known."""


class DateParser:
    """`texts` is the whole column, which determines the order of day, month and year.

    `zone` resolves an abbreviation of several zones, such as IST, if it uses that abbreviation.
    `format_option` is quoted in error messages, with FORMAT replaced.
    """

    def __init__(
        self,
        texts: Collection[str],
        date_format: str | None,
        zone: tzinfo | None = None,
        format_option: str = FORMAT_OPTION,
    ) -> None:
        self.date_format, self.zone, self.format_option = date_format, zone, format_option
        numeric = {_get_digits(match) for text in texts if (match := NUMERIC.search(text))}
        self.iso_dates = {} if date_format else self._infer_order(sorted(numeric))

    def parse_utc(self, text: str) -> str:
        """Return ISO 8601 text in UTC. A time without a zone is taken as UTC."""
        value = self.parse_datetime(text)
        return (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)).isoformat()

    def parse_datetime(self, text: str) -> datetime:
        """Return the time in its own zone, or in none. A date alone is its midnight."""
        try:
            return self._parse_text(text)
        except DateError:
            raise
        except ValueError, OverflowError, OSError, re.error:
            raise ValueError(self._describe_error(text)) from None

    def _parse_text(self, text: str) -> datetime:
        if self.date_format:
            with suppress(ValueError):
                return _parse_with_format(text, self.date_format)
        if ISO.match(text):  # a workbook's own dates arrive as ISO, whatever date_format is
            with suppress(ValueError):
                return datetime.fromisoformat(text.removesuffix(" UTC"))
        if self.date_format or not text:
            raise ValueError(text)
        if seconds := UNIX.fullmatch(text):
            return datetime.fromtimestamp(int(seconds[1]), UTC)
        if text.isdecimal() and len(text) in (12, 14):
            return datetime.strptime(text.ljust(14, "0"), "%Y%m%d%H%M%S")
        if text.replace(".", "", 1).isdecimal():
            raise ValueError(text)
        return self._parse_free_form(text)

    def _parse_free_form(self, text: str) -> datetime:
        source = NUMERIC.sub(lambda match: self.iso_dates[_get_digits(match)], text, count=1)
        source = re.sub(r"(GMT|UTC)(?=[+-])", "", source)  # dateutil would invert the sign
        value = parser.parse(source, default=datetime(1, 1, 1), tzinfos=self._get_zone)
        if value.year == 1:
            raise ValueError(text)
        # dateutil copies a missing day from `default`, and then advances to any weekday given.
        if value.day <= 7:
            other = parser.parse(source, default=datetime(1, 1, 15), ignoretz=True)
            if other.day != value.day:
                raise DateError(f"{text[:60]!r} names no day. Write each date in full.")
        return value

    def _get_zone(self, name: str | None, offset: int | None) -> tzinfo | int | None:
        if offset is not None or not name:
            return offset
        if name in ZONES or name in HOURS:
            return tz.gettz(ZONES[name]) if name in ZONES else 3600 * HOURS[name]
        if self.zone and name in {self.zone.tzname(datetime(2024, month, 1)) for month in (1, 7)}:
            return self.zone
        raise DateError(
            f"the time zone {name} is unknown, or names several zones. Write its UTC offset "
            "instead or, with `signal`, name the zone in --news-zone."
        )

    def _infer_order(self, dates: list[str]) -> dict[str, str]:
        """Map each date to ISO, in the one order of day, month and year that fits them all."""
        results = set()
        for order in ORDERS:
            with suppress(ValueError):
                results.add(tuple(f"{datetime.strptime(date, order):%Y-%m-%d}" for date in dates))
        if len(results) != 1:
            raise ValueError(
                f"dates such as {dates[0]} fit {'more than one' if results else 'no one'} order "
                f"of day, month and year. {self._format_advice('%d/%m/%Y')}"
            )
        return dict(zip(dates, results.pop(), strict=True))

    def _describe_error(self, text: str) -> str:
        if RELATIVE.match(text):
            return (
                f"{text[:60]!r} names no day: it depends on when the page was saved, or on the "
                "row above. Write each date in full."
            )
        if SERIAL.fullmatch(text):
            advice = self._format_advice(SERIAL_FORMAT)
            return f"the date {text} may be a spreadsheet's day number. {advice}"
        expected = f"as {self.date_format!r}" if self.date_format else "in one way only"
        cause = f"the date {text[:60]!r} cannot be read {expected}" if text else "no date"
        return f"{cause}. {self._format_advice('%d/%m/%Y')}"

    def _format_advice(self, example: str) -> str:
        return f"Give the format, as in {self.format_option.replace('FORMAT', example)}."


def _get_digits(match: re.Match[str]) -> str:
    return "/".join(match.group(1, 3, 4))


def _parse_with_format(text: str, date_format: str) -> datetime:
    if date_format == "%s":
        return datetime.fromtimestamp(float(text), UTC)
    if date_format == SERIAL_FORMAT:
        return SERIAL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
    return datetime.strptime(text, date_format)
