"""A copy of the project, driven through the real Snakemake."""

import os
import re
import signal
import socket
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import tickertone.tracking  # noqa: F401 (it turns MLflow's telemetry off)

# isort: split
from mlflow import MlflowClient

from tickertone.tracking.store import all_runs

ROOT = Path(__file__).parents[1]
COPIED = ["Snakefile", "config.yaml", "envs", "profiles", "rules", "src", "studies"]


@dataclass
class Project:
    folder: Path
    study: str = "sample"
    settings: tuple[str, ...] = ("deterministic=true",)
    cores: int = 8

    @classmethod
    def create(cls, folder):
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["cp", "-rp", *COPIED, folder], cwd=ROOT, check=True)
        return cls(folder)

    @property
    def results(self):
        return self.folder / "results" / self.study

    def command(self, *options, config=(), is_full=True):
        """Only Snakemake's full output names each job that it runs."""
        config = [f"study={self.study}", *self.settings, *config]
        return [
            sys.executable,
            "-P",
            "-m",
            "snakemake",
            f"--cores={self.cores}",
            *options,
            *["--printshellcmds"] * is_full,
            "--config",
            *config,
        ]

    def start(self, command, environment=None):
        """In a process group of its own, as a terminal would start it."""
        inherited = {key: x for key, x in os.environ.items() if key != "MLFLOW_TRACKING_URI"}
        return subprocess.Popen(
            command,
            cwd=self.folder,
            env=inherited | {"PYTHONPATH": str(self.folder / "src")} | (environment or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
            # A shell starts a background command with Ctrl-C ignored, and children inherit that.
            preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
        )

    def run(self, command, environment=None, succeeds=True):
        with self.start(command, environment) as process:
            output = process.stdout.read()
        assert (process.returncode == 0) == succeeds, output
        return output

    def snakemake(self, *options, config=(), is_full=True, **how):
        return self.run(self.command(*options, config=config, is_full=is_full), **how)

    def tickertone(self, *arguments, **how):
        return self.run([Path(sys.executable).with_name("tickertone"), *arguments], **how)

    def client(self, store="mlflow.db"):
        uri = store if "://" in store else f"sqlite:///{self.folder / store}"
        return MlflowClient(uri, uri)

    def runs(self, store="mlflow.db"):
        client = self.client(store)
        experiment = client.get_experiment_by_name(self.study).experiment_id
        return {run.info.run_id: run for run in all_runs(client, experiment)}


def rules_in(output):
    return set(re.findall(r"^ *(?:local)?rule (\w+):", output, re.MULTILINE)) - {"all"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]
