"""Time each stage beside its baseline, and write results/benchmarks.csv."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.harness import Bench, Outcome, in_fresh_process, measure
from tickertone.threads import THREAD_VARIABLES

NAMES = """svr_sweep slstm elstm glove tokenise tracking predict_svr predict_blstm
predict_attention predict_transformer""".split()
COLUMNS = ["name", "ours", "baseline", "ratio", "size", "threads", "work", "check"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=NAMES, default=NAMES, help="other rows are kept")
    add("--sizes", nargs="+", choices=["small", "large"], default=["small", "large"])
    add("--study", default="sample", help="a finished study, whose data is used")
    add("--threads", type=int, default=os.cpu_count())
    add("--glove", type=Path, help="the build folder of stanfordnlp/GloVe")
    add("--unitok", type=Path, help="a folder that holds the Python 3 package unitok")
    add("--output", type=Path, default=Path("results/benchmarks.csv"))
    options = parser.parse_args()
    if not Path("results", options.study, "embeddings/cbow.bin").exists():
        parser.error(f"run the study first: snakemake --cores 8 --config study={options.study}")
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))  # a benchmark starts its own threads
    for name in options.only:
        for size in options.sizes:
            with TemporaryDirectory(dir="results") as scratch:
                bench = Bench(
                    name,
                    size,
                    options.study,
                    options.threads,
                    Path(scratch).resolve(),
                    options.glove,
                    options.unitok,
                )
                outcomes, _ = in_fresh_process(measure, bench)
            if outcomes:
                record(bench, outcomes, options.output)


def record(bench: Bench, outcomes: list[Outcome], file: Path) -> None:
    rows = pd.DataFrame(
        vars(outcome)
        | {
            "name": bench.name,
            "ours": round(outcome.ours, 2),
            "baseline": round(outcome.baseline, 2) if outcome.baseline else "",
            "ratio": round(outcome.baseline / outcome.ours, 2) if outcome.baseline else "",
            "size": bench.size,
            "work": f"{bench.study}: {outcome.work}",
        }
        for outcome in outcomes
    )[COLUMNS]
    print(rows.to_string(index=False), flush=True)
    if file.exists():
        rows = pd.concat([pd.read_csv(file, dtype=str, keep_default_na=False), rows])
    rows = rows.drop_duplicates(["name", "size"], keep="last")
    rows.sort_values(["name", "size"], ascending=[True, False]).to_csv(file, index=False)


if __name__ == "__main__":
    main()
