"""The Model Registry: a registered model for each study, and a version for each of its models."""

import atexit
import getpass
import shutil
import stat
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import mlflow
from mlflow import MlflowClient

from tickertone.credentials import without_credentials
from tickertone.digests import digest
from tickertone.durable import link
from tickertone.errors import InputError
from tickertone.experiment.records import Run
from tickertone.experiment.results import Results
from tickertone.prediction.catalogue import CHAMPION, Catalogue, read_catalogue
from tickertone.prediction.locating import PACKAGED
from tickertone.report.names import SPLITS, spoken
from tickertone.tracking.entries import run_entry
from tickertone.tracking.location import sqlite_file, tracking_uri
from tickertone.tracking.packaging import save_package
from tickertone.tracking.relocation import folder_at
from tickertone.tracking.store import USER, connect, is_ours, unless_it_exists
from tickertone.tracking.sync import FINGERPRINT, SUPERSEDED

MODEL_FILE = "MLmodel"


def register(client: MlflowClient, results: Results, models: Path, run_ids: dict[str, str]) -> None:
    """`run_ids` gives the ids of the study's runs in MLflow, by their entries' fingerprints."""
    catalogue, name = read_catalogue(models), results.study
    with unless_it_exists():
        client.create_registered_model(
            name,
            description=f"The models of the study {results.title}. The alias champion is the best "
            "by cross-validation, and each model's name is an alias too.",
        )
    versions = client.search_model_versions(f"name = '{name}'")
    ours = [each for each in versions if is_ours(each.tags) and FINGERPRINT in each.tags]
    ours.sort(key=lambda each: int(each.version))
    current = {}
    for label, run in reversed(results.usable().items()):  # MLflow shows the latest first
        key = digest([run.fingerprint, catalogue.licence])
        # New test labels make a new run, and an alias must lead to the run with today's scores.
        run_id = run_ids.get(run_entry(results, run).fingerprint)
        same = [x for x in ours if x.tags[FINGERPRINT] == key and run_id in (None, x.run_id)]
        if run_id and not (same and _has_model(client, run_id)):
            _log_model(client, run_id, run, catalogue, models)
        is_buried = same and run is results.champion() and same[-1] is not ours[-1]
        if run_id and (not same or is_buried):
            tags = {FINGERPRINT: key, "model": label, "licence": catalogue.licence}
            tags[USER], description = getpass.getuser(), _description(results, run)
            same = [
                client.create_model_version(
                    name, _source(client, run_id), run_id, tags, description=description
                )
            ]
            ours += same
        if same:
            current[run.folder] = same[-1].version
    for alias, folder in catalogue.folders.items():  # only now, as copying the models takes long
        if folder in current:
            client.set_registered_model_alias(name, alias, current[folder])
    _mark_superseded(client, name, ours, set(current.values()))


def _description(results: Results, run: Run) -> str:
    """The scores come first, as the list of versions cuts it short."""
    summary, metric = results.summary(run), results.select_by
    scores = [
        f"{spoken(split)} {summary[column]:.3f}"
        for split in SPLITS
        if (column := f"{split}_{metric}") in summary
    ]
    about = f"{run.name}: {run.typed().description()}. From the study {results.title}."
    return f"{', '.join(scores)} ({spoken(metric)}). {about}"


def _mark_superseded(client: MlflowClient, name: str, versions: list, current: set[str]) -> None:
    """They also lose the aliases that we gave them. Those that users gave stay."""
    aliases = client.get_registered_model(name).aliases
    for each in versions:
        superseded = each.version not in current
        if each.tags.get(SUPERSEDED) != str(superseded).lower():
            client.set_model_version_tag(name, each.version, SUPERSEDED, str(superseded).lower())
        for alias in (each.tags["model"], CHAMPION):
            if superseded and str(aliases.get(alias)) == str(each.version):
                client.delete_registered_model_alias(name, alias)


def download_model(uri: str) -> Path:
    if (file := sqlite_file()) and not file.exists():
        raise InputError(f"There is no {file} here to look {uri} up in.")
    copy = None  # the artifacts of a SQLite store are read where they lie
    if not file:
        copy = mkdtemp(prefix="tickertone-model-")
        # No sooner, as models and worker processes go on reading the folder.
        atexit.register(shutil.rmtree, copy, ignore_errors=True)
    with connect():
        address = tracking_uri()
        try:
            folder = mlflow.artifacts.download_artifacts(
                uri, dst_path=copy, tracking_uri=address, registry_uri=address
            )
        except (mlflow.MlflowException, OSError) as error:
            raise InputError(
                f"Cannot load {uri}: {without_credentials(str(error))}\n"
                "If the project was moved, or its artifacts lost, run: tickertone restore"
            ) from None
    return Path(folder)


def _source(client: MlflowClient, run_id: str) -> str:
    return f"{client.get_run(run_id).info.artifact_uri}/model"


def _has_model(client: MlflowClient, run_id: str) -> bool:
    return f"model/{MODEL_FILE}" in {each.path for each in client.list_artifacts(run_id, "model")}


def _log_model(
    client: MlflowClient, run_id: str, run: Run, catalogue: Catalogue, models: Path
) -> None:
    artifacts = folder_at(client.get_run(run_id).info.artifact_uri)
    for folder in (run.folder, *run.parts):  # straight from the study, as they can be gigabytes
        if not (models / folder / "model.json").is_file():
            raise InputError(f"The model {models / folder} is missing. Run the study again.")
        place = f"model/{PACKAGED}/{folder}"
        if sqlite_file() and artifacts.is_absolute():
            shutil.copytree(
                models / folder, artifacts / place, copy_function=_share, dirs_exist_ok=True
            )
        else:
            client.log_artifacts(run_id, str(models / folder), place)
    with TemporaryDirectory() as scratch:
        package = f"{scratch}/model"
        save_package(Path(package), catalogue, run.folder, run.libraries)
        last = Path(package, MODEL_FILE).rename(Path(scratch, MODEL_FILE))
        client.log_artifacts(run_id, package, "model")
        client.log_artifact(run_id, str(last), "model")  # with it, the model is whole


def _share(source: str, target: str) -> None:
    """Link a read-only file, as published weights and vectors are, and copy any other."""
    if Path(source).stat().st_mode & stat.S_IWUSR:
        Path(target).unlink(missing_ok=True)
        shutil.copyfile(source, target)
    else:
        link(source, target)
