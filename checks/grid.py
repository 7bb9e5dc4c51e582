"""Time the sample's SVR on a grid of 10,080 cells: the plan, the sweep, the report and MLflow.

python -m checks.grid [--keep]
"""

import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

import pandas as pd
import requests

from checks.project import Project, free_port

CELLS = 10_080
GRID = {
    "C": [0.001, 0.002, 0.003, 0.005, 0.007, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.2, 0.3, 0.5, 1],
    "epsilon": [0.001, 0.003, 0.01, 0.03, 0.05, 0.1, 0.2],
}
SETTINGS = (f"sweep={GRID}", "models={slstm: null, elstm: null, attention: null}")
SEARCHES = {
    "the newest 100 runs": {},
    "the best 100 runs": {"order_by": ["metrics.cv_metric1 DESC"]},
    "100 runs of one setting": {"filter": "params.C = '0.1' and metrics.cv_metric1 > 0"},
}


@contextmanager
def timed(name):
    began = time.monotonic()
    yield
    print(f"{name}: {time.monotonic() - began:.1f} s", flush=True)


def browse(project):
    """The requests of the UI's table of runs."""
    experiment = project.client().get_experiment_by_name(project.study).experiment_id
    command = [Path(sys.executable).with_name("tickertone"), "ui", "--no-browser", "--port"]
    with project.start([*command, str(port := free_port())]) as ui:
        try:
            next(line for line in ui.stdout if line.startswith("The runs"))
            address = f"http://127.0.0.1:{port}/api/2.0/mlflow/runs/search"
            asked = {"experiment_ids": [experiment], "max_results": 100}
            requests.post(address, json=asked, timeout=120)  # it answers once it has started
            for name, search in SEARCHES.items():
                with timed(f"MLflow serves {name}"):
                    page = requests.post(address, json=asked | search, timeout=120).json()
                assert len(page["runs"]) == 100
        finally:
            ui.terminate()


def main():
    project = Project.create(Path(mkdtemp(prefix="tickertone-grid-")))
    project.settings += SETTINGS
    with timed("Plan"):
        project.snakemake("--dry-run")
    with timed("Embeddings, sweep and best cell"):
        project.snakemake("svr")
    with timed("Ablations, leaderboard and report"):
        project.snakemake("publish")
    with timed("Logging to MLflow"):
        project.snakemake()
    with timed("A run with nothing to do"):
        assert "Nothing to be done" in project.snakemake()
    with timed("Forcing one ablation, with its report and logging"):
        project.snakemake("--forcerun", "ablation_ngrams")
    assert len(pd.read_csv(project.results / "svr/sweep.csv")) == CELLS
    rows = len(pd.read_csv(project.results / "leaderboard.csv"))
    size = (project.results / "report.html").stat().st_size / 1e6
    print(f"The leaderboard has {rows} rows, and the report {size:.1f} MB.")
    browse(project)
    if "--keep" in sys.argv:
        print(f"The study is in {project.folder}.")
    else:
        shutil.rmtree(project.folder)


if __name__ == "__main__":
    main()
