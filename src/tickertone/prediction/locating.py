"""From what a user calls a model to its folder."""

from pathlib import Path

from tickertone.errors import InputError
from tickertone.models.builtin import SHIPPED
from tickertone.prediction.catalogue import CHAMPION, FILE, read_catalogue

BUILTIN = "builtin"
PACKAGED = "data/models"  # within an MLflow model


def locate(model: str | Path | None) -> Path:
    """`model` is `builtin`, a name such as `svr`, `STUDY`, `STUDY@NAME` or a folder.

    With none, it is the champion of a study of real data, or else the built-in model.
    """
    if model == BUILTIN or not (model or _real(_studies_in(Path()))):
        return SHIPPED
    model = str(model or CHAMPION)
    for folder in (Path(model), Path(model, PACKAGED), Path(model, "models")):
        if (folder / FILE).is_file():
            return _in_catalogue(folder, CHAMPION)
    if Path(model, "model.json").is_file() and (Path(model).resolve().parent / FILE).is_file():
        return Path(model).resolve()
    if (studies := _studies_in(Path(model))) and model not in _studies_in(Path()):
        return _in_catalogue(_only_study(studies), CHAMPION)
    studies = _studies_in(Path())
    if not studies:
        raise InputError(
            f"There is no model {model!r}, and no finished study in results/. "
            "Run a study here first, name a model's folder, or use builtin."
        )
    study, _, name = (f"{model}@" if model in studies else model).rpartition("@")
    if study and study not in studies:
        raise InputError(f"There is no study {study!r}. Choose from: {', '.join(studies)}.")
    return _in_catalogue(studies[study] if study else _only_study(studies), name or CHAMPION)


def _studies_in(project: Path) -> dict[str, Path]:
    return {x.parts[-3]: x.parent for x in sorted(project.glob(f"results/*/models/{FILE}"))}


def _real(studies: dict[str, Path]) -> list[str]:
    return [name for name, folder in studies.items() if not read_catalogue(folder).sample]


def _only_study(studies: dict[str, Path]) -> Path:
    """The sample counts only where there is nothing else."""
    if len(choices := _real(studies) or list(studies)) > 1:
        raise InputError(
            f"There are several studies here: {', '.join(choices)}. "
            f"Name one, as in {choices[0]} or {choices[0]}@svr."
        )
    return studies[choices[0]]


def _in_catalogue(folder: Path, name: str) -> Path:
    catalogue = read_catalogue(folder)
    if name not in catalogue.folders:
        choices = ", ".join(catalogue.folders)
        raise InputError(
            f"The study {catalogue.study} has no model {name!r}. Choose from: {choices}."
        )
    if not (folder / catalogue.folders[name] / "model.json").is_file():
        raise InputError(f"The study {catalogue.study} has lost its model {name}. Run it again.")
    return folder / catalogue.folders[name]
