"""Where the workflow's own files are, and how to start it."""

import sys
from pathlib import Path

ERROR_PREFIX = "\nError: "  # in a job's log, what follows is meant for the user
TERMINAL_VARIABLE = "TICKERTONE_TERMINAL"  # set while the logger plugin shows progress and errors
MAX_CORES = 8
CLEAR_LINE = "\r\033[K"


def snakefile() -> str:
    """Return the path of the Snakefile: within the package in a wheel, or at a checkout's root."""
    packaged = Path(__file__).parent / "files/Snakefile"
    return str(packaged if packaged.exists() else Path(__file__).parents[3] / "Snakefile")


def get_workflow_directory() -> Path:
    """Return the directory that holds the Snakefile, config.yaml, envs/ and rules/."""
    return Path(snakefile()).parent


def build_snakemake_command(project_directory: Path = Path()) -> list[str]:
    """Return the command that runs the workflow. Options appended to it override these."""
    # -P keeps the project's directory off sys.path, where a signal.py would shadow the stdlib's.
    command = [sys.executable, "-P", "-m", "snakemake", "--snakefile", snakefile()]
    if not (project_directory / "profiles/default").is_dir():
        command += ["--workflow-profile", str(get_workflow_directory() / "profiles/default")]
    return [*command, f"--cores={MAX_CORES}"]
