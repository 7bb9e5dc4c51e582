"""`tickertone predict` on a large CSV file, and the transformer beside transformers' pipeline."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks.harness import Bench, Outcome, alternate
from tickertone import score
from tickertone.models.saving import load_models

BATCHES = (16, 64)  # that the pipeline is tried with
MODELS = {"predict_svr": "svr", "predict_blstm": "elstm", "predict_attention": "attention"}


def measure(bench: Bench) -> Iterator[Outcome]:
    if bench.name == "predict_transformer":
        yield from beside_pipeline(bench)
        return
    count = bench.pick(20_000, 200_000)
    new_rows(bench, count).to_csv(file := bench.scratch / "rows.csv", index=False)
    model = f"{bench.study}@{MODELS[bench.name]}"
    command = [Path(sys.executable).with_name("tickertone"), "predict", file, "--model", model]
    one = [*command[:2], "--headline", "Ostra gains", "--company", "Ostra", "--model", model]
    (seconds, single), (peak, _) = alternate(
        partial(peak_memory, [*command, "-o", bench.scratch / "scored.csv"]),
        partial(subprocess.run, one, capture_output=True, check=True),
    )
    check = f"{count / seconds:,.0f} rows a second, {peak / 1e6:,.0f} MB in all processes"
    check += f"; one headline takes {single:.1f} s"
    yield Outcome(seconds, None, bench.threads, f"{count:,} rows, start-up included", check)


def new_rows(bench: Bench, count: int) -> pd.DataFrame:
    """Headlines of the corpus, on which no model was fitted."""
    headlines = pd.Series(bench.text(count)[0].read_text(encoding="utf-8").splitlines())
    headlines = headlines.iloc[np.arange(count) % len(headlines)]
    return pd.DataFrame({"headline": headlines, "company": headlines.str.split().str[0]})


def peak_memory(command: list) -> int:
    process, peak = psutil.Popen(command, stderr=subprocess.DEVNULL), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak


def beside_pipeline(bench: Bench) -> Iterator[Outcome]:
    """One seed's network on both sides."""
    if not (folder := bench.file("models/transformer")).exists():
        print("predict_transformer: not run, as the study has no transformer")
        return
    import torch
    from transformers import pipeline

    torch.set_num_threads(bench.threads)
    rows, model = new_rows(bench, bench.pick(64, 300)), load_models(folder).members[0]
    model.predict(rows[:8])
    plain = pipeline("text-classification", str(folder / f"seed{model.seed}"))
    pairs = [{"text": company, "text_pair": headline} for headline, company in rows.values]
    pairs.sort(key=lambda pair: len(pair["text_pair"]))  # so that its batches need little padding
    plain(pairs[:8])
    sides = [partial(plain, pairs, batch_size=size) for size in BATCHES]
    (ours, *theirs), _ = alternate(partial(model.predict, rows), *sides)
    times = dict(zip(BATCHES, theirs, strict=True))
    best = min(times, key=times.get)
    check = f"{len(rows) / ours:.0f} rows a second; the pipeline's best batch is {best}"
    test = bench.rows("gold")
    rounded, model.precision = (
        score(test["score"], model.predict(test), test["headline"]),
        "float32",
    )
    del model.predictor_
    exact = score(test["score"], model.predict(test), test["headline"])
    check += f"; test metric 1 is {rounded['metric1']:.4f}, and {exact['metric1']:.4f} in float32"
    yield Outcome(ours, times[best], bench.threads, f"{len(rows)} rows", check)
