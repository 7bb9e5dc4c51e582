"""The fallback search for a row's own company, when no form of its name is in the headline."""

import re
from difflib import SequenceMatcher

from tickertone.companies.companies import Company, get_names_and_tickers
from tickertone.companies.forms import INNER_CAPITAL, generate_forms
from tickertone.companies.tickers import is_abbreviation
from tickertone.companies.words import NO_NAME, OTHER_NAMES, WORD
from tickertone.text.folding import fold
from tickertone.text.repeats import publisher_start

MIN_SIMILARITY = 0.8
MIN_MISSPELT_LENGTH = 5
TICKER_MARK = re.compile(r"(?:[$(]|\(\w+: ?)\Z")


class FuzzyMatcher:
    """Finds its name misspelt or clipped, or a ticker that fits it.

    >>> matcher = FuzzyMatcher(Company("Mercantile Cartage"))
    >>> [matcher.find(x) for x in ("MercCart slips", "Buy $MCG")]
    [[(0, 8)], [(5, 8)]]
    """

    def __init__(self, company: Company) -> None:
        names, tickers = get_names_and_tickers(company)
        has_name = names and all(names[0] != ticker.symbol for ticker in tickers)
        forms = list(generate_forms(names[0])) if has_name else []
        self.core = forms[0].core if forms else ()
        self.letters, self.has_ticker = "".join(self.core), bool(tickers)
        self.initial = self.letters[:1].upper()

    def find(self, headline: str) -> list[tuple[int, int]]:
        if not self.initial.isalpha() or self.initial not in headline:
            return []
        words = list(WORD.finditer(headline))
        spans = []
        for index, word in enumerate(words):
            if word[0][0] == self.initial:
                run = words[index : index + len(self.core)]
                if self._is_ticker(word) or self._is_clipped(word[0]):
                    spans.append(word.span())
                elif self._is_misspelt([fold(each[0]) for each in run]):
                    spans.append((word.start(), run[-1].end()))
        news_end = (spans and publisher_start(headline)) or len(headline)
        return [span for span in spans if span[1] <= news_end][:1]

    def _is_ticker(self, word: re.Match[str]) -> bool:
        letters, before = fold(word[0]), word.string[: word.start()][-16:]
        if self.has_ticker or not word[0].isupper() or letters in OTHER_NAMES:
            return False
        is_closed = before.endswith("$") or word.string.startswith((")", "."), word.end())
        is_marked = is_closed and bool(TICKER_MARK.search(before))
        return is_marked and is_abbreviation(re.sub(r"(.)\1", r"\1", letters), self.letters)

    def _is_clipped(self, word: str) -> bool:
        pieces = list(map(fold, INNER_CAPITAL.split(word)))
        return 1 < len(pieces) <= len(self.core) and all(
            map(str.startswith, self.core, pieces, strict=False)
        )

    def _is_misspelt(self, words: list[str]) -> bool:
        """One word differs a little, and is no other word."""
        differing = [pair for pair in zip(words, self.core, strict=False) if pair[0] != pair[1]]
        if len(words) != len(self.core) or len(differing) != 1:
            return False
        written, expected = differing[0]
        return (
            written not in NO_NAME
            and min(len(written), len(expected)) >= MIN_MISSPELT_LENGTH
            and abs(len(written) - len(expected)) < 2
            and SequenceMatcher(None, written, expected).ratio() >= MIN_SIMILARITY
        )
