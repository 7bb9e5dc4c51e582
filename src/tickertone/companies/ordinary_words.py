"""Word lists learnt from how often news writes a word in lowercase.

To learn them again: python -m tickertone.companies.ordinary_words FILE...
"""

import sys
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

COMMON_WORDS_PATH = Path(__file__).with_name("ordinary.txt")
HOMONYMS_PATH = Path(__file__).with_name("homonyms.txt")
MIN_LOWERCASE_COUNT = 3
MIN_COMMON_FRACTION = 0.75  # below it, as for Shell and Delta, a capital mostly means a name
MIN_HOMONYM_FRACTION = 0.02  # below it, the lowercase uses are typing errors


def learn_word_lists(headlines: Iterable[str]) -> tuple[list[str], list[str]]:
    """Return the common words, and the homonyms: words that are often names as well.

    >>> learn_word_lists(["Ostra shares top Vista in vista poll"] * 3)
    (['in', 'poll', 'shares', 'top'], ['vista'])
    """
    lowercase: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for words in map(str.split, headlines):
        if 2 * sum(word[0].islower() for word in words) < len(words):  # Title Case shows nothing
            continue
        for before, (word, after) in zip(words, pairwise([*words[1:], "end"]), strict=False):
            if word.isascii() and word.isalpha() and word.islower():
                lowercase[word] += 1
            elif before.isalpha() and before.islower() and after.islower():  # a name of one word
                capitalised[word.lower()] += 1
    fractions = {
        word: count / (count + capitalised[word])
        for word, count in sorted(lowercase.items())
        if count >= MIN_LOWERCASE_COUNT
    }
    return (
        [word for word, x in fractions.items() if x >= MIN_COMMON_FRACTION],
        [word for word, x in fractions.items() if MIN_HOMONYM_FRACTION <= x < MIN_COMMON_FRACTION],
    )


if __name__ == "__main__":
    from smart_open import open as open_any

    lines = (line for path in sys.argv[1:] for line in open_any(path, encoding="utf-8"))
    for path, words in zip(
        (COMMON_WORDS_PATH, HOMONYMS_PATH), learn_word_lists(lines), strict=True
    ):
        path.write_text("".join(f"{word}\n" for word in words))
