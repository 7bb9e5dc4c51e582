"""Tokenising the corpus, beside Unitok in a pool of as many processes."""

import sys
from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context

import numpy as np

from benchmarks.harness import Bench, Outcome, alternate
from tickertone.embeddings.corpus import tokenise_corpus


def measure(bench: Bench) -> Iterator[Outcome]:
    text, lines = bench.text(bench.pick(20_000, 200_000))
    ours = partial(tokenise_corpus, [text], output := bench.scratch / "ours.txt", bench.threads)
    work = f"{lines:,} headlines"
    if bench.unitok is None:
        yield Outcome(alternate(ours)[0][0], None, bench.threads, work, "")
        return
    sys.path.insert(0, str(bench.unitok))

    def plain() -> list[str]:
        with get_context("fork").Pool(bench.threads) as pool:
            return pool.map(by_unitok, text.read_text(encoding="utf-8").splitlines())

    seconds, (_, theirs) = alternate(ours, plain)
    alike = np.mean(np.array(output.read_text(encoding="utf-8").splitlines()) == theirs)
    yield Outcome(*seconds, bench.threads, work, f"{alike:.1%} of headlines tokenised alike")


def by_unitok(line: str) -> str:
    from unitok import unitok
    from unitok.configs import english

    return " ".join(token for _, token in unitok.tokenize(line.lower(), english) if token.strip())
