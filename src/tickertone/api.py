"""Running studies and using their results from Python."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
import pandas as pd

from tickertone.errors import InputError
from tickertone.experiment.manifest import FILE
from tickertone.experiment.metrics import ALL_METRICS
from tickertone.experiment.results import load_published
from tickertone.extras import require_extras, require_module
from tickertone.prediction.locating import locate
from tickertone.prediction.predictor import Predictor, load_folder
from tickertone.workflow.home import (
    ERROR_PREFIX,
    build_snakemake_command,
    get_workflow_directory,
)

SCORE = f"(cv|test)_({'|'.join(ALL_METRICS)})"
TEXTS = {"embedding": "str", "note": "str"}


@dataclass(frozen=True, repr=False)
class StudyResults:
    folder: Path
    leaderboard: pd.DataFrame
    runs: pd.DataFrame  # every final model, cell and ablation, with its settings and scores
    predictions: pd.DataFrame  # the test rows, with a column for each model

    def __repr__(self) -> str:
        shown = self.leaderboard.filter(regex=f"^(model|embedding|{SCORE})$")
        return f"The study in {self.folder}\n{shown.round(3).to_string(index=False)}"


def run(folder: str | Path = ".", **config: Any) -> StudyResults:
    """Run the study in a folder, with these settings over its own, and return its results."""
    require_module("tickertone.run", "snakemake")
    from tickertone.study.loading import select_study  # scoring needs no study code

    if not (folder := Path(folder).expanduser()).is_dir():
        raise InputError(f"There is no folder {folder}. Make one with: tickertone init")
    text = json.dumps(config, default=lambda x: x.tolist() if hasattr(x, "tolist") else str(x))
    name, _ = select_study(get_workflow_directory(), folder, config)
    with NamedTemporaryFile("w", suffix=".json") as file:
        print(text, file=file, flush=True)
        command = [*build_snakemake_command(folder), "--configfile", file.name]
        output = ""
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            for line in process.stdout or ():  # a notebook shows only what Python prints
                print(line, end="", file=sys.stderr)
                output += line
    if process.returncode:
        raise InputError(output.rpartition(ERROR_PREFIX)[2].split("\n\n")[0].strip())
    return results(folder / "results" / name)


def published_study(study: str | Path) -> Path:
    named = (place / FILE for place in (Path("results", study), Path(study).expanduser()))
    found = [*filter(Path.is_file, named)][:1] or [*Path(study).glob(f"results/*/{FILE}")]
    if len(found) != 1:
        choices = ", ".join(str(x.parent) for x in found or Path().glob(f"results/*/{FILE}"))
        raise InputError(
            f"{study} is not one finished study. Choose from: {choices or 'none yet'}."
        )
    return found[0]


def results(study: str | Path = ".") -> StudyResults:
    """A published study: by its name here, its folder, or the folder of its project."""
    manifest = published_study(study)
    held, folder = load_published(manifest), manifest.parent
    about = [{"group": x.group, "name": x.name, "model": x.label} for x in held.runs]
    runs = [
        x.settings | names | held.summary(x) | {"converged": x.converged, "failure": x.failure}
        for names, x in zip(about, held.runs, strict=True)
    ]
    table = pd.DataFrame(runs)
    first = [*about[0], *table.filter(regex=f"^{SCORE}$")]
    predicted = {name: np.mean(x.test_predictions, axis=0) for name, x in held.usable().items()}
    return StudyResults(
        folder,
        pd.read_csv(folder / "leaderboard.csv", dtype=TEXTS).fillna(dict.fromkeys(TEXTS, "")),
        table[first].join(table.drop(columns=first)),
        (held.test if held.gold is None else held.gold).assign(**predicted),
    )


def load(model: str | Path | None = None) -> Predictor:
    """Load a model: by default the champion of the study in results/. See docs/prediction.md."""
    return load_folder(model_folder(model))


def model_folder(model: str | Path | None) -> Path:
    if str(model).startswith(("models:/", "runs:/")):
        with require_extras(f"Loading {model}"):
            from tickertone.tracking.registry import download_model  # takes seconds to import

        model = download_model(str(model))
    return locate(model)
