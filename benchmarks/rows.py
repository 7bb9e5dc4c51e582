"""Each stage of a study of the SVR, at ten times the labelled rows: python -m benchmarks.rows DATA

The rows are Reuters headlines, each put under one of 5,000 made-up companies and scored at random
by its words. DATA holds reuters/.
"""

import argparse
import json
import subprocess
import zlib
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import smart_open
import yaml

from benchmarks.harness import REPEATS, timed
from tickertone.workflow.home import build_snakemake_command

SIZES, COMPANIES = (20_000, 200_000), 5_000
STUDY = {
    "data": {"train": "rows.csv"},
    "seeds": 1,
    "folds": {"count": 3},
    "embeddings": {"cbow": {"dimensions": 50, "min_count": 5, "epochs": 1}}
    | dict.fromkeys(["skipgram", "glove", "svd", "random"]),
    "models": dict.fromkeys("vader tfidf builtin slstm elstm attention".split()),
    "sweep": None,
    "ablations": None,
}


def labelled_rows(data: Path, count: int) -> pd.DataFrame:
    with smart_open.open(data / "reuters/reuters-headlines-2013.txt.xz", encoding="utf-8") as text:
        news = list(dict.fromkeys(line.strip() for line in islice(text, 3 * count)))[:count]
    syllables = product("bra cor del fen gal hol jun kel lor mar nor ost pel".split(), repeat=3)
    names = [f"{''.join(x).title()}{kind}" for x in syllables for kind in ("a", "ix", "on Group")]
    random = np.random.default_rng(0)
    companies = random.choice(names[:COMPANIES], count)
    tones = [np.mean([zlib.crc32(x.encode()) / 2**31 - 1 for x in line.split()]) for line in news]
    scores = (np.array(tones) + random.normal(0, 0.1, count)).clip(-1, 1).round(3)
    headlines = [f"{name}: {line}" for name, line in zip(companies, news, strict=True)]
    return pd.DataFrame({"headline": headlines, "company": companies, "score": scores})


def stages(rows: pd.DataFrame, folder: Path) -> dict[str, float]:
    rows.to_csv(folder / "rows.csv", index=False)
    (folder / "studies").mkdir()
    (folder / "studies/rows.yaml").write_text(yaml.safe_dump(STUDY))
    command = [*build_snakemake_command(folder), "--config", "study=rows"]
    how = {"cwd": folder, "check": True, "capture_output": True}
    seconds = {"the plan": timed(subprocess.run, [*command, "--dry-run"], **how)[0]}
    seconds["the whole study"] = timed(subprocess.run, command, **how)[0]
    for record in folder.glob("results/rows/records/*.json"):
        seconds[record.stem] = sum(x["seconds"] for x in json.loads(record.read_text())["runs"])
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rows", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=REPEATS)
    options = parser.parse_args()
    rows, runs = labelled_rows(options.data, max(SIZES)), []
    for _, size in product(range(options.repeats), SIZES):
        with TemporaryDirectory() as scratch:
            runs.append(stages(rows[:size], Path(scratch)) | {"size": size})
    table = pd.DataFrame(runs).groupby("size").median().T
    print(table.assign(times=table[max(SIZES)] / table[min(SIZES)]).round(2).to_markdown())


if __name__ == "__main__":
    main()
