"""Unlabelled fictional headlines, on which the sample study trains its word embeddings."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import yaml

PHRASES = Path(__file__).parent / "sample" / "phrases.yaml"
_SLOT = re.compile(r"\{(\w+)\}")


def generate_headlines(count: int, seed: int) -> Iterator[str]:
    """Yield `count` headlines from the grammar in phrases.yaml, the same ones for the same seed.

    >>> len(list(generate_headlines(3, seed=0)))
    3
    """
    phrases: dict[str, list[str]] = yaml.safe_load(PHRASES.read_text(encoding="utf-8"))
    # Splitting leaves literal text at the even positions and slot names at the odd ones.
    grammar = {name: [_SLOT.split(phrase) for phrase in phrases[name]] for name in phrases}
    rng = random.Random(seed)

    def expand(name: str) -> str:
        parts = rng.choice(grammar[name]).copy()
        for position in range(1, len(parts), 2):
            parts[position] = expand(parts[position])
        return "".join(parts)

    for _ in range(count):
        headline = expand("headline")
        yield headline[0].upper() + headline[1:]
