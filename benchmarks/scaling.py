"""Time and peak memory at ten times the corpus: python -m benchmarks.scaling"""

import argparse
import os
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from benchmarks.harness import in_fresh_process, timed
from tickertone.study.loading import load_study
from tickertone.threads import THREAD_VARIABLES

DISTINCT_WORDS, LINE_TOKENS, BLOCK_TOKENS = 500_000, 10, 1_000_000
ZIPF_EXPONENT = 1.2


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scaling", description=__doc__)
    parser.add_argument("--tokens", type=int, default=160_000_000, help="of the larger corpus")
    parser.add_argument("--output", type=Path, default=Path("results/scaling.csv"))
    options = parser.parse_args()
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    rows = []
    for tenths in (1, 10):
        size = options.tokens * tenths // 10
        with TemporaryDirectory(dir="results") as scratch:
            folder = Path(scratch)
            write_corpus(folder / "text.txt", size)
            for name in ("tokenise", "glove", "cbow"):
                seconds, peak = in_fresh_process(embed, name, folder)
                rows.append(
                    {"stage": name, "size": size, "seconds": round(seconds, 2), "peak_mb": peak}
                )
                print(rows[-1], flush=True)
    pd.DataFrame(rows).sort_values(["stage", "size"]).to_csv(options.output, index=False)


def zipf_lines(count: int, random: np.random.Generator) -> list[str]:
    shares = np.cumsum(np.arange(1, DISTINCT_WORDS + 1) ** -ZIPF_EXPONENT)
    ranks = np.searchsorted(shares, shares[-1] * random.random(count * LINE_TOKENS))
    tokens = spellings().take(ranks)
    starts = np.arange(count + 1, dtype=np.int32) * LINE_TOKENS
    return pc.binary_join(pa.ListArray.from_arrays(starts, tokens), " ").to_pylist()


@cache
def spellings() -> pa.Array:
    letters = str.maketrans("0123456789", "abcdefghij")
    return pa.array(f"w{rank}".translate(letters) for rank in range(DISTINCT_WORDS))


def write_corpus(file: Path, tokens: int) -> None:
    random = np.random.default_rng(0)
    with file.open("w") as output:
        for done in range(0, tokens, BLOCK_TOKENS):
            lines = zipf_lines(min(BLOCK_TOKENS, tokens - done) // LINE_TOKENS, random)
            output.write("\n".join(lines) + "\n")


def embed(name: str, folder: Path) -> float:
    """One epoch at config.yaml's settings. Further epochs add time in step, and no memory."""
    from tickertone.embeddings.corpus import tokenise_corpus
    from tickertone.embeddings.gensim_bridge import train_word2vec
    from tickertone.embeddings.glove import train_glove
    from tickertone.workflow.environments import create_environment

    study, _ = load_study(Path(), {"study": "semeval"})
    threads, tokens = os.cpu_count(), folder / "tokens.txt"
    if name == "tokenise":
        return timed(tokenise_corpus, [folder / "text.txt"], tokens, threads)[0]
    settings = study.embeddings[name].model_dump() | {"epochs": 1, "seed": 0, "threads": threads}
    if settings["method"] == "glove":
        del settings["method"]
        return timed(train_glove, tokens, memory_mb=study.cooccurrence_memory_mb, **settings)[0]
    python = create_environment("gensim", Path("envs/gensim.lock"))
    return timed(train_word2vec, python, tokens, **settings)[0]


if __name__ == "__main__":
    main()
