"""The forms in which a headline may write a company's name."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from tickertone.companies.names import BRACKETED, ENDINGS, count_core_words, split_name
from tickertone.companies.words import (
    GIVEN_NAMES,
    HOMONYMS,
    JOINERS,
    NO_NAME,
    ORDINARY,
    OTHER_NAMES,
    PUBLIC_NAMES,
    TRADES,
    UNLISTED_NAMES,
)
from tickertone.text.folding import fold

INNER_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
JOINED_LEGAL_FORM = re.compile(r"(?<=\w{4})(?:group|corp)$")
CLIPPED_LENGTHS = (4, 5, 6)  # Tech, Pharma
GENERIC_WORDS = OTHER_NAMES | TRADES | ENDINGS


class Kind(IntEnum):
    FULL = 0
    TICKER = 1
    SHORT = 2
    LOOSE = 3  # matched only for the company that a row gives
    INITIALS = 4


class Form(NamedTuple):
    key: str  # the folded words, concatenated
    kind: Kind
    is_common: bool  # every word has another meaning
    core: tuple[str, ...]  # the words of the whole name, without the legal suffix
    word_count: int = 1
    dropped_count: int = 0  # words of the legal suffix that the form omits
    ignores_case: bool = False  # the watchlist has it in lowercase
    is_alias: bool = False
    has_ticker: bool = False  # set for initials, if their company has one


def generate_company_forms(names: list[str], symbols: list[str]) -> Iterator[Form]:
    """Yield the forms of all `names`. A symbol may be written as a name: Uber for UBER."""
    main = next((name for name in names if name not in symbols), "")
    for name in names:
        is_main = name == main and (name == names[0] or name.istitle())
        is_listed = name == names[0] and any(symbol != name for symbol in symbols)
        for form in generate_forms(name, is_main, is_listed):
            if form.kind == Kind.INITIALS:
                yield form._replace(has_ticker=bool(symbols))
            elif name in symbols or name != names[0]:
                kind = Kind.TICKER if name in symbols else form.kind
                yield form._replace(kind=kind, is_alias=name != names[0])
            else:
                yield form


def generate_forms(name: str, is_main: bool = True, is_listed: bool = False) -> Iterator[Form]:
    """Yield the full forms of `name`, and its short forms and initials if `is_main`."""
    for variant in dict.fromkeys([BRACKETED.sub("", name), name]):  # Ostra (India) Ltd
        if not (written := split_name(variant)):
            continue
        words = list(map(fold, written))
        core_count = count_core_words(words)
        is_phrase = any(x.islower() and x not in ENDINGS for x in written)
        # An index or a country is matched as such, but a listed company named Northern is not.
        subjects = PUBLIC_NAMES if is_listed and len(words) == 1 else OTHER_NAMES
        for form in _generate_full_forms(words, core_count):
            if is_phrase and not is_main:  # such as "mining stocks"
                yield form._replace(is_common=False, ignores_case=True)
            elif core_count == len(words) and set(words) <= subjects:  # Nifty, but not Dow Inc
                yield form._replace(is_common=False)
            elif name.islower() and not form.is_common:
                yield form._replace(ignores_case=True)
            else:
                yield form
        if is_main:
            yield from _generate_short_forms(written[:core_count], tuple(words[:core_count]))


def _generate_full_forms(words: list[str], core_count: int) -> Iterator[Form]:
    core = tuple(words[:core_count])
    *first, last = core
    suffix = words[core_count : core_count + 1]
    spellings = [tuple(words[:end]) for end in range(core_count, len(words) + 1)]
    spellings += [(*core, x[:4]) for x in suffix if x.startswith("corp")]
    spellings += [(*core, x[:3]) for x in suffix if x.startswith("inc")]
    inflected = last[:-1] if last.endswith("s") and len(last) > 5 else f"{last}s"
    if first or (last not in NO_NAME and inflected not in NO_NAME and len(last) > 4):
        spellings.append((*first, inflected))  # Sainsbury, Sainsburys
    for spelling in spellings:
        if spelling[-1] not in JOINERS or len(spelling) == 1:
            yield from _build_forms(spelling, Kind.FULL, core, len(words) - len(spelling))


def _generate_short_forms(written: list[str], core: tuple[str, ...]) -> Iterator[Form]:
    parts: list[tuple[tuple[str, ...], Kind]] = []
    for prefix in _generate_prefixes(core):
        drops_only_trades = set(core[len(prefix) :]) <= TRADES
        if len(prefix) > 1 or prefix[0] not in ORDINARY:
            parts.append((prefix, _classify_prefix(prefix, drops_only_trades)))
        elif drops_only_trades:  # Gap for Gap Stores, never for Gap Hollow
            parts.append((prefix, Kind.LOOSE))
    later = [core[start:end] for start in range(1, len(core)) for end in (start + 1, len(core))]
    others = dict.fromkeys(later, Kind.SHORT if core[0] in GIVEN_NAMES else Kind.LOOSE)  # Disney
    for stem in (fold(INNER_CAPITAL.split(written[0])[0]), JOINED_LEGAL_FORM.sub("", core[0])):
        if stem != core[0]:  # Glaxo, Citi
            others[stem,] = Kind.SHORT
    parts += [
        (x, kind) for x, kind in others.items() if x[0] not in NO_NAME and len("".join(x)) > 3
    ]
    for part, kind in parts:
        if part[-1] not in JOINERS and not set(part) <= GENERIC_WORDS and len("".join(part)) > 2:
            yield from _build_forms(part, kind, core)
    yield from (Form(key, Kind.INITIALS, False, core) for key in _get_initials(written))


def _classify_prefix(prefix: tuple[str, ...], drops_only_trades: bool) -> Kind:
    """Return SHORT if the first words of a name identify it in any headline, or else LOOSE."""
    if "".join(prefix) in UNLISTED_NAMES:
        return Kind.LOOSE
    is_homonym = len(prefix) == 1 and prefix[0] in HOMONYMS
    is_initials = all(len(word) == 1 or word == "and" for word in prefix)
    is_ambiguous = is_homonym or is_initials or set(prefix) <= NO_NAME
    return Kind.LOOSE if is_ambiguous and not drops_only_trades else Kind.SHORT


def _generate_prefixes(core: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    for end, following in enumerate(core[1:], start=1):
        yield core[:end]
        if following in TRADES:
            yield from ((*core[:end], following[:x]) for x in CLIPPED_LENGTHS if x < len(following))


def _get_initials(written: list[str]) -> set[str]:
    pieces = [fold(piece) for word in written for piece in INNER_CAPITAL.split(word)]
    variants = [[x for x in pieces if x not in JOINERS], [x for x in pieces if x != "and"]]
    return {"".join(piece[0] for piece in variant) for variant in variants if len(variant) > 1}


def _build_forms(
    words: tuple[str, ...], kind: Kind, core: tuple[str, ...], dropped_count: int = 0
) -> Iterator[Form]:
    is_common = all(word in NO_NAME or word.isdecimal() or len(word) == 1 for word in words)
    for key in {"".join(words), "".join(word for word in words if word != "and")} - {""}:
        yield Form(key, kind, is_common, core, len(words), dropped_count)
