"""The evidence of capitalisation and neighbouring words that some words are a company's name."""

import re
from enum import IntEnum
from functools import cached_property
from itertools import islice

from tickertone.companies.words import (
    ADJECTIVES,
    CERTAIN_LEGAL_FORM,
    COMPANY_NOUNS,
    COMPANY_VERBS,
    DETERMINERS,
    FUNCTION_WORDS,
    HEADINGS,
    JOINERS,
    LEADS,
    LEGAL_FORMS,
    LIST_WORDS,
    NO_NAME,
    ORDINARY,
    PEOPLE,
    PLACES,
    TRADES,
)
from tickertone.text.repeats import publisher_start

CLAUSE_BREAK = re.compile(r"[:;|?!\"\u2018\u201c(\[\u2013\u2014]|\. | -| '|- ")
BEFORE_SUFFIX_OR_TICKER = re.compile(
    rf",? (?i:{CERTAIN_LEGAL_FORM})\b| ?\((?:\w+: ?)?[A-Z.]{{1,6}}\)(?<!\(AI\))"
)
BEFORE_COMPANY = LEADS | COMPANY_VERBS
SUBSIDIARY_WORDS = TRADES - {"international"}
APOSTROPHES = ("'", "\u2019")
BEFORE_PUBLISHER = re.compile(r"[-\u2010-\u2015|:(\[]|via |by |http")
LOOK_BACK = 40  # characters
# The rest of a fund's or a partnership's name. A portfolio is a fund only in a periodic report.
FUND_OR_FIRM_TAIL = re.compile(
    r"(?P<words>(?: (?:[A-Z\d][\w.&/®-]*|and|&)){0,7}?) (?:Fund|ETF|ETN|Managed Account|Advisors"
    r"|Portfolio(?= Q[1-4] \d{4})|(?<=[a-z] )LL[CP])\b(?!-)"
)
FUND_OR_FIRM_WORDS = frozenset("fund etf etn account advisors portfolio llc llp".split())
FUND_PLURALS = frozenset(
    """assets dividends equities industrials leaders opportunities staples strategies
    utilities""".split()
)
SECTOR_NOUNS = frozenset("companies etf etfs firms industry market sector stocks".split())


class Strictness(IntEnum):
    """The more companies are searched for, the more likely a match is accidental."""

    LOW = 0  # the row gives the company
    NORMAL = 1
    HIGH = 2  # a long watchlist


class Evidence(IntEnum):
    AGAINST = 1  # as in Price Target, or Varnok Steel for Varnok Motors
    NONE = 2
    FOR = 3


def is_in_publisher_credit(headline: str, start: int) -> bool:
    has_separator = BEFORE_PUBLISHER.search(headline, max(0, start - LOOK_BACK), start)
    return bool(has_separator) and 0 < publisher_start(headline) <= start


