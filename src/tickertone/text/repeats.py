"""Telling when two rows hold one headline, as a feed sends it again under a tag or a publisher."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.errors import InputError

# Tags say what kind of story follows. A subject, as in `US STOCKS-` or `IBM-`, is no tag.
TAGS = (
    "update|updated|udpate|wrapup|topwrap|rpt|repeat|refile|refiled|corrected|correction|correct|"
    "official|brief|exclusive|breaking|breaking news|just in|urgent|flash|alert|icymi|watch|video|"
    "analysis|snap analysis|insight|interview|preview|factbox|feature|column|table|text|timeline|"
    "highlight|highlights|explainer|graphic|focus|poll|buzz|media|reg|rlpc|dealtalk|newsmaker|"
    "scenarios|instant view|special report|research alert|breakingviews|reuters summit"
)
PUBLISHERS = (
    "reuters|thomson reuters|bloomberg|ft|wsj|nyt|cnbc|cnn|bbc|ap|afp|dj|dow jones|ifr|nikkei|"
    "xinhua|interfax|marketwatch|marketbeat|marketscreener|barron['\u2019]?s|benzinga|forbes|"
    "fortune|zacks|tipranks|gurufocus|investorplace|investopedia|thestreet|techcrunch|axios|"
    "politico|moneycontrol|mint|livemint|msn|yahoo|seeking alpha|motley fool|zero ?hedge|"
    "globenewswire|pr ?newswire|business ?wire|associated press|the information|the verge|"
    "sources?|reports?|paper|newspaper|media"
)
# Any other publisher is known by a word such as these, or by its web address.
MASTHEADS = (
    "(?<!good )(?<!bad )news|times|journal|post|courier|herald|tribune|gazette|telegraph|"
    "guardian|independent|observer|chronicle|inquirer|standard|express|mail|daily|wire|"
    "newswires?|insider|magazine|ledger|dispatch|bulletin|economist|yahoo finance|fox business|"
    "usa today"
)
DASH = "[-\u2010-\u2015]"
PUBLISHER = rf"(?:(?:the )?(?:{PUBLISHERS})(?: news| uk| india)?|[\w.-]{{2,30}}\.(?:com|co\.uk))"
TAG = rf"(?:{TAGS})(?: ?\d{{1,2}})?"
PREFIX = re.compile(
    rf"(?:[(\[](?:{TAG}|{PUBLISHER})[)\]]|(?:{TAG}|reuters|rt @\w+) ?(?:{DASH}|[:|]))"
    rf"(?: |{DASH}|:)*",
    re.IGNORECASE,
)
SUFFIX = re.compile(
    rf"(?:(?:{DASH}+|[:|]) ?{PUBLISHER}|[(\[](?:{TAG}|{PUBLISHER}|via @\w+)[)\]]"
    rf"| (?:via|by) (?:@\w+|reuters|bloomberg|investing\.com)|https?://\S+)$",
    re.IGNORECASE,
)
LAST_PART = re.compile(
    rf"(?: {DASH}+ ?|: |(?P<bar>\|) ?)(?P<name>[A-Z][\w.&']*(?: [\w.&']+){{0,3}})$"
)
MASTHEAD = re.compile(rf"\b(?:{MASTHEADS})(?: online| of \w+)?$", re.IGNORECASE)
IN_NO_NAME = re.compile(r"(?<![\w.'])(?!of )[a-z]|(?i:\b(?:on|in|at|to|for|after|is|are)\b)")
# An unlisted publisher after a spaced dash, as aggregators write it: a web domain, or a name
# without a word that could carry news.
CREDIT_WORD = "[^ :;,?!()%$\u2013\u2014-][^ :;,?!()%$]{0,30}"
CREDIT = re.compile(
    rf" {DASH}+ (?P<name>(?:24/7|[A-Z][^ :;,?!()]{{0,30}})(?: {CREDIT_WORD}){{0,4}}"
    r"|[a-z.]+\.[a-z]+)$"
)
NEWS_WORD = re.compile(
    r"(?i)\b(?:(?<!/)\d+(?!/)|q[1-4]|h[12]|fy\w*|part|not?|up|down|higher|lower|good|bad|why|what|how|but|"
    r"(?:up|down)grade[ds]?|bullish|bearish|positive|negative|approved|rejected|fell|rose|"
    r"(?:beat|buy|climb|crash|cut|dive|drop|fall|gain|hold|jump|los[es]|miss|plunge|raise|rise|"
    r"sell|sink|slide|slip|slump|soar|surge|tumble|win)(?:s|e?d|es|ing)?|rall(?:y|ies))\b"
)
NON_WORD_BYTES = bytes(x for x in range(128) if not (chr(x).isalnum() or chr(x) == "_"))
LONGEST_SUFFIX = 300  # characters
FEWEST_WORDS = 3  # fewer before a dash or a bar are a subject, and the news comes after


def plain_key(text: str) -> str:
    """The same for texts that differ only in case, spacing or punctuation."""
    return "".join(re.findall(r"\w+", text.casefold()))


@lru_cache(maxsize=2**21)
def headline_key(headline: str) -> str:
    """Return the key of `headline` without wire tags, known publishers and links.

    Saved models store hashes of this key for their training rows, so it must not change.

    >>> headline_key("RPT-UPDATE 2-Ostra gains - Reuters")
    'ostragains'
    """
    return plain_key(_strip_known_affixes(headline)) or plain_key(headline)


@lru_cache(maxsize=2**21)  # folds, intervals and tables all request the same rows
def get_deduplication_key(headline: str) -> str:
    """Return `headline_key(headline)`, also without the credit of an unlisted publisher.

    >>> [get_deduplication_key(f"Ostra cuts jobs - {x}") for x in ("Stock Lantern", "Shares Rise")]
    ['ostracutsjobs', 'ostracutsjobssharesrise']
    """
    text = _strip_known_affixes(headline)
    credit = CREDIT.search(text, max(0, len(text) - LONGEST_SUFFIX))
    if credit and _is_publisher_credit(credit):
        text = _strip_known_affixes(text[: credit.start()])
    return plain_key(text) or plain_key(headline)


def compute_story_keys(headlines: pd.Series) -> pd.Series:
    """Return `get_deduplication_key` of each headline, with a fast path for plain ASCII rows."""
    import pyarrow as pa  # a served model does not require it
    import pyarrow.compute as pc

    codes, distinct = headlines.factorize()
    texts = pa.array(distinct.str.rstrip(" .!?"), pa.large_string())
    patterns = [
        "[^ -~\u2010-\u2027£€]|  |^ ",
        f"(?i)^(?:{PREFIX.pattern})",
        f"(?i){SUFFIX.pattern}",
        LAST_PART.pattern,
        CREDIT.pattern,
    ]
    may_have_affix = np.logical_or.reduce([pc.match_substring_regex(texts, x) for x in patterns])
    keys = [
        get_deduplication_key(text)
        if needs_parsing
        else text.encode("ascii", "ignore").translate(None, NON_WORD_BYTES).lower().decode()
        for text, needs_parsing in zip(distinct.tolist(), may_have_affix.tolist(), strict=True)
    ]
    return pd.Series(keys, dtype="str").take(codes).set_axis(headlines.index)


def _strip_known_affixes(headline: str) -> str:
    text = " ".join(headline.split())
    while tag := PREFIX.match(text):
        text = text[tag.end() :]
    while start := publisher_start(text := text.rstrip(" .!?")):
        text = text[:start]
    return text


def _is_publisher_credit(credit: re.Match[str]) -> bool:
    name, story = credit["name"], credit.string[: credit.start()]
    if len(story.split()) < FEWEST_WORDS:
        return False
    is_sentence = " " in name and IN_NO_NAME.search(name.replace("\u2019", "'"))
    return not is_sentence and not NEWS_WORD.search(name)


def publisher_start(text: str) -> int:
    """Where a publisher, a tag or a link follows the news. 0 if none does."""
    near_end = max(0, len(text) - LONGEST_SUFFIX)
    if known := SUFFIX.search(text, near_end):
        return known.start()
    last = LAST_PART.search(text, near_end)
    if not last or len(text[: last.start()].split()) < FEWEST_WORDS:
        return 0
    is_name = not IN_NO_NAME.search(last["name"])
    return last.start() if is_name and (last["bar"] or MASTHEAD.search(last["name"])) else 0


def draw_groups(keys: ArrayLike, share: float, seed: int) -> np.ndarray:
    """Whether each row's key is among this share of the distinct keys, drawn at random."""
    groups, distinct = pd.factorize(keys)
    if len(distinct) < 2:
        raise InputError("There are too few distinct training rows to hold any out. Add rows.")
    count = np.clip(round(share * len(distinct)), 1, len(distinct) - 1)
    return np.isin(groups, np.random.default_rng(seed).permutation(len(distinct))[:count])
