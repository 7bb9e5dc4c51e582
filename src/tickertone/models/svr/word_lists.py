"""The phrases that the SVR replaces, learnt from the training rows and the vectors."""

from pathlib import Path

from tickertone.embeddings.vectors import find_nearest_words, load_vectors
from tickertone.errors import InputError
from tickertone.models.svr import Neighbours
from tickertone.models.svr.features import WordLists
from tickertone.text.replacement import COMPANY, NEGATIVE, POSITIVE


def learn_word_lists(
    vectors: Path,
    companies: tuple[str, ...],
    company_neighbours: Neighbours,
    multiword_companies: bool,
    *,
    positive: tuple[str, Neighbours],
    negative: tuple[str, Neighbours],
) -> WordLists:
    names = _company_names(vectors, companies, company_neighbours, multiword_companies)
    good, bad = _near_seed_word(vectors, *positive), _near_seed_word(vectors, *negative)
    return (
        (COMPANY, names),
        (POSITIVE, _ranked_above(good, bad)),
        (NEGATIVE, _ranked_above(bad, good)),
    )


def _company_names(
    vectors: Path, companies: tuple[str, ...], neighbours: Neighbours, multiword: bool
) -> tuple[str, ...]:
    if neighbours == "off":
        return ()
    names = {company.lower() for company in set(companies) if multiword or " " not in company}
    if neighbours:
        known = load_vectors(vectors)
        names |= {word for name in names for word in find_nearest_words(known, name, neighbours)}
    return tuple(sorted(names))


def _near_seed_word(vectors: Path, seed_word: str, neighbours: Neighbours) -> tuple[str, ...]:
    if neighbours == "off":
        return ()
    if not neighbours:
        return (seed_word.lower(),)
    known, word = load_vectors(vectors), seed_word.lower()
    if word not in known:
        raise InputError(
            f"The seed word {word!r} is not in the embedding, so it has no neighbours. Choose "
            "another in models.svr.positive_word or negative_word, or lower its min_count."
        )
    return word, *find_nearest_words(known, word, neighbours)


def _ranked_above(words: tuple[str, ...], opposites: tuple[str, ...]) -> tuple[str, ...]:
    """Opposites are often neighbours. A word in both lists stays where it ranks higher."""
    return tuple(word for rank, word in enumerate(words) if word not in opposites[: rank + 1])
