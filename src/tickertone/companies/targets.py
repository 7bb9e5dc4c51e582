"""A headline as the target-aware models read it: in pieces, each with a role."""

import re
from collections.abc import Iterable
from enum import IntEnum

import numpy as np
import pandas as pd
from ahocorasick_rs import AhoCorasick

from tickertone.companies.companies import Company, parse_companies
from tickertone.companies.matcher import Span, find_mentions, select_longest_spans

# A capital after a small letter starts a word: in GlaxoSmithKline, and in text run together.
WORD_EDGE = re.compile(r"\b|(?<=[a-z])(?=[A-Z])")


class Role(IntEnum):
    WORD = 0
    TARGET = 1
    OTHER_COMPANY = 2


Pieces = list[tuple[str, Role]]
Target = tuple[str, Company]  # a headline, and the company that it is scored for


def targets_in(rows: pd.DataFrame) -> list[Target]:
    return list(zip(rows["headline"].tolist(), parse_companies(rows), strict=True))


def names_as_written(targets: Iterable[Target]) -> list[str]:
    """How these headlines name their companies."""
    return sorted({x[0][start:end] for x in targets for start, end in find_mentions(*x)})


class KnownNames:
    """Names as training headlines wrote them, to be found again letter for letter."""

    def __init__(self, names: list[str]) -> None:
        self.search = AhoCorasick(names)

    def spans(self, headline: str) -> list[Span]:
        found = self.search.find_matches_as_indexes(headline, overlapping=True)
        return [
            (start, end)
            for _, start, end in found
            if WORD_EDGE.match(headline, start) and WORD_EDGE.match(headline, end)
        ]


def mark(headline: str, company: Company, markers: bool, known: KnownNames | None = None) -> Pieces:
    """Without markers, or where no mention is found, the company is put before the headline.

    >>> pieces = mark("Ostra sues Brill", Company("Ostra PLC"), True, KnownNames(["Brill"]))
    >>> [(text, role.name) for text, role in pieces]
    [('Ostra', 'TARGET'), (' sues ', 'WORD'), ('Brill', 'OTHER_COMPANY')]
    """
    roles = dict.fromkeys(find_mentions(headline, company) if markers else (), Role.TARGET)
    pieces = [] if roles else [(company.name, Role.TARGET), (": ", Role.WORD)]
    if markers and known:
        others = [
            span
            for span in known.spans(headline)
            if all(span[1] <= start or span[0] >= end for start, end in roles)
        ]
        roles |= dict.fromkeys(select_longest_spans(others), Role.OTHER_COMPANY)
    position = 0
    for (start, end), role in sorted(roles.items()):
        pieces += [(headline[position:start], Role.WORD), (headline[start:end], role)]
        position = end
    pieces.append((headline[position:], Role.WORD))
    return [(text, role) for text, role in pieces if text or role == Role.TARGET]


def swap_names(targets: list[Target], share: float, random: np.random.Generator) -> list[Target]:
    """Rename the company of about this share of rows, so that a name cannot predict a score."""
    names, targets = names_as_written(targets) if share else [], targets[:]
    for row in np.flatnonzero(random.random(len(targets)) < share):
        if spans := find_mentions(*targets[row]):
            headline, name = targets[row][0], names[random.integers(len(names))]
            if name not in headline:
                for start, end in reversed(spans):
                    headline = headline[:start] + name + headline[end:]
                targets[row] = headline, Company(name)
    return targets
