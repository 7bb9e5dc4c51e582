"""Opening the tracking store."""

import getpass
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from urllib.parse import unquote, urlsplit

import sqlalchemy
from filelock import FileLock
from mlflow import MlflowClient, MlflowException
from mlflow.entities import Experiment, LifecycleStage, Run, ViewType
from requests import RequestException
from sqlalchemy.exc import SQLAlchemyError

from tickertone.credentials import without_credentials
from tickertone.durable import move_into_place
from tickertone.errors import InputError
from tickertone.experiment.results import Results
from tickertone.tracking.location import is_server, shown_uri, sqlite_file, tracking_uri
from tickertone.tracking.relocation import folder_at, follow_project

PAGE = 5000
USER = "mlflow.user"
DAMAGED = re.compile("database disk image is malformed|file is not a database")


@contextmanager
def connect() -> Iterator[MlflowClient]:
    """Whatever goes wrong with the store becomes a message that holds no password."""
    try:
        _take_login_out_of_address()
        if not (is_server() or sqlite_file()) and "sql" in urlsplit(tracking_uri()).scheme:
            sqlalchemy.create_engine(tracking_uri()).connect().close()  # MLflow retries for 100 s
        yield MlflowClient(tracking_uri(), tracking_uri())
    except (
        MlflowException,
        SQLAlchemyError,
        sqlite3.Error,
        RequestException,
        ImportError,
    ) as error:
        cause = without_credentials(str(error))
        if damage := DAMAGED.search(cause):
            cause = f"{damage[0]}. Move it aside, and the records will fill a new one."
        raise InputError(f"MLflow at {shown_uri()} could not be used: {cause}") from None


@contextmanager
def connect_to_write(study: str) -> Iterator[MlflowClient]:
    """SQLite gets one writer at a time."""
    file = sqlite_file()
    with FileLock(f"{file}.lock") if file else nullcontext():
        if file and not (file.exists() and file.stat().st_size):
            _create(file.resolve())
        with connect() as client:
            if file:
                follow_project(file, study)
            yield client


def experiment_of(client: MlflowClient, results: Results) -> Experiment:
    name = results.study
    tags = {"mlflow.experimentKind": "custom_model_development"}
    with unless_it_exists():
        client.create_experiment(name, tags=tags)
    if file := sqlite_file():
        follow_project(file, name)  # MLflow's own choice of location is not escaped
    experiment = client.get_experiment_by_name(name)
    assert experiment is not None
    if experiment.lifecycle_stage == LifecycleStage.DELETED:
        raise InputError(
            f"The MLflow experiment {name!r} is deleted, and MLflow keeps its name taken. Restore "
            f"it with `mlflow experiments restore -x {experiment.experiment_id}`, and run again."
        )
    if file and (artifacts := folder_at(experiment.artifact_location)).is_absolute():
        artifacts.mkdir(parents=True, exist_ok=True)  # its absence means that they were lost
    return experiment


@contextmanager
def unless_it_exists() -> Iterator[None]:
    """Asking first would race with another study."""
    try:
        yield
    except MlflowException as error:
        if error.error_code != "RESOURCE_ALREADY_EXISTS":
            raise


def is_ours(tags: dict[str, str]) -> bool:
    """On a team's store, colleagues' studies of one name must not supersede each other's runs."""
    return bool(sqlite_file()) or tags.get(USER) == getpass.getuser()


def all_runs(client: MlflowClient, experiment: str) -> Iterator[Run]:
    """Deleted runs too, so that a run which a user deleted is not logged again."""
    token = None
    while True:
        page = client.search_runs([experiment], "", ViewType.ALL, PAGE, page_token=token)
        yield from page
        if not (token := page.token):
            return


def _take_login_out_of_address() -> None:
    """MLflow prints a server's address in its messages and warnings."""
    address = urlsplit(tracking_uri())
    if is_server() and address.username:
        os.environ.update(
            MLFLOW_TRACKING_URI=address._replace(netloc=address.netloc.rpartition("@")[2]).geturl(),
            MLFLOW_TRACKING_USERNAME=unquote(address.username),
            MLFLOW_TRACKING_PASSWORD=unquote(address.password or ""),
        )


def _create(store: Path) -> None:
    """Under another name, because a store whose creation was cut short stays broken."""
    partial = store.with_name(f"{store.name}.partial")
    for leftover in (partial, f"{partial}-journal", f"{store}-journal"):
        Path(leftover).unlink(missing_ok=True)
    # Relative, as a sign such as ? in the project's path would end the URI.
    MlflowClient(f"sqlite:///{os.path.relpath(partial)}").search_experiments()
    move_into_place(partial, store)
