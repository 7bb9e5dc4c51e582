"""Undoing the damage that scrapers and feeds do to a headline, before a model reads it."""

import re

BLOCK_TAGS = "article|blockquote|body|br|div|h[1-6]|hr|html|img|li|ol|p|table|td|th|title|tr|ul"
INLINE_TAGS = "a|abbr|b|big|cite|code|em|font|i|mark|s|small|span|strong|sub|sup|time|u|wbr"
# Only HTML's own tags: `<JNJ.N>` and `<AAPL>` are wire codes, and `<5%` is a comparison.
MARKUP = re.compile(
    rf"<(?P<code>script|style)\b[^<>]*>[^<]*</(?P=code)>|<!--[^<>]*-->|<!\[CDATA\[|\]\]>|\x1b\[[\d;]*m"
    rf"|</?(?:(?P<block>{BLOCK_TAGS})|{INLINE_TAGS})(?:\s+[\w:-]+\s*=[^<>]*)?\s*/?>",
    re.IGNORECASE,
)
WIRE_CODE = re.compile(r"<(?!BR>)[A-Z]+>")  # `<A>` is a ticker unless `</A>` follows
# GDELT puts a space on both sides of a separator. A year or a day before one ends a clause.
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
SPACED_NUMBER = re.compile(
    rf"(?P<date>\b(?i:{MONTHS})(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)? \d\d? , (?!0)"
    r"|(?<![$£€¥₹])\b(?:19|20)\d\d \. )"
    r"|(?<!\d)(?:\d{1,3}(?:(?: , \d\d)*(?: , \d{3})+(?!-?\d))(?: \. \d+)?|\d+ \. \d+)"
)
NEGATED_VERBS = "ai|are|ca|could|did|does|do|had|has|have|is|must|need|should|was|were|wo|would"
# Not the tickers `$CANT` and `(WONT)`, a part of a link, or the noun in "as is its wont".
BARE_NEGATION = re.compile(
    rf"(?<![\w$@#/.(-])(?<!is its )(?<!is his )(?<!is her )(?<!is their )({NEGATED_VERBS})"
    r"(?:(n)[ `\u00b4]?(t))(?![\w/)-]|\.\w)(?<!wont(?= to ))",
    re.IGNORECASE,
)
# A fast test on lowercase text, which rejects `president` and `investment`.
NEGATION_END = re.compile(r"n(?:(?<=[dsoi]n)|(?<=can)|(?<=[rv]en)|(?<=stn))[ `\u00b4]?t\b")


def clean_headline(text: str) -> str:
    """Remove markup tags, join spaced numbers and restore the apostrophe of negations.

    `text` has its entities unescaped already. Text with none of these defects is returned as is.

    >>> clean_headline("<b>Ostra</b> didnt reach $1 , 050 . 5 million")
    "Ostra didn't reach $1,050.5 million"
    """
    text = remove_markup(text)
    if " . " in text or " , " in text:
        text = SPACED_NUMBER.sub(lambda x: x["date"] or x[0].replace(" ", ""), text)
    return BARE_NEGATION.sub(r"\1\2'\3", text) if NEGATION_END.search(text.lower()) else text


def remove_markup(text: str) -> str:
    """Return `text` without HTML tags and terminal colour codes."""
    if ">" not in text and "\x1b" not in text:
        return text

    def replace_tag(tag: re.Match[str]) -> str:
        if WIRE_CODE.fullmatch(tag[0]) and f"</{tag[0][1:]}" not in text:
            return tag[0]
        return " " if tag["block"] else ""

    stripped = MARKUP.sub(replace_tag, text)
    return text if stripped == text else " ".join(stripped.split())
