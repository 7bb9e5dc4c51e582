"""`tickertone restore`: bring MLflow back in line with the finished studies in results/."""

from pathlib import Path

from tickertone.errors import InputError
from tickertone.experiment.manifest import FILE
from tickertone.tracking.location import shown_uri
from tickertone.tracking.study import log_study


def run(study: str | None) -> None:
    found = {file.parent.name: file for file in sorted(Path("results").glob(f"*/{FILE}"))}
    if not found:
        raise InputError("There is no finished study in results/. Run this in a project's folder.")
    if study and study not in found:
        raise InputError(f"There is no finished study {study!r}. Choose from: {', '.join(found)}.")
    faults = []
    for name in [study] if study else found:
        try:
            log_study(found[name])
            print(f"{name}: its runs, artifacts and models are in {shown_uri()}.")
        except InputError as error:
            faults.append(f"{name}: {error}")
    if faults:
        raise InputError("\n".join(faults))
