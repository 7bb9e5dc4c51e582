"""Calls to the scripts in gensim_scripts/. `python` is always an interpreter that has gensim."""

import json
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from tickertone.embeddings.vectors import Embedding

SCRIPTS = Path(__file__).parent / "gensim_scripts"
BENCHMARK_FILES = {
    "wordsim353": "wordsim353.tsv",
    "simlex999": "simlex999.txt",
    "analogies": "questions-words.txt",
}
PRINT_DATA_DIRECTORY = "from gensim.test.utils import datapath; print(datapath(''))"


def train_word2vec(
    python: Path, tokens: Path, *, min_count: int, threads: int = 1, **settings: Any
) -> Embedding:
    """Train CBOW or skip-gram. `settings` are the script's `train_model`'s."""
    from tickertone.embeddings.vocabulary import build_vocabulary  # pyarrow is slow to import

    vocabulary = build_vocabulary(tokens, min_count, threads)
    counts = dict(zip(vocabulary.words, vocabulary.counts.tolist(), strict=True))
    settings |= {"tokens": str(tokens), "counts": counts, "threads": threads}
    return _run_script(python, "train_word2vec", settings | {"total": vocabulary.corpus_tokens})


def read_keyed_vectors(python: Path, file: Path) -> Embedding:
    """Read gensim's own pickle, of vectors or of a whole model."""
    return _run_script(python, "export_keyed_vectors", {"file": str(file)})


def read_word_benchmarks(python: Path) -> dict[str, list[list[str]]]:
    """Return the lower-cased fields of each item of the benchmarks that gensim ships."""
    directory = subprocess.check_output([python, "-I", "-c", PRINT_DATA_DIRECTORY], text=True)
    benchmarks = {}
    for name, file in BENCHMARK_FILES.items():
        lines = Path(directory.strip(), file).read_text(encoding="utf-8").lower().splitlines()
        benchmarks[name] = [line.split() for line in lines if line.strip() and line[0] not in "#:"]
    return benchmarks


def _run_script(python: Path, name: str, arguments: dict[str, Any]) -> Embedding:
    """The script reads JSON on standard input, and writes its result to the directory given."""
    with TemporaryDirectory() as directory:
        # -E ignores PYTHONPATH, whose packages are for another Python.
        command: list[str | Path] = [python, "-E", SCRIPTS / f"{name}.py", directory]
        subprocess.run(command, input=json.dumps(arguments), text=True, check=True)
        result = json.loads(Path(directory, "result.json").read_text())
        return Embedding(vectors=np.load(Path(directory, "vectors.npy")), **result)