class Context:
    """A headline's words, written and folded. `first` and `end` are the bounds of a word slice."""

    def __init__(self, headline: str, words: re.Pattern, written: list, folded: list) -> None:
        self.headline, self.written, self.folded = headline, written, folded
        self._matches: list[re.Match[str]] = []
        self._remaining_matches = words.finditer(headline)

    def _get_match(self, index: int) -> re.Match[str]:
        """Scan lazily, because most names are near the start."""
        if index >= len(self._matches):
            self._matches += islice(self._remaining_matches, index + 1 - len(self._matches))
        return self._matches[index]

    def get_span(self, first: int, end: int) -> tuple[int, int]:
        return self._get_match(first).start(), self._get_match(end - 1).end()

    def get_gap(self, index: int) -> str:
        """Return the characters before word `index`, or a colon at either end of the headline."""
        if not 0 < index < len(self.folded):
            return ":"
        return self.headline[
            self._get_match(index - 1).end() : self._get_match(index).start()
        ].replace("\0", "")

    def get_word(self, index: int) -> str:
        return self.folded[index] if 0 <= index < len(self.folded) else ""

    @cached_property
    def is_sentence_case(self) -> bool:
        common = [
            written.islower()
            for written, word in zip(self.written[1:], self.folded[1:], strict=True)
            if len(word) > 3 and word in ORDINARY and word not in LEADS and word not in TRADES
        ]
        return 2 * sum(common) >= max(1, len(common))

    def is_lowercase(self, first: int) -> bool:
        return self.written[first].islower() and not self.headline.islower()

    def is_speaker(self, first: int, end: int) -> bool:
        """Whether it is the first name of whoever is quoted, after a colon at the end."""
        is_after_colon = self.get_gap(first) == ": " and end == first + 1 == len(self.folded) - 1
        return is_after_colon and self.get_gap(end) == " " and self._is_name(end)

    def is_in_longer_name(self, first: int, end: int) -> bool:
        is_continued = self.get_gap(end) in ("", " ") and self._extends_name(end, SUBSIDIARY_WORDS)
        return is_continued or (
            self.get_gap(first) in ("", " ") and self._extends_name(first - 1, PEOPLE)
        )

    def is_person(self, first: int, end: int) -> bool:
        """Return whether a personal name has a surname or an employer: Fed's Williams."""
        has_surname = self.get_gap(end) == " " and self.get_word(end) in PEOPLE
        return has_surname or (self.get_gap(first) == " " and self.get_word(first - 1) == "s")

    def is_before_trade(self, end: int) -> bool:
        """Return whether a capitalised trade is the second word from `end`: J&J Snack Foods."""
        second = self.get_word(end + 1)
        is_capitalised = self.get_gap(end) == " " and self.written[end].istitle()
        is_noun = self.get_word(end) not in FUNCTION_WORDS and not self.get_word(end).endswith("s")
        return is_capitalised and is_noun and second in TRADES and self.written[end + 1].istitle()

    def is_in_fund_or_firm_name(self, end: int) -> bool:
        """Return whether the words from `end` complete a name such as Varnok Core Equity Fund."""
        if FUND_OR_FIRM_WORDS.isdisjoint(self.folded):
            return False
        if not (tail := FUND_OR_FIRM_TAIL.match(self.headline, self._get_match(end - 1).end())):
            return False
        words = set(tail["words"].lower().split()) - TRADES - FUND_PLURALS - {"and"}
        has_verb = any(word.endswith("s") and not word.endswith("ss") for word in words)
        is_legal_suffix = not tail["words"] and self.get_word(end) in LEGAL_FORMS
        return not (has_verb or is_legal_suffix or words & FUNCTION_WORDS)

    def is_topic(self, first: int, end: int) -> bool:
        """Return whether common words are a subject, as in Top Quantum Computing Stocks."""
        if BEFORE_SUFFIX_OR_TICKER.match(self.headline, self._get_match(end - 1).end()):
            return False
        if end - first == 1:
            if self.folded[first] in HEADINGS and self.get_gap(end).startswith(":"):
                return True
            is_modified = self.get_gap(first) == " " and self.written[first - 1][0].isupper()
            if not is_modified or self._is_unmodified(first):
                return False
            return not (
                self._is_before_company_word(first, end) or self.acts_as_company(first, end)
            )
        if self.is_sentence_case:
            return False
        before, last = self.get_word(first - 1), self.folded[end - 1]
        if self.get_gap(first) == " " and (before in ADJECTIVES or before.isdecimal()):
            return not self._is_before_company_word(first, end) or self.get_word(end) == "stock"
        if self.get_gap(end) == " " and self.get_word(end) in SECTOR_NOUNS:
            return before not in LIST_WORDS and self.get_gap(first) != ", "
        is_activity = last.endswith("ing") and last not in TRADES
        return is_activity and not self.acts_as_company(first, end)

    def weigh_common_name(self, first: int, end: int) -> Evidence:
        """Return the evidence for a name made of common words, such as Target or Best Buy."""
        has_determiner = self.get_gap(first) == " " and self.get_word(first - 1) in DETERMINERS
        if BEFORE_SUFFIX_OR_TICKER.match(self.headline, self._get_match(end - 1).end()):
            is_certain = (
                end - first > 1 or self._is_unmodified(first) or self.get_word(first - 1) == "the"
            )
            return Evidence.FOR if is_certain else Evidence.NONE
        if any(
            x.islower() and x not in JOINERS and x != "s" for x in self.written[first + 1 : end]
        ):
            is_like_rest = end - first > 2 or self.headline.islower()
            return Evidence.NONE if is_like_rest else Evidence.AGAINST
        if (end - first == 1 and self.get_gap(end) in ("", "-")) or self.is_in_longer_name(
            first, end
        ):
            return Evidence.AGAINST
        if has_determiner and not self._has_proper_noun_capital(first, end):
            is_certain = self.get_word(first - 1) == "the" and self._is_before_company_word(
                first, end
            )
            return Evidence.FOR if is_certain else Evidence.AGAINST
        if end - first > 1 or self._has_proper_noun_capital(first, end):
            return Evidence.FOR
        if self.folded[first] in PLACES and self.folded[first] not in ORDINARY:
            is_subject = self._is_unmodified(first) and self._is_before_company_word(first, end)
            return Evidence.FOR if is_subject else Evidence.NONE
        if self.folded[first] not in ORDINARY and self.folded[first] not in PEOPLE:
            return Evidence.FOR if self.get_word(end) in ("ceo", "cfo") else Evidence.NONE  # as Dow
        return Evidence.FOR if self.acts_as_company(first, end) else Evidence.NONE

    def acts_as_company(self, first: int, end: int) -> bool:
        if self._is_unmodified(first) and self._is_before_company_word(first, end):
            return True
        if self._is_listed_with(first, first - 1, -1):
            is_continued = self.get_word(end) in LEADS or f"{self.get_word(end)}s" in COMPANY_VERBS
            return self.get_gap(end) != " " or is_continued or self._is_name(first - 2)
        is_open = self._is_unmodified(first) or self.get_word(first - 1).endswith("s")
        return is_open and self.get_word(end) != "with" and self._is_listed_with(end, end, 1)

    def _has_proper_noun_capital(self, first: int, end: int) -> bool:
        if not self.is_sentence_case or self.headline.islower() or self.written[first].isupper():
            return False
        return end - first > 1 or (
            self.folded[first] in ORDINARY and not self._starts_clause(first)
        )

    def _is_before_company_word(self, first: int, end: int) -> bool:
        gap, following = self.get_gap(end), self.get_word(end)
        if gap in APOSTROPHES:
            return following == "s"
        if gap != " ":
            return first == 0 and gap.strip() == ":" and bool(following)
        if following in COMPANY_NOUNS:
            return self.folded[end - 1] not in ADJECTIVES and self.folded[end - 1] not in LEADS
        return following in COMPANY_VERBS or (first == 0 and following == "to")

    def _is_listed_with(self, gap: int, index: int, step: int) -> bool:
        """Whether a comma or an `and` joins it to a word that can only be a name."""
        if self.get_word(index) in LIST_WORDS:
            return self.get_word(index) in ("vs", "versus") or self._is_name(index + step)
        return self.get_gap(gap) in (", ", " & ") and self._is_name(index)

    def _is_name(self, index: int) -> bool:
        word = self.get_word(index)
        return word.isalpha() and word not in NO_NAME and not self.written[index].islower()

    def _starts_clause(self, index: int) -> bool:
        return (gap := self.get_gap(index)) != " " and (
            gap == "-" or bool(CLAUSE_BREAK.search(gap))
        )

    def _is_unmodified(self, first: int) -> bool:
        """Return whether no preceding word modifies word `first`."""
        before = self.get_word(first - 1)
        if self.get_gap(first) == "-" and len(before) == 1 and before.isalpha():  # E-Commerce
            return False
        return self.get_gap(first) != " " or before == "s" or before in BEFORE_COMPANY

    def _extends_name(self, index: int, known_parts: frozenset[str]) -> bool:
        word, written = self.folded[index], self.written[index]
        if not written[0].isupper() or word in COMPANY_NOUNS or word in LEGAL_FORMS:
            return False
        if word in known_parts:
            return True
        if written.isupper() or not word.isalpha():
            return False
        if word in ORDINARY:
            return self.is_sentence_case and not self._starts_clause(index)
        return word not in NO_NAME and not word.endswith(("ed", "ing"))
