"""One search for all the names and tickers of some companies."""

import html
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, count
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick

from tickertone.companies.companies import Company, get_names_and_tickers
from tickertone.companies.context import Context, Strictness
from tickertone.companies.forms import Form, Kind, generate_company_forms
from tickertone.companies.fuzzy import FuzzyMatcher
from tickertone.companies.name_rules import match_name
from tickertone.companies.ownership import (
    NameClaim,
    TickerClaim,
    select_name_owners,
    select_ticker_owners,
)
from tickertone.companies.ticker_rules import (
    find_ticker_tokens,
    is_marked_as_ticker,
    match_ticker,
    parse_ticker_token,
)
from tickertone.companies.words import FOR_ASCII, WORD, WORD_IN_RUN
from tickertone.text.folding import fold

Span = tuple[int, int]
ENTITY = re.compile(r"&#?\w{2,8};")
MAX_SHORT_LIST_LENGTH = 1_000


class Mention(NamedTuple):
    start: int
    end: int
    company: int  # the index in the matcher's list


class Matcher:
    """Finds `companies` in headlines. `is_expected` means that a headline is about the company.

    >>> Matcher([Company("Ostra PLC"), Company("Target Corp", "TGT")]).find("Ostra lifts target")
    [Mention(start=0, end=5, company=0)]
    """

    def __init__(self, companies: Sequence[Company], is_expected: bool = False) -> None:
        if is_expected:
            self.strictness, self.word_pattern = Strictness.LOW, WORD_IN_RUN
        else:
            is_long = len(companies) > MAX_SHORT_LIST_LENGTH
            self.strictness = Strictness.HIGH if is_long else Strictness.NORMAL
            self.word_pattern = WORD
        self.ascii_word_pattern = FOR_ASCII[self.word_pattern]
        self.ticker_claims: dict[str, list[TickerClaim]] = defaultdict(list)
        claims: dict[str, list[NameClaim]] = defaultdict(list)
        for index, company in enumerate(companies):
            for claim in self._register_company(index, company):
                claims[claim.form.key].append(claim)
        owners_by_key = {
            key: [claim for claim in select_name_owners(rivals) if self._is_matchable(claim.form)]
            for key, rivals in claims.items()
        }
        self.owners = [owners for owners in owners_by_key.values() if owners]
        self.automaton = BytesAhoCorasick([owners[0].form.key.encode() for owners in self.owners])

    def _register_company(self, index: int, company: Company) -> list[NameClaim]:
        """Record the ticker claims of `company`, and return its strongest claim on each form."""
        names, tickers = get_names_and_tickers(company)
        symbols = [ticker.symbol for ticker in tickers]
        forms = sorted(
            generate_company_forms(names, symbols), key=lambda x: (x.kind, x.dropped_count)
        )
        for ticker in tickers:
            rivals = self.ticker_claims[ticker.symbol]
            if not rivals or rivals[-1].company != index:
                rivals.append(TickerClaim(index, ticker, forms[0].core if forms else ()))
        symbol = symbols[0].lower() if symbols else ""
        letters = forms[0].key if forms else ""
        claims: dict[str, NameClaim] = {}
        for form in forms:
            if form.kind != Kind.LOOSE or self.strictness == Strictness.LOW:
                claims.setdefault(form.key, NameClaim(index, form, symbol, letters))
        return list(claims.values())

    def _is_matchable(self, form: Form) -> bool:
        """The initials of a company with a ticker only block other claims, unless they have `&`."""
        is_blocker = form.kind == Kind.INITIALS and form.has_ticker and "and" not in form.core
        return self.strictness == Strictness.LOW or not is_blocker

    def find(self, headline: str) -> list[Mention]:
        """Return the mentions in order. Of two that overlap, the longer is returned."""
        if ";" in headline:  # padded, so that offsets do not change
            headline = ENTITY.sub(lambda x: html.unescape(x[0]).ljust(len(x[0]), "\0"), headline)
        found = list(self._find_names(headline))
        if self.ticker_claims:
            found = self._add_tickers(headline, found)
        if len(found) < 2:
            return found
        longest = set(select_longest_spans((start, end) for start, end, _ in found))
        return sorted({mention for mention in found if mention[:2] in longest})

    def _find_names(self, headline: str) -> Iterator[Mention]:
        """Search the concatenated words, so that Wal-Mart is Walmart and J.P. Morgan JPMorgan."""
        pattern = self.ascii_word_pattern if headline.isascii() else self.word_pattern
        written = pattern.findall(headline)
        encoded: Sequence[str | bytes]
        if headline.isascii():
            encoded = folded = " ".join(written).lower().split()
        else:
            folded = list(map(fold, written))
            encoded = [word.encode() for word in folded]
        hits = self.automaton.find_matches_as_indexes("".join(folded).encode(), overlapping=True)
        if not hits:
            return
        word_indexes = dict(zip(accumulate(map(len, encoded), initial=0), count(), strict=False))
        context = None
        needs_capital = self.strictness > Strictness.LOW and not headline.islower()
        for key_index, start, stop in hits:
            if start not in word_indexes or stop not in word_indexes:
                continue
            first, end = word_indexes[start], word_indexes[stop]
            for company, form, _, _ in self.owners[key_index]:
                if needs_capital and written[first].islower() and not form.ignores_case:
                    continue
                context = context or Context(headline, pattern, written, folded)
                if span := match_name(form, context, first, end, self.strictness):
                    yield Mention(*span, company)

    def _add_tickers(self, headline: str, names: list[Mention]) -> list[Mention]:
        """Return the mentions by name, `names`, together with those by ticker.

        Where one company's name is another's ticker, the ticker wins only if it is marked as one.
        """
        mentions = names
        for token in find_ticker_tokens(headline):
            if not (claims := self.ticker_claims.get(token["symbol"].upper().lstrip("0"))):
                continue
            named = {mention.company for mention in names}
            if len(claims) > 1:
                claims = select_ticker_owners(claims, parse_ticker_token(token), named)
            for company, _, core in claims:
                if not (span := match_ticker(token, core, company in named, self.strictness)):
                    continue
                rivals = [x for x in names if x[:2] == span and x.company != company]
                if not rivals or is_marked_as_ticker(token, company in named):
                    mentions = [x for x in mentions if x not in rivals] + [Mention(*span, company)]
        return mentions


@lru_cache(maxsize=2**14)
def _get_matcher(company: Company) -> Matcher:
    return Matcher([company], is_expected=True)


_get_fuzzy_matcher = lru_cache(maxsize=2**14)(FuzzyMatcher)


@lru_cache(maxsize=2**14)
def find_mentions(headline: str, company: Company) -> tuple[Span, ...]:
    """Return the spans that name `company`, which `headline` is known to be about."""
    spans = [(start, end) for start, end, _ in _get_matcher(company).find(headline)]
    return tuple(spans or _get_fuzzy_matcher(company).find(headline))


def mentions(
    headline: str, company: str, ticker: str = "", aliases: Iterable[str] = ()
) -> list[Span]:
    """Return the start and end of each mention of `company`, which is a name or a ticker.

    >>> [mentions(text, "Norland Copper Mines PLC") for text in ("Norland up", "Buy NCM")]
    [[(0, 7)], [(4, 7)]]
    """
    others = (aliases,) if isinstance(aliases, str) else tuple(aliases)
    return list(find_mentions(headline, Company(company, ticker, others)))


def select_longest_spans(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Return the `spans` that overlap no longer one, in order."""
    selected: list[Span] = []
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if all(end <= other_start or start >= other_end for other_start, other_end in selected):
            selected.append((start, end))
    return tuple(sorted(selected))
