"""Tokens to GloVe vectors, beside the four C programs of stanfordnlp/GloVe."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.harness import Bench, Outcome, alternate
from tickertone.embeddings import glove
from tickertone.embeddings.corpus import tokenise_corpus
from tickertone.embeddings.vocabulary import build_vocabulary

DIMENSIONS, EPOCHS, MIN_COUNT, WINDOW = 300, 15, 20, 10
REFERENCE_CELL = np.dtype([("row", "i4"), ("column", "i4"), ("count", "f8")])  # counted from 1


def measure(bench: Bench) -> Iterator[Outcome]:
    text, lines = bench.text(bench.pick(20_000, 100_000))
    tokenise_corpus([text], tokens := bench.scratch / "tokens.txt")
    settings = bench.settings().embeddings["glove"].model_dump(exclude={"method"})
    settings |= {
        "dimensions": DIMENSIONS,
        "epochs": EPOCHS,
        "min_count": MIN_COUNT,
        "window": WINDOW,
    }
    fits, factorise = [], glove.factorise

    def train() -> None:
        # Keeps the biases and context vectors, which the loss needs and an embedding leaves out.
        with patch.object(
            glove, "factorise", lambda *a, **k: fits.append(factorise(*a, **k)) or fits[-1]
        ):
            glove.train_glove(tokens, **settings, seed=0, memory_mb=1024, threads=bench.threads)

    work = f"{lines:,} headlines, {DIMENSIONS} dimensions, {EPOCHS} epochs"
    if bench.glove is None:
        yield Outcome(alternate(train)[0][0], None, bench.threads, work, "")
        return
    reference = partial(run_reference, bench.glove.resolve(), bench.scratch, bench.threads)
    (ours, baseline), _ = alternate(train, reference)
    cells = np.fromfile(bench.scratch / "cells.bin", REFERENCE_CELL)
    words = [line.split(" ")[0] for line in (bench.scratch / "vocab.txt").read_text().splitlines()]
    theirs = np.fromfile(bench.scratch / "vectors.bin").reshape(2, len(words), DIMENSIONS + 1)
    places = {word: n for n, word in enumerate(build_vocabulary(tokens, MIN_COUNT).words)}
    order = [places[word] for word in words]
    our_loss = loss(cells, fits[0].vectors[:, order], fits[0].biases[:, order])
    their_loss = loss(cells, theirs[..., :-1], theirs[..., -1])
    check = f"final loss {our_loss:.5f} against {their_loss:.5f} ({our_loss / their_loss - 1:+.1%})"
    yield Outcome(ours, baseline, bench.threads, work, check)


def run_reference(programs: Path, folder: Path, threads: int) -> None:
    def run(program: str, options: str, source: str, output: str) -> None:
        with (folder / source).open() as stdin, (folder / output).open("w") as stdout:
            command = [programs / program, "-verbose", "0", *options.split()]
            subprocess.run(
                command,
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.DEVNULL,
                cwd=folder,
                check=True,
            )

    run("vocab_count", f"-min-count {MIN_COUNT}", "tokens.txt", "vocab.txt")
    run(
        "cooccur",
        f"-memory 1 -vocab-file vocab.txt -window-size {WINDOW}",
        "tokens.txt",
        "cells.bin",
    )
    run("shuffle", "-memory 1 -seed 1", "cells.bin", "shuffled.bin")
    files = "-input-file shuffled.bin -vocab-file vocab.txt -save-file vectors -binary 1"
    sizes = f"-vector-size {DIMENSIONS} -iter {EPOCHS} -threads {threads} -x-max 100 -seed 1"
    run("glove", f"{files} {sizes}", "vocab.txt", "glove.log")


def loss(cells: np.ndarray, vectors: np.ndarray, biases: np.ndarray) -> float:
    """Of the final weights, on the reference's own matrix."""
    total = 0.0
    for part in np.array_split(cells, len(cells) // 10_000 + 1):
        rows, columns = part["row"] - 1, part["column"] - 1
        fitted = (
            np.vecdot(vectors[0, rows], vectors[1, columns]) + biases[0, rows] + biases[1, columns]
        )
        total += np.minimum(1, part["count"] / 100) ** 0.75 @ (fitted - np.log(part["count"])) ** 2
    return total / len(cells) / 2
