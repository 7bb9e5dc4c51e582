"""`tickertone export`: write a model in MLflow's format, to be served without tickertone."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tickertone.api import model_folder
from tickertone.errors import InputError
from tickertone.libraries import get_versions
from tickertone.models.saving import parts_of
from tickertone.prediction.locating import PACKAGED
from tickertone.prediction.predictor import load_folder
from tickertone.tracking.packaging import save_package


def run(model: str | None, output: Path) -> None:
    if output.exists() and not (output.is_dir() and not any(output.iterdir())):
        raise InputError(f"{output} is already there. Name a new or an empty folder.")
    predictor = load_folder(folder := model_folder(model))
    libraries = get_versions(predictor.model.packages())
    (output := output.resolve()).parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent) as scratch:
        save_package(package := Path(scratch, "model"), predictor.catalogue, folder.name, libraries)
        for name in (folder.name, *parts_of(folder)):
            shutil.copytree(folder.parent / name, package / PACKAGED / name)
        package.replace(output)
    print(f"Wrote {output}. To serve it: mlflow models serve -m {output}")
