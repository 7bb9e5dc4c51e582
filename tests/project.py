"""A copy of the project with a tiny study, driven through the real Snakemake."""

import json
import shutil
import subprocess
from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from checks import project
from checks.project import ROOT, rules_in
from tests.paths import SAMPLE
from tickertone.tracking.relocation import follow_project

HOSTILE = '=1+1 <svg onload=alert("x")> R&D up 5% $x$ profit soars'

SVR_ONLY = (
    "models={slstm: null, elstm: null, attention: null, ensemble: false}",
    "embeddings={glove: null, svd: null}",
    "data={pretraining: null}",
    "ablations=[c]",
)


@dataclass
class Project(project.Project):
    study: str = "tiny"

    @classmethod
    def create(cls, folder):
        super().create(folder)
        shutil.copy(ROOT / "tests/tiny.yaml", folder / "studies")
        train = json.loads((SAMPLE / "train.json").read_text(encoding="utf-8"))[:150]
        train[0] |= {"title": HOSTILE, "sentiment": -1}
        test = json.loads((SAMPLE / "test.json").read_text(encoding="utf-8"))[:40]
        (mirror := folder / "mirror").mkdir()
        for name, rows in {"train": train, "test": test, "gold": test}.items():
            (mirror / f"{name}.json").write_text(json.dumps(rows))
        titles = [
            "Alder profit rises",
            "Alder sales jump",
            test[0]["title"].upper(),
            train[1]["title"],
        ]
        outside = pd.DataFrame({"Title": titles, "Decisions": "{'Alder': 'positive'}"})
        outside.to_csv(mirror / "outside.csv")
        identity = "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false"
        for command in ("init", "add Snakefile", f"{identity} commit -m Start"):
            subprocess.run(["git", *command.split()], cwd=folder, check=True, capture_output=True)
        return cls(folder)

    def copy(self, folder):
        """Its store is pointed at its own artifacts, so that it does not count as moved."""
        with chdir(shutil.copytree(self.folder, folder, symlinks=True)):
            follow_project(Path("mlflow.db"), self.study)
        return replace(self, folder=folder)

    def would_run(self, *options, **settings):
        return rules_in(self.snakemake("--dry-run", *options, **settings))

    def table(self, name):
        return pd.read_csv(self.results / f"{name}.csv")

    def run_named(self, name):
        [run] = [run for run in self.runs().values() if run.info.run_name == f"{name} [sample]"]
        return run
