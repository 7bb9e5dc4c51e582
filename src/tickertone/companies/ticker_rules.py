"""Whether capitals that spell a company's ticker refer to the company."""

import re
from collections.abc import Iterator

from tickertone.companies.context import LOOK_BACK, Strictness, is_in_publisher_credit
from tickertone.companies.tickers import EXCHANGE_PREFIX, Ticker, is_abbreviation, parse_ticker
from tickertone.companies.words import (
    ACRONYMS,
    COMPANY_VERBS,
    JOINERS,
    NO_NAME,
    ORDINARY,
    OTHER_NAMES,
    TRADES,
)

# Letters, or a code of 4 to 6 digits. A pattern that starts with a character class scans faster.
SYMBOL = r"[A-Z\d](?<![A-Z\d&.'\u2019].)(?:(?<=[A-Z])[A-Z\d&]*|\d{3,5})"
SYMBOL_END = r"(?:(?:\.|[/-](?=[A-C]\b))(?P<suffix>[A-Z]{1,3}))?(?![\w&]|\.[A-Z])"
TICKER_TOKEN = re.compile(rf"(?P<symbol>{SYMBOL}){SYMBOL_END}")
TICKER_OR_CASHTAG_TOKEN = re.compile(rf"(?P<symbol>{SYMBOL}|(?<=\$)[a-z]+){SYMBOL_END}")
LOWERCASE_CASHTAG = re.compile(r"\$[a-z]")
AFTER_EXCHANGE = re.compile(
    rf"(?:\({EXCHANGE_PREFIX}|\b(?i:nyse|nasdaq|amex|tsx|asx|lse|lon|otc\w*|nse|bse) ?: ?)\Z"
)
IN_BRACKETS = re.compile(r"[(\[](?:[A-Z.-]{1,8}[,;/] ?)*\Z")
BEFORE_STOCK_NOUN = re.compile(r"(?:['\u2019]s)? (?i:stock|shares|earnings|q[1-4]|ceo)\b")
AFTER_CLASS_WORD = re.compile(r"(?i)(?:class|series|-) ?\Z")
LIST_SEPARATOR = r"(?:,? (?i:vs\.?|and|or|&) |, )"
AFTER_LISTED_TICKER = re.compile(rf"\b[A-Z]{{2,5}}{LIST_SEPARATOR}\Z")
BEFORE_LISTED_TICKER = re.compile(rf"{LIST_SEPARATOR}[A-Z]{{2,5}}\b")
BEFORE_NAME = re.compile(r" ([A-Z][a-z]+)")
OWNER_MARKS = (":", "'s", "\u2019s")
SHARE_CLASSES = ("A", "B", "C")
MAX_ACRONYM_LENGTH = 3


def find_ticker_tokens(headline: str) -> Iterator[re.Match[str]]:
    """Yield the possible tickers in `headline`, with the groups `symbol` and `suffix`."""
    pattern = TICKER_OR_CASHTAG_TOKEN if LOWERCASE_CASHTAG.search(headline) else TICKER_TOKEN
    return pattern.finditer(headline)


def parse_ticker_token(token: re.Match[str]) -> Ticker:
    """Parse `token` with the exchange prefix that precedes it, if any."""
    prefix = AFTER_EXCHANGE.search(token.string[: token.start()][-LOOK_BACK:])
    return parse_ticker(prefix[0].lstrip("(") + token[0] if prefix else token[0])


def match_ticker(
    token: re.Match[str], core: tuple[str, ...], is_named: bool, strictness: Strictness
) -> tuple[int, int] | None:
    """Return the span of `token` if it is a mention of the company whose name has the words `core`.

    `is_named` is whether the headline also has that name.
    """
    has_class = token["suffix"] in SHARE_CLASSES and len(token["symbol"]) > 1
    if has_class or is_marked_as_ticker(token, is_named):
        return token.span()
    return token.span("symbol") if _is_bare_ticker(token, core, is_named, strictness) else None


def is_marked_as_ticker(token: re.Match[str], is_named: bool) -> bool:
    """Return whether a dollar sign, an exchange prefix or brackets mark `token`."""
    before = token.string[max(0, token.start() - LOOK_BACK) : token.start()]
    word = token["symbol"].lower()
    if before.endswith("$"):
        return not word.isdecimal()
    if before.endswith((":", ": ")) and AFTER_EXCHANGE.search(before):
        return True
    is_closed = token.string.startswith((")", "]", ",", ";", "/"), token.end())
    is_other = word in OTHER_NAMES or word == "r" or (word.isdecimal() and not token["suffix"])
    return is_closed and bool(IN_BRACKETS.search(before)) and (is_named or not is_other)


def _is_bare_ticker(
    token: re.Match[str], core: tuple[str, ...], is_named: bool, strictness: Strictness
) -> bool:
    headline, start, word = token.string, token.start(), token["symbol"].lower()
    is_expected = strictness == Strictness.LOW
    if headline[start - 1 : start].isalpha():  # MarketsBP, but not OpenAI
        return is_expected and len(word) > 1 and word not in NO_NAME
    is_exchange = word in OTHER_NAMES and headline.startswith(":", token.end())
    if word.isdecimal() or word == "a" or is_exchange or is_in_publisher_credit(headline, start):
        return False
    has_stock_noun = bool(BEFORE_STOCK_NOUN.match(headline, token.end()))
    if len(word) == 1:
        is_person = not is_expected and headline[token.end() : token.end() + 4].lower() == " ceo"
        is_letter = word == "i" or is_person or AFTER_CLASS_WORD.search(headline[:start])
        return has_stock_noun and not is_letter
    is_common_word = word in ORDINARY and headline.isupper()
    if is_common_word or word in (ACRONYMS if is_expected else OTHER_NAMES):
        return has_stock_noun and is_expected
    if has_stock_noun or is_expected or is_named or "&" in word:
        return True
    if word in ORDINARY or len(word) > MAX_ACRONYM_LENGTH or not core:
        return word not in ORDINARY
    if not is_abbreviation(word, "".join(core)):
        return False
    return strictness < Strictness.HIGH or _is_unlike_acronym(token, core)


def _is_unlike_acronym(token: re.Match[str], core: tuple[str, ...]) -> bool:
    """In a long watchlist, most acronyms of two or three letters are some company's ticker."""
    headline, word = token.string, token["symbol"].lower()
    capitalised = BEFORE_NAME.match(headline, token.end())
    following = capitalised[1].lower() if capitalised else ""
    initials = "".join(x[0] for x in core if x not in JOINERS)
    if word == initials or (word == core[0] and set(core[1:]) <= TRADES):  # IBM, CVS Health
        return len(word) > 2 or not following or following in ORDINARY
    has_verb = following in COMPANY_VERBS and word != core[0]
    is_subject = token.start() == 0 and (has_verb or headline.startswith(OWNER_MARKS, token.end()))
    return is_subject or bool(
        BEFORE_LISTED_TICKER.match(headline, token.end())
        or AFTER_LISTED_TICKER.search(headline[: token.start()][-LOOK_BACK:])
    )
