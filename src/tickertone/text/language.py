"""Which language a set of headlines is in."""

from collections import Counter
from collections.abc import Iterable

import py3langid

ENGLISH = "en"
WITHOUT_SPACES = {"zh", "yue", "wuu", "ja", "th", "km", "lo", "my"}  # between their words


def main_language(headlines: Iterable[str]) -> str:
    """Its ISO 639 code. One headline is often too short to tell by, so each has a vote."""
    votes = Counter(py3langid.classify(headline.lower())[0] for headline in headlines)
    return max(votes, key=lambda code: votes[code], default=ENGLISH)
