"""MLflow's UI, opened on a study's table of runs."""

import os
import socket
import subprocess
import sys
import time
import webbrowser
from tempfile import TemporaryFile
from typing import IO

from mlflow.entities import Experiment

from tickertone.credentials import without_credentials
from tickertone.errors import InputError
from tickertone.tracking.location import is_server, shown_uri, sqlite_file, tracking_uri
from tickertone.tracking.relocation import holds_study
from tickertone.tracking.store import connect
from tickertone.tracking.views import runs_page

LAST_WORDS = 3_000  # characters
LOOPBACK = "127.0.0.1"
NOTHING_YET = "Run a study first or, if one has finished: tickertone restore"


def open_ui(study: str | None, port: int, browser: bool) -> None:
    if (file := sqlite_file()) and not file.exists():
        raise InputError(f"There is no {file} here. {NOTHING_YET}")
    experiment = _experiment(study)
    if file and not holds_study(file, experiment.name):
        print("This study's artifacts have moved or are lost. Run: tickertone restore")
    page = "/" + runs_page(experiment.experiment_id)
    if is_server():
        _show(shown_uri().rstrip("/") + page, browser)
        return
    with TemporaryFile("w+") as log:  # MLflow reports faults that its pages recover from
        server = _start_server(port, log)
        try:
            if _becomes_ready(server, port):
                _show(f"http://{LOOPBACK}:{port}{page}", browser)
                print("Press Ctrl-C to stop.", flush=True)
                server.wait()
        finally:
            server.terminate()
            server.wait()
        log.seek(0)
        said = without_credentials(log.read()[-LAST_WORDS:])
        raise InputError(f"MLflow's server stopped. It said:\n{said}")


def _experiment(study: str | None) -> Experiment:
    """The named study's experiment, or the one with the newest run."""
    with connect() as client:
        named = {each.name: each for each in client.search_experiments()}
        if study is None:
            newest = client.search_runs([x.experiment_id for x in named.values()], max_results=1)
            if not newest:
                raise InputError(f"MLflow holds no runs yet. {NOTHING_YET}")
            return client.get_experiment(newest[0].info.experiment_id)
    if study not in named:
        raise InputError(f"MLflow holds no study {study!r}. Choose from: {', '.join(named)}.")
    return named[study]


def _start_server(port: int, log: IO[str]) -> subprocess.Popen:
    if _is_listening(port):
        raise InputError(f"Port {port} is in use. Choose another with --port.")
    # One worker and no job runners: 2 processes rather than 16.
    options = ["--host", LOOPBACK, "--port", str(port), "--workers", "1"]
    settings = {
        "MLFLOW_BACKEND_STORE_URI": tracking_uri(),  # not an argument, which `ps` would show
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    }
    command = [
        sys.executable,
        "-m",
        "mlflow",
        "ui",
        *options,
        "--uvicorn-opts",
        "--log-level error",
    ]
    return subprocess.Popen(command, env=os.environ | settings, stdout=log, stderr=log)


def _becomes_ready(server: subprocess.Popen, port: int) -> bool:
    while server.poll() is None:
        if _is_listening(port):
            return True
        time.sleep(0.2)
    return False


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def _show(link: str, browser: bool) -> None:
    print(f"The runs: {link}", flush=True)
    if browser:
        webbrowser.open(link)
