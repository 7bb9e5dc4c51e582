"""Saying in words which of two figures is the larger, as no model of text can work that out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

FIGURE = re.compile(
    r"(?<![\w.,])(?P<minus>[-\u2212](?=[$£€¥\d])|\((?=\$[\d.]+\)))?"
    r"(?P<money>[A-Z]{0,2}[$£€¥₹]|(?:Rs\.?|[A-Z]{3}) ?)?(?P<late_minus>[-(])?"
    r"(?P<digits>\d{1,3}(?:,\d{2,3}){1,4}(?:\.\d{1,6})?|\d{1,12}(?:\.\d{1,6})?)(?![.,]?\d)\)?"
    r"(?i: ?(?P<unit>%|pct|per ?cent|k|m|mm|mn|mln|million|b|bn|bln|billion|trillion|cr|crore|lakh|"
    r"c|cents?|p|pence)(?!\w))?(?![\w-])"
)
SIZES = {"k": 1e3, "lakh": 1e5, "cr": 1e7, "crore": 1e7, "trillion": 1e12}
SIZES |= dict.fromkeys(["m", "mm", "mn", "mln", "million"], 1e6)
SIZES |= dict.fromkeys(["b", "bn", "bln", "billion"], 1e9)
SIZES |= dict.fromkeys(["c", "cent", "cents", "p", "pence"], 0.01)
HAS_TWO_NUMBERS = re.compile(r"\d(?![.,]?\d)\D+\d")
MOST_TIMES_APART = 30


class Figure(NamedTuple):
    end: int
    is_share: bool
    value: float


def with_comparisons(text: str) -> str:
    """
    >>> with_comparisons("Q2 2024 EPS $1.42 vs $1.15; sales $900m against $1.1bn")
    'Q2 2024 EPS $1.42 (higher) vs $1.15 (lower); sales $900m (lower) against $1.1bn (higher)'
    """
    if not HAS_TWO_NUMBERS.search(text):
        return text
    words: dict[int, str] = {}
    waiting: dict[bool, Figure] = {}
    for figure in _figures(text):
        earlier = waiting.pop(figure.is_share, None)
        if earlier and _are_alike(earlier.value, figure.value):
            words[earlier.end] = _word(earlier.value, figure.value)
            words[figure.end] = _word(figure.value, earlier.value)
        else:
            waiting[figure.is_share] = figure
    for end in sorted(words, reverse=True):
        text = f"{text[:end]} ({words[end]}){text[end:]}"
    return text


def _figures(text: str) -> Iterator[Figure]:
    """A bare whole number is more often a year, a day or a model's name."""
    for found in FIGURE.finditer(text):
        unit, digits = (found["unit"] or "").lower(), found["digits"]
        has_sign = found["money"] and not found["money"].strip().isupper()
        if unit or has_sign or "$" in found[0] or not digits.isdecimal():
            is_negative = found["minus"] or (found["late_minus"] and found["money"])
            value = float(digits.replace(",", "")) * SIZES.get(unit, 1) * (-1 if is_negative else 1)
            yield Figure(found.end(), bool(unit) and unit not in SIZES, value)


def _are_alike(first: float, second: float) -> bool:
    small, large = sorted([abs(first), abs(second)])
    return large <= MOST_TIMES_APART * small or large < 1


def _word(value: float, other: float) -> str:
    if abs(value - other) <= 1e-9 * abs(value):
        return "equal"
    return "higher" if value > other else "lower"
