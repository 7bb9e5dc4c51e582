"""Time the sample study and a forced ablation beside an earlier commit.

python -m benchmarks.waits EARLIER

EARLIER is a checkout of that commit, with its .venv.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import REPEATS, timed

ROOT = Path(__file__).parents[1]
WORKFLOW = ["envs", "profiles", "rules", "studies", "Snakefile", "config.yaml"]


def time_snakemake(python: Path, directory: Path, *options: str) -> float:
    command = [python, "-m", "snakemake", "--cores=8", *options]
    return timed(subprocess.run, command, cwd=directory, capture_output=True, check=True)[0]


def print_medians(name: str, rounds: list[list[float]]) -> None:
    for side, seconds in zip(("earlier", "now"), zip(*rounds, strict=True), strict=True):
        listed = ", ".join(f"{value:.1f}" for value in seconds)
        print(f"{name}, {side}: {statistics.median(seconds):.1f} s ({listed})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waits", description=__doc__)
    parser.add_argument("earlier", type=Path)
    parser.add_argument("--repeats", type=int, default=REPEATS, help="of the whole study")
    options = parser.parse_args()
    earlier = options.earlier.resolve()
    with TemporaryDirectory() as scratch:
        sides = {
            earlier: (earlier / ".venv/bin/python", Path(scratch, "earlier")),
            ROOT: (Path(sys.executable), Path(scratch, "now")),
        }
        rounds = []
        for _ in range(options.repeats):
            for checkout, (_, directory) in sides.items():
                shutil.rmtree(directory, ignore_errors=True)
                directory.mkdir()
                subprocess.run(["cp", "-rp", *WORKFLOW, directory], cwd=checkout, check=True)
            rounds.append([time_snakemake(*side) for side in sides.values()])
        print_medians("The sample study", rounds)
        forced = ("--forcerun", "ablation_ngrams")
        rounds = [[time_snakemake(*x, *forced) for x in sides.values()] for _ in range(REPEATS)]
        print_medians("A forced ablation", rounds)


if __name__ == "__main__":
    main()
