"""The parser of labels, and the guards against numbers that are not sentiment."""

import math
import re
from collections.abc import Collection

from tickertone.errors import InputError
from tickertone.tables.cells import NUMBER
from tickertone.tables.options import CLASSES, SKIP, ReadOptions
from tickertone.tables.table import Table, format_cell

POLAR_WORDS = {"negative": -1.0, "positive": 1.0, "bearish": -1.0, "bullish": 1.0}
INTENSIFIERS = {"strong": 1.0, "strongly": 1.0, "very": 1.0}
DEGREES = INTENSIFIERS | {"moderately": 0.5, "somewhat": 0.5, "mildly": 0.25, "slightly": 0.25}
WORDS = CLASSES | POLAR_WORDS | {"neg": -1.0, "neu": 0.0, "pos": 1.0}
WORDS |= {
    f"{degree} {word}": size * sign
    for degree, size in DEGREES.items()
    for word, sign in POLAR_WORDS.items()
}
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
BOOLEANS = {"yes": "true", "on": "true", "no": "false", "off": "false"}  # as YAML reads keys
MAX_CLASSES = 11
MISSING_SCORE = 'no score. To leave such rows out, set `data.labels: {"": skip}`.'


class LabelParser:
    """Maps labels to scores from -1 to 1. A `ValueError` gives the cause."""

    def __init__(self, options: ReadOptions) -> None:
        self.declared = {normalise_label(label): value for label, value in options.labels.items()}
        self.scale = options.scale

    def parse_score(self, label: str) -> float:
        """Return NaN for a row to skip. A number outside the scale maps outside -1 to 1."""
        key = normalise_label(label)
        if (meaning := self.declared.get(key, WORDS.get(key))) is not None:
            return math.nan if meaning == SKIP else float(meaning)
        if not key:
            raise ValueError(MISSING_SCORE)
        if not NUMBER.fullmatch(key):
            raise ValueError(
                f"the label {label[:60]!r} is not a number, nor positive, neutral or negative. "
                f"Give it a score, a class or skip, as in `data.labels: {{{label[:60]!r}: skip}}`."
            )
        low, high = self.scale or (-1, 1)
        if THOUSANDS.fullmatch(label) and low <= float(key) * 1000 <= high:
            raise ValueError(f"the comma in {label} may mark decimals or thousands. Use a point.")
        if (low, high) == (-1, 1):
            return float(key)
        return round((2 * float(key) - low - high) / (high - low), 15)

    def parse_bounded_score(self, label: str) -> float:
        if abs(score := self.parse_score(label)) > 1:
            low, high = self.scale or (-1, 1)
            raise ValueError(
                f"the score {label} is outside {low:g} to {high:g}. Declare the scale, as in "
                "`data.scale: [low, high]`."
            )
        return score

    def check_scale(self, labels: Collection[str]) -> None:
        """Refuse distinct `labels` that may be class numbers, counts or probabilities."""
        keys = set(map(normalise_label, labels)) - {""}
        undeclared = keys - self.declared.keys()
        _check_intensifiers(undeclared)
        numbers = sorted(float(key) for key in undeclared if NUMBER.fullmatch(key))
        if self.scale or not numbers:
            return
        low, high, are_integers = numbers[0], numbers[-1], all(map(float.is_integer, numbers))
        if are_integers and (len(numbers) > MAX_CLASSES or high > MAX_CLASSES):
            raise ValueError(
                f"the integers from {low:g} to {high:g} may be counts, such as votes, and not "
                "sentiment. If they are ratings, declare `data.scale: [low, high]`. If not, "
                "choose another column or none, as in `data.columns: {score: null}`."
            )
        if are_integers and (low >= 0 or high > 1) and len(keys) > 1:
            ratings = f"If they rise evenly from worst to best: `data.scale: [{low:g}, {high:g}]`."
            raise ValueError(
                f"the labels {', '.join(f'{x:g}' for x in numbers)} are class numbers, and sets "
                "differ in which is which. Say in `data.labels` what each means: negative, "
                "neutral, positive, a score, or skip.\n"
                f"  data:\n    labels: {{{', '.join(f'{x:g}: MEANING' for x in numbers)}}}\n"
                f"{'' if self.declared else ratings}"
            )
        if low >= 0 and 0 < high <= 1 and not are_integers:
            raise ValueError(
                "every score lies from 0 to 1, so 0 may mean the worst news or neutral news. "
                "Declare the scale, as `data.scale`:\n"
                "  data:\n    scale: [0, 1]   # if 0 is the worst; [-1, 1] if it is neutral"
            )


def normalise_label(label: str) -> str:
    """
    >>> [normalise_label(label) for label in ("Somewhat_Bullish", "1,0", "-0", "Yes")]
    ['somewhat bullish', '1.0', '0.0', 'true']
    """
    text = label.strip().lower().replace("\N{MINUS SIGN}", "-")
    if NUMBER.fullmatch(text):
        return repr(float(text.replace(",", ".")) + 0)
    return BOOLEANS.get(text) or re.sub(r"(?<=[a-z])[\s_-]+(?=[a-z])", " ", text)


def is_label_word(text: str) -> bool:
    return len(text) < 40 and normalise_label(text) in WORDS


def find_confidence_labels(table: Table, index: int, parser: LabelParser) -> int | None:
    """Return the column of label words for which the numbers at `index` are a confidence.

    A confidence is high where the word is negative. Return None if there is no such column.
    """
    for other in range(len(table.header)):
        cells = table.get_sample(other)
        if other == index or 2 * sum(map(is_label_word, cells)) <= len(cells):
            continue
        pairs = ((format_cell(row[other]), format_cell(row[index])) for _, row in table.head)
        conflicts = [
            parser.parse_score(number) > 0
            for word, number in pairs
            if WORDS.get(normalise_label(word), 0) < 0 and NUMBER.fullmatch(number)
        ]
        if 2 * sum(conflicts) > len(conflicts):
            return other
    return None


def check_sentiment_column(table: Table, index: int, labels: Collection[str]) -> None:
    """Refuse a column that may hold confidences, class numbers, counts or probabilities.

    `labels` are its distinct cells. A column that the user named is not taken for a confidence.
    """
    options, location = table.source.options, f"{table.file}, column {table.header[index]!r}"
    parser = LabelParser(options)
    other = None if "score" in options.columns else find_confidence_labels(table, index, parser)
    if other is not None:
        name = table.header[other]
        raise InputError(
            f"{location}: it is ambiguous. Where {name!r} says negative its numbers are high, so "
            "they may be a confidence. Choose the labels, as in "
            f"{table.source.schema.format_option('score', name)}."
        )
    try:
        parser.check_scale(labels)
    except ValueError as error:
        raise InputError(f"{location}: {error}") from None


def _check_intensifiers(keys: set[str]) -> None:
    for key in sorted(keys & WORDS.keys()):
        degree, _, word = key.partition(" ")
        if degree in INTENSIFIERS and word in keys:
            raise ValueError(
                f"the labels {key!r} and {word!r} would both score {WORDS[word]:g}. Declare the "
                f"second, as in `data.labels: {{{word}: {WORDS[word] / 2:g}}}`."
            )
