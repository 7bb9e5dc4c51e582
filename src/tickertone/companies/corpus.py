"""The companies that a corpus of headlines writes about, found with no list."""

import re
from collections import Counter
from collections.abc import Iterable

from tickertone.companies.companies import Company
from tickertone.companies.words import (
    CERTAIN_LEGAL_FORM,
    COMPANY_VERBS,
    NO_NAME,
    OTHER_NAMES,
    TRADES,
)
from tickertone.text.folding import fold

NAME = r"[A-Z][\w&.]*(?:(?: | & |-(?=[A-Z][a-z]))(?!Q[1-4]|H[12]|FY|CEO)[A-Z][\w&.]*){0,3}"
AFTER_LEGAL_FORM = "|".join(f"(?<= (?i:{form}) )" for form in CERTAIN_LEGAL_FORM.split("|"))
# Only in sentence case, where the small letters that follow show the end of the name.
NAMED = re.compile(
    rf"(?:^|(?<=[A-Z\d]-)|(?<=[a-z:] ))(?P<name>{NAME})(?:'s)? "
    r"(?:(?:Q[1-4]|H[12]|FY) [a-z]|CEO [a-z]"
    r"|(?:quarterly|annual|full-year|first-half|(?:first|second|third|fourth)-quarter) profit"
    r"|(?:shares|profit|earnings) (?:jump|rise|fall|drop|beat|miss|soar|plunge|up|down)"
    rf"|(?:{AFTER_LEGAL_FORM})[a-z])"
)
FEWEST_USES = 2


def companies_in_corpus(headlines: Iterable[str]) -> list[Company]:
    """
    >>> companies_in_corpus(["Ostra Foods Q3 profit rises", "India Q3 growth slows"] * 2)
    [Company(name='Ostra Foods', ticker='', aliases=())]
    """
    uses = Counter(found["name"] for line in headlines if (found := NAMED.search(line)))
    names = (name for name, count in uses.items() if count >= FEWEST_USES and _may_be_company(name))
    return [Company(name) for name in sorted(names)]


def _may_be_company(name: str) -> bool:
    words = re.findall(r"\w+", fold(name))
    is_common = all(word in NO_NAME or len(word) == 1 for word in words)
    has_trade = len(words) > 1 and words[-1] in TRADES and words[0] not in TRADES
    is_region = set(words) <= OTHER_NAMES
    return not is_region and (has_trade or not is_common) and not (set(words) & COMPANY_VERBS)
