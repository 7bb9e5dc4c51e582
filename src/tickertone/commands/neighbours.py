"""`tickertone neighbours`: the nearest words in a study's vectors."""

import difflib
from pathlib import Path

from tickertone.embeddings.vectors import load_vectors
from tickertone.errors import InputError


def run(word: str, study: str | None, embedding: str | None, count: int) -> None:
    if count < 1:
        raise InputError("--count should be at least 1.")
    file = _find_vectors(study, embedding)
    vectors, word = load_vectors(file), word.lower()
    if word not in vectors:
        close = difflib.get_close_matches(word, vectors.words)
        raise InputError(
            f"{word!r} is not in {file}." + (f" Try: {', '.join(close)}." if close else "")
        )
    print(f"Nearest to {word!r} in {file}")
    for neighbour, cosine in vectors.find_neighbours(word, count).items():
        print(f"{cosine:.3f} {neighbour}")


def _find_vectors(study: str | None, embedding: str | None) -> Path:
    """By default the newest study, and its first embedding by name that is not random."""
    files = sorted(Path("results").glob("*/embeddings/*.bin"))
    if not files:
        raise InputError("There are no vectors in results/. Run a study: snakemake --cores 8")
    study = study or max(files, key=lambda file: file.stat().st_mtime).parts[1]
    found = [file for file in files if file.parts[1] == study and embedding in (None, file.stem)]
    if not found:
        choices = "\n".join(f"  --study {file.parts[1]} --embedding {file.stem}" for file in files)
        raise InputError(f"There are no such vectors. Choose from:\n{choices}")
    return min(found, key=lambda file: file.stem == "random")
