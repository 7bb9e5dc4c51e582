"""Which company a name or a ticker belongs to, when several in a watchlist claim it."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from tickertone.companies.forms import Form, Kind
from tickertone.companies.tickers import Ticker, is_abbreviation


class NameClaim(NamedTuple):
    company: int  # the index in the watchlist
    form: Form
    symbol: str  # the company's main ticker symbol, in lowercase
    letters: str  # the company's folded name, with its legal suffix


class TickerClaim(NamedTuple):
    company: int
    ticker: Ticker
    core: tuple[str, ...]  # the words of the company's name; empty if it has only a ticker


def select_name_owners(claims: list[NameClaim]) -> list[NameClaim]:
    """Return the evident owner of a form, or none. Only an alias can have several owners."""
    if len(claims) == 1:
        return claims
    if full := [x for x in claims if x.form.kind <= Kind.TICKER]:
        return _select_full_name_owners(full)
    short = [x for x in claims if x.form.kind == Kind.SHORT]
    initials = [x for x in claims if x.form.kind == Kind.INITIALS]
    # Initials that the ticker confirms outrank the first word of another name: SBI, SBI Life.
    confirmed = [x for x in initials if _does_ticker_confirm_initials(x)]
    if confirmed or not short:
        matchable = [x for x in initials if "and" in x.form.core or not x.form.has_ticker]
        return _select_unique(confirmed or matchable, lambda x: "and" in x.form.core)
    if any(not x.form.has_ticker for x in initials):
        return []
    return _select_unique(
        short,
        lambda x: all(other.form.core[: len(x.form.core)] == x.form.core for other in short),
        lambda x: is_abbreviation(x.symbol, x.form.key),
    )


def _select_full_name_owners(claims: list[NameClaim]) -> list[NameClaim]:
    ranks = [(x.symbol != x.form.key, x.form.kind) for x in claims]
    best = [claim for claim, rank in zip(claims, ranks, strict=True) if rank == min(ranks)]
    if any(x.form.is_alias for x in best):
        min_dropped = min(x.form.dropped_count for x in best)
        return [x for x in best if x.form.dropped_count == min_dropped]
    return _select_unique(
        best,
        lambda x: x.form.key == "".join(x.form.core),  # Varnok Brands, beside Varnok Brand
        lambda x: is_abbreviation(x.symbol, x.letters),
        lambda x: x.form.dropped_count == 0,
    )


def _does_ticker_confirm_initials(claim: NameClaim) -> bool:
    key = claim.form.key
    if "and" in claim.form.core and claim.symbol in (key, "n".join(key), "&".join(key)):  # JNJ
        return True
    return len(key) > 2 and claim.symbol.startswith(key)


def select_ticker_owners(
    claims: list[TickerClaim], written: Ticker, named: Container[int]
) -> list[TickerClaim]:
    """Return the owner of a symbol that is `written` in a headline with the `named` companies."""
    return _select_unique(
        claims,
        lambda x: bool(written.exchange) and x.ticker.key == written.key,
        lambda x: x.company in named,
        lambda x: x.ticker.key == written.key,
    )


def _select_unique[Claim](claims: Sequence[Claim], *tests: Callable[[Claim], bool]) -> list[Claim]:
    """Return the only claim, or the only one to pass the first test that singles one out."""
    if len(claims) == 1:
        return list(claims)
    for test in tests:
        if len(passing := list(filter(test, claims))) == 1:
            return passing
    return []
