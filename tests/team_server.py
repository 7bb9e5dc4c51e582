"""A real `mlflow server` on its own PostgreSQL, both on loopback."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import requests

from checks.project import free_port

PASSWORD = "s3cret-w0rd"
# PostgreSQL refuses to run as root.
OWNER = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}


@contextmanager
def postgresql():
    """Yields the URI of an empty database."""
    debian = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
    if not (pg_ctl := shutil.which("pg_ctl", path=f"{os.environ['PATH']}{os.pathsep}{debian}")):
        pytest.skip("needs PostgreSQL, which .ci/run installs")
    with TemporaryDirectory() as folder:

        def control(*arguments):
            command = [pg_ctl, "--silent", "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=folder, check=True, **OWNER)

        if OWNER:
            shutil.chown(folder, **OWNER)
        Path(folder, "password").write_text(PASSWORD)
        control("init", "-o", "--username team --pwfile password --auth scram-sha-256 -E UTF8 -N")
        control("start", "--log", "log", "-o", f"-h 127.0.0.1 -p {(port := free_port())} -k '' -F")
        try:
            yield f"postgresql+psycopg2://team:{PASSWORD}@127.0.0.1:{port}/postgres"
        finally:
            control("stop", "--mode", "immediate")


@contextmanager
def mlflow_server(database, port, folder):
    command = [sys.executable, "-m", "mlflow", "server", "--host", "127.0.0.1", "--workers", "1"]
    settings = {
        "MLFLOW_BACKEND_STORE_URI": database,
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
    }
    with (
        (folder / "server.log").open("a") as log,
        subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=folder,
            env=os.environ | settings,
            stdout=log,
            stderr=log,
        ) as server,
    ):
        try:
            while not _answers(port):
                assert server.poll() is None, (folder / "server.log").read_text()
                time.sleep(0.2)
            yield
        finally:
            server.terminate()


def _answers(port):
    with suppress(requests.ConnectionError):
        return requests.get(f"http://127.0.0.1:{port}/health", timeout=60).ok
