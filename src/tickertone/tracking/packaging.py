"""A saved model in MLflow's format."""

import shutil
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import mlflow
import pandas as pd
from mlflow.models import ModelSignature
from mlflow.types import ColSpec, Schema

from tickertone.code import PACKAGE
from tickertone.libraries import format_requirement
from tickertone.prediction.catalogue import CHAMPION, Catalogue
from tickertone.prediction.locating import PACKAGED

# With an input schema, MLflow would drop a column called `Company` or `ticker`, and turn a dict of
# lists into one row. The model checks its input itself, and the example shows its shape.
SIGNATURE = ModelSignature(outputs=Schema([ColSpec("double")]))
EXAMPLE = {"headline": ["Ostra wins order from struggling Brill Water"], "company": ["Ostra"]}
NOT_CODE = shutil.ignore_patterns("__pycache__", "files", "sample", "shipped", "written")


def save_package(
    package: Path, catalogue: Catalogue, folder: str, libraries: dict[str, str]
) -> None:
    """All but the model's own folders, which go under PACKAGED.

    It carries tickertone's code, so that nothing installs a stranger's package of that name.
    """
    libraries = {"mlflow-skinny": version("mlflow"), **libraries}
    with TemporaryDirectory() as scratch:
        (data := Path(scratch, Path(PACKAGED).name)).mkdir()
        replace(catalogue, folders={CHAMPION: folder}).save(data)
        mlflow.pyfunc.save_model(
            str(package),
            loader_module="tickertone.tracking.serving",
            data_path=str(data),
            code_paths=[
                str(shutil.copytree(PACKAGE, Path(scratch, PACKAGE.name), ignore=NOT_CODE))
            ],
            signature=SIGNATURE,
            input_example=pd.DataFrame(EXAMPLE),
            pip_requirements=[format_requirement(*item) for item in libraries.items()],
            metadata={
                "study": catalogue.study,
                "sample": catalogue.sample,
                "licence": catalogue.licence,
            },
        )
