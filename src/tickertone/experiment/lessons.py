"""Choosing the corpus's headlines for a teacher to score: varied news about companies."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from tickertone.companies.corpus import companies_in_corpus
from tickertone.companies.matcher import Matcher
from tickertone.companies.words import ORDINARY
from tickertone.text.repeats import PREFIX, get_deduplication_key

MOST_READ = 15  # headlines for each that is wanted, which bounds the memory
WITHOUT_COMPANY, TITLE_CASE = 0.1, 0.15  # the most of each, as shares
ONE_COMPANY = 0.001  # the most rows about one, as a share
MOST_ALIKE = 12  # headlines that go on from the company's name with the same three words
SMALL_WORD = re.compile(r"\b[a-z]{3,}\b")
WORD = re.compile(r"[A-Za-z]{2,}")


def choose_lessons(
    corpus: Callable[[], Iterable[str]], count: int, taken: set[str], seed: int
) -> pd.DataFrame:
    """Up to `count` rows. `taken` has the keys of headlines that the study scores models on."""
    random = np.random.default_rng(seed)
    share = MOST_READ * count / max(1, sum(1 for _ in corpus()))
    lines = [_without_tag(line.strip()) for line in corpus() if random.random() < share]
    matcher = Matcher(companies_in_corpus(lines))
    room = {"none": WITHOUT_COMPANY * count, "title": TITLE_CASE * count, "usual": count}
    alike: Counter[tuple | int] = Counter()
    rows, taken = [], set(taken)
    for line in map(lines.__getitem__, random.permutation(len(lines))):
        words = WORD.findall(line.lower())
        is_title = 3 * len(SMALL_WORD.findall(line)) < len(words)
        if not _is_english(words) or (is_title and room["title"] <= 0):
            continue
        found = matcher.find(line)
        kind = ("title" if is_title else "usual") if found else "none"
        if (
            room[kind] <= 0
            or (is_title and not found)
            or (key := get_deduplication_key(line)) in taken
        ):
            continue
        opening = tuple(WORD.findall(line[found[0].end if found else 0 :].lower())[:3])
        is_fresh = not found or any(alike[x.company] < 10 + ONE_COMPANY * count for x in found)
        if is_fresh and alike[opening] < MOST_ALIKE:
            alike.update([opening, *(mention.company for mention in found)])
            taken.add(key)
            names = dict.fromkeys(line[start:end] for start, end, _ in found)
            rows += [(line, name) for name in list(names)[:3] or [""]]
            room[kind] -= max(1, len(names))
        if len(rows) >= count:
            break
    return pd.DataFrame(rows[:count], columns=["headline", "company"], dtype=object)


def _without_tag(line: str) -> str:
    return line[tag.end() :] if (tag := PREFIX.match(line)) else line


def _is_english(words: list[str]) -> bool:
    return len(words) > 2 and 2 * sum(word in ORDINARY for word in words) > len(words)
