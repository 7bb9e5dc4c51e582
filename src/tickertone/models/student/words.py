"""A row as the student reads it: small-letter words, its company as one token, figures by size."""

import re
from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from tickertone.companies.matcher import find_mentions
from tickertone.companies.targets import Target
from tickertone.models.neural.batches import Sequences
from tickertone.text.folding import fold
from tickertone.text.known import LINK
from tickertone.text.numbers import with_comparisons

UNKNOWN, COMPANY = "<unknown>", "\x01"
TOKEN = re.compile(
    r"[a-z]++(?= )|[a-z]+(?=n't)|n't|'s\b|\((?:higher|lower|equal)\)|"
    r"[^\W\d_]+|\d[\d,.]*(?: ?%| pct)?|\S"
)
SHARE_STEPS = (1, 3, 8, 20, 50)  # per cent
RESERVED = [UNKNOWN, COMPANY]


class Side(IntEnum):
    """Where a token stands from the first place that names the company."""

    UNNAMED = 0
    BEFORE = 1
    AFTER = 2


def tokens_of(target: Target) -> list[str]:
    """
    >>> from tickertone.companies.companies import Company
    >>> tokens_of(("Ostra Foods won't lift pay 4%", Company("Ostra Foods PLC")))
    ['\\x01', 'wo', "n't", 'lift', 'pay', '4%']
    """
    text = target[0].replace(COMPANY, " ")
    for start, end in reversed(find_mentions(*target) if target[1].name else ()):
        text = f"{text[:start]}{COMPANY}{text[end:]}"
    text = LINK.sub("", text) if "://" in text else text
    return TOKEN.findall(fold(with_comparisons(text)).replace("\u2019", "'")) or [UNKNOWN]


def word_for(token: str) -> str:
    """
    >>> [word_for(token) for token in ("rises", "1,200", "2.5%", "40 pct")]
    ['rises', '<number>', '<share 1>', '<share 4>']
    """
    if not token[0].isdecimal():
        return token
    if not token.endswith(("%", "pct")):
        return "<number>"
    whole = int(re.split(r"\D", token)[0][:9])
    return f"<share {sum(whole >= step for step in SHARE_STEPS)}>"


class Vocabulary(dict[str, int]):
    def __init__(self, words: list[str]) -> None:
        super().__init__({word: number for number, word in enumerate(words)})
        self.words = words

    def __missing__(self, token: str) -> int:
        return self.get(word_for(token), 0)

    def encode(self, rows: Iterable[list[str]]) -> Sequences:
        """The table gives each token's number, as the network has its own vectors."""
        ids = [list(map(self.__getitem__, tokens)) for tokens in rows]
        sequences = Sequences(np.arange(len(self.words), dtype=np.float32), ids)
        so_far = np.append(0, np.cumsum(sequences.ids == RESERVED.index(COMPANY)))
        earlier, total = so_far[sequences.starts], so_far[sequences.starts + sequences.lengths]
        is_after = so_far[1:] > np.repeat(earlier, sequences.lengths)
        is_named = np.repeat(total > earlier, sequences.lengths)
        sequences.roles[:] = np.select(
            [is_after, is_named], [Side.AFTER, Side.BEFORE], Side.UNNAMED
        )
        return sequences
