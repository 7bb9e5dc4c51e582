"""Run the sample study here and through a real Slurm of one node, and compare the results.

python -m checks.slurm [SETTING=VALUE ...]
"""

import shutil
import sys
import time
from pathlib import Path
from tempfile import mkdtemp

import joblib

from checks.outcome import differences, outcome
from checks.project import Project
from checks.single_node import single_node, slurm

# This Slurm keeps no accounts, and its one node can bear to be asked every few seconds.
OPTIONS = [
    *("--profile", "profiles/slurm", "--cores", str(min(8, joblib.cpu_count()))),
    *("--slurm-status-command", "squeue", "--slurm-no-account"),
    *("--slurm-init-seconds-before-status-checks", "2", "--seconds-between-status-checks", "2"),
]
# Python loads this in every process, and it notes each one that opens a SQLite file.
WATCHER = """
import os, sys

def watch(event, arguments):
    if event == "sqlite3.connect" and "mlflow.db" in str(arguments[0]):
        with open("opened_the_store.txt", "a") as file:
            print(os.environ.get("SLURM_JOB_ID", "submitter"), file=file)

sys.addaudithook(watch)
"""


def main():
    settings, scratch = sys.argv[1:], Path(mkdtemp(prefix="tickertone-slurm-"))
    local, cluster = (Project.create(scratch / name) for name in ("local", "cluster"))
    (cluster.folder / "src/sitecustomize.py").write_text(WATCHER)
    print(f"Working in {scratch}", flush=True)
    with single_node(scratch / "slurm") as environment:
        began = time.monotonic()
        cluster.snakemake(*OPTIONS, config=settings, environment=environment)
        seconds = time.monotonic() - began
        again = cluster.snakemake(*OPTIONS, config=settings, environment=environment)
        columns = "--Format=JobID:6,State:11,NumCPUs:5,MinMemory:11,TimeLimit:11,Comment:60"
        print(slurm(environment, "squeue", "--states=all", "--sort=i", columns))
    print(f"Through Slurm: {seconds:.0f} s.", flush=True)
    local.snakemake(config=settings)
    expected = outcome(local)
    faults = [f"{name} differs" for name in differences(outcome(cluster), expected)]
    if "Nothing to be done" not in again:
        faults.append("a second run did work again")
    if set((cluster.folder / "opened_the_store.txt").read_text().split()) != {"submitter"}:
        faults.append("a Slurm job opened the store")
    if faults:
        sys.exit("\n".join(faults))
    print(f"All {len(expected)} files and runs match. Only the submitter opened the store.")
    shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
