"""Each command and call, on a small and a large input: python -m benchmarks.commands DATA

The rows are those of benchmarks.rows. DATA holds reuters/.
"""

import argparse
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.harness import timed
from benchmarks.rows import labelled_rows

SIZES = {"small": (500, 1_000), "large": (10_000, 200_000)}  # labelled rows, and rows of news
PRICED = 200  # companies
COMMANDS = [
    "check news.csv",
    "init . --train labelled.csv --name mine",
    "tickertone.run('.')",
    "predict news.csv --model builtin -o scored.csv",
    "predict feed.csv --watchlist companies.csv --model builtin -o found.csv",
    "predict news.csv --interval -o ranges.csv",
    "predict news.csv --most-uncertain 100 -o next.csv",
    "signal scored.csv --prices prices.csv -o signal",
    "compare mine -o tables",
    "export -o exported",
    "clean",
    "tickertone.read('news.csv')",
    "tickertone.results('.')",
    "tickertone.load('builtin').predict(pandas.read_csv('news.csv'))",
    "[*map(tickertone.mentions, *pandas.read_csv('news.csv').to_numpy().T[:2])]",
]


def write_inputs(rows: pd.DataFrame, labelled: int, folder: Path) -> None:
    random, days = np.random.default_rng(0), pd.bdate_range("2020-01-01", "2023-12-31")
    rows[:labelled].to_csv(folder / "labelled.csv", index=False)
    news = rows.assign(date=random.choice(days, len(rows)))
    news.to_csv(folder / "news.csv", index=False)
    news[["headline", "date"]].to_csv(folder / "feed.csv", index=False)
    names = news["company"].drop_duplicates()
    names.rename("name").to_csv(folder / "companies.csv", index=False)
    closes = 100 * np.exp(random.normal(0, 0.01, (len(days), PRICED)).cumsum(0))
    prices = pd.DataFrame(closes.round(2), days.rename("date"), names[:PRICED])
    prices.stack().rename("close").to_csv(folder / "prices.csv")


def seconds_for(command: str, folder: Path) -> float:
    """Start-up included."""
    line = [Path(sys.executable).with_name("tickertone"), *shlex.split(command)]
    if "(" in command:
        line = [sys.executable, "-c", f"import pandas, tickertone; {command}"]
    seconds, done = timed(subprocess.run, line, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command}: {done.stderr}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.commands", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder for the files, which is not removed")
    options = parser.parse_args()
    rows, table = labelled_rows(options.data, SIZES["large"][1]), {}
    for size, (labelled, news) in SIZES.items():
        with TemporaryDirectory() as scratch:
            (folder := (options.keep or Path(scratch)) / size).mkdir(parents=True)
            write_inputs(rows[:news], labelled, folder)
            table[size] = {command: seconds_for(command, folder) for command in COMMANDS}
    print(pd.DataFrame(table).round(1).to_markdown())


if __name__ == "__main__":
    main()
