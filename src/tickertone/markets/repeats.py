"""Detection of headlines that repeat an earlier story about the same company."""

import numpy as np
import pandas as pd

from tickertone.tables.cells import parse_text
from tickertone.text.repeats import compute_story_keys

# A repeat can follow a night or a weekend. A title that recurs a week later is a new story.
MAX_REPEAT_SESSIONS = 2
MAX_HEADLINE_LENGTH = 2_000


def find_repeats(rows: pd.DataFrame) -> np.ndarray:
    """Return whether each row repeats a counted row of its company. `rows` are in time order."""
    headlines = rows["headline"].str.slice(0, MAX_HEADLINE_LENGTH)
    has_escape = headlines.str.contains(r"&#?\w+;|_x00")
    headlines = headlines.mask(has_escape, headlines[has_escape].map(decode_headline))
    keys = compute_story_keys(headlines).replace("", None).factorize()[0]
    stories = pd.DataFrame({"company": rows["company"].to_numpy(), "key": keys})
    duplicates = stories[stories.duplicated(keep=False) & (stories["key"] >= 0)]
    is_repeat, sessions = np.zeros(len(rows), bool), rows["session"].tolist()
    counted_sessions: dict[tuple[int, int], float] = {}
    for index, company, key in duplicates.itertuples():
        if sessions[index] - counted_sessions.get((company, key), -np.inf) <= MAX_REPEAT_SESSIONS:
            is_repeat[index] = True
        else:
            counted_sessions[company, key] = sessions[index]
    return is_repeat


def decode_headline(headline: str) -> str:
    try:
        return parse_text(headline[:MAX_HEADLINE_LENGTH], "headline")
    except ValueError:  # it resembles JSON, but it has a score nevertheless
        return headline
