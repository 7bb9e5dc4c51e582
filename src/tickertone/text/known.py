"""Whether a model knows a headline's words."""

import re
from collections.abc import Container

from tickertone.text.folding import fold

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # each sign counts as a word
LINK = re.compile(r" ?https?://\S+")
WORD = re.compile(rf"{LINK.pattern}|[$@]\w+|([{UNSPACED}]|[^\W\d_{UNSPACED}]{{2,}})")
# Small words of other languages. A vocabulary learnt from a newswire has them, and means nothing.
FOREIGN = frozenset(
    """aan al apos apres att au auf aus aux av avec bei ce che com como con contra da dal dans das
    de dei del della dem den der des di die dos du een ein eine el em en er est et fra fur gli har
    het il im ist la las le les los med mit na nach nao nel nicht och og om op ou par para pas pela
    por pour que qui se si sich sobre su sul sur til tras uber um uma un una und une van voor vom
    von vor wegen zu zum zur""".split()
)


def words_of(text: str) -> list[str]:
    """
    >>> words_of("$OST: Ostra's Q3 profit up 4% https://t.co/x")
    ['ostra', 'profit', 'up']
    """
    return [word for word in WORD.findall(fold(text)) if word]


def is_unknown(headline: str, company: str, known: Container[str]) -> bool:
    """Whether most of its words are, but for the company's name. A foreign one counts twice."""
    name = words_of(company)
    words = [word for word in words_of(headline) if word not in name]
    unknown = sum(1 + (word in FOREIGN) for word in words if word not in known)
    return 2 * unknown > len(words) or not words
