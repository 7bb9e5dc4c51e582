"""Whether words that spell a form of a company's name refer to the company."""

import re

from tickertone.companies.context import (
    APOSTROPHES,
    Context,
    Evidence,
    Strictness,
    is_in_publisher_credit,
)
from tickertone.companies.forms import Form, Kind
from tickertone.companies.words import (
    ACRONYMS,
    FUNCTION_WORDS,
    HOMONYMS,
    NAME_SEPARATOR,
    NO_NAME,
    ORDINARY,
    OTHER_NAMES,
    PEOPLE,
    TRADES,
)
from tickertone.text.folding import fold

BREAK_IN_NAME = re.compile(rf"[:;|?]| [-\u2013\u2014] |{NAME_SEPARATOR} ")
BEFORE_AMOUNT = tuple("$£€.,")  # $3M is not 3M


def match_name(
    form: Form, context: Context, first: int, end: int, strictness: Strictness
) -> tuple[int, int] | None:
    """Return the span of the words `first` to `end`, which spell `form`, if they are a mention."""
    start, stop = context.get_span(first, end)
    text = context.headline[start:stop].replace("\0", "")
    is_amount = text[0].isdecimal() and context.headline.endswith(BEFORE_AMOUNT, 0, start)
    if is_amount or is_in_publisher_credit(context.headline, start):
        return None
    if form.kind == Kind.INITIALS:
        return (start, stop) if _are_initials(form, text, context, first, end, strictness) else None
    if end - first > 1 and _is_accidental_join(form, text, context.folded[first:end]):
        return None
    if not form.ignores_case:
        if not _is_name(form, context, first, end, strictness):
            return None
        if strictness > Strictness.LOW and _is_other_entity(form, text, context, first, end):
            return None
    is_possessive = context.get_word(end - 1) == "s" and context.get_gap(end - 1) in APOSTROPHES
    has_own_s = form.core[min(form.word_count, len(form.core)) - 1].endswith("s")
    return context.get_span(first, end - 1) if is_possessive and not has_own_s else (start, stop)


def _is_accidental_join(form: Form, text: str, words: list[str]) -> bool:
    """`A Very` is not Avery, `VELC or` not Velcor, `H&E` not He, and `AI's` not Ais."""
    if BREAK_IN_NAME.search(text):
        return True
    is_possessive = words[1:] == ["s"] and len(form.core) == 1
    if is_possessive and (words[0] in ACRONYMS or words[0] in TRADES or len(words[0]) < 3):
        return True
    if "&" in text and "and" not in form.core and form.word_count < 2:
        return True
    if len(words) - words.count("s") <= form.word_count or not (" " in text or text[0].isdecimal()):
        return False
    if any(word in FUNCTION_WORDS and word not in form.core for word in words[1:]):
        return True
    has_word = any((word in ORDINARY and len(word) > 1) or word.isdecimal() for word in words)
    return has_word and all(word in NO_NAME or len(word) < 3 for word in words)


def _is_other_entity(form: Form, text: str, context: Context, first: int, end: int) -> bool:
    """Return whether the words are a common word, a person, or a part of another name."""
    if end - first < form.word_count and form.key in NO_NAME:  # `He` for H&E
        return True
    if form.kind == Kind.SHORT:
        if form.is_common and context.written[end - 1].islower() and not context.headline.islower():
            return context.get_word(end - 1) != "s"  # Natural gas
        following = form.core[form.word_count : form.word_count + 1]
        if fold(text) in ACRONYMS or (context.get_word(end),) == following:  # Palo, in Palo Alto
            return True
    if form.key in PEOPLE and context.is_person(first, end):
        return True
    return form.word_count <= len(form.core) and context.is_in_fund_or_firm_name(end)


def _is_name(form: Form, context: Context, first: int, end: int, strictness: Strictness) -> bool:
    is_full = form.kind <= Kind.TICKER
    if context.is_lowercase(first):
        return is_full and not form.is_common and end - first <= len(form.core)
    is_prefix = context.get_gap(end) == ":" and context.get_word(end)
    if is_prefix and context.get_word(first) in OTHER_NAMES:  # NASDAQ:ARWC
        return False
    if form.word_count > len(form.core):  # with its legal suffix
        return not form.is_common or context.get_word(first - 1) not in ("a", "an", "this")
    if not form.is_common:
        return _is_distinct_name(form, context, first, end, strictness)
    if strictness == Strictness.LOW:
        return context.weigh_common_name(first, end) >= (Evidence.NONE if is_full else Evidence.FOR)
    if context.get_word(end - 1) == "s" and end - first == 2:
        # Domino's, but not World's for Worlds Inc
        return is_full and not form.dropped_count and not context.is_in_longer_name(first, end)
    if not is_full:
        return context.acts_as_company(first, end) and not context.is_in_longer_name(first, end)
    is_supported = context.weigh_common_name(first, end) == Evidence.FOR
    return is_supported and not context.is_topic(first, end)


def _is_distinct_name(
    form: Form, context: Context, first: int, end: int, strictness: Strictness
) -> bool:
    if strictness > Strictness.LOW and context.is_speaker(first, end):
        return False
    is_trusted = strictness == Strictness.LOW or context.written[first].isupper()
    if form.kind == Kind.FULL or (len(form.core) == 1 and is_trusted):
        return True
    if context.is_in_longer_name(first, end):
        return False
    is_homonym = form.kind == Kind.SHORT and form.key in HOMONYMS
    is_weak = form.word_count == 1 and (is_homonym or not set(form.core[1:]) <= TRADES)
    return strictness < Strictness.HIGH or not is_weak or context.acts_as_company(first, end)


def _are_initials(
    form: Form, text: str, context: Context, first: int, end: int, strictness: Strictness
) -> bool:
    if " " in text.replace(" & ", "&") or fold(text) in ACRONYMS or not text[0].isupper():
        return False
    if "&" in text:
        is_continued = strictness > Strictness.LOW and context.is_before_trade(end)  # J&J Snacks
        return text.isupper() and "and" in form.core and not is_continued
    is_word = form.key in ORDINARY and (context.headline.isupper() or not text.isupper())
    if is_word or form.key in OTHER_NAMES or (len(text) < 3 and not text.isupper()):
        return False
    if strictness == Strictness.LOW:
        return True
    return not form.has_ticker and len(text) > 2 and context.acts_as_company(first, end)
