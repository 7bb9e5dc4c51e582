"""Locked environments for the libraries that have no build for the latest Python.

uv creates them in the user's cache directory, so all projects share them.
"""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tickertone.digests import short_checksum
from tickertone.errors import InputError

PYTHON_VERSIONS = {"gensim": "3.13", "tensorflow": "3.14"}  # by the library's module


def get_lock_file(library: str) -> Path:
    return Path(os.environ["TICKERTONE_LOCKS"], f"{library}.lock")


def find_interpreter(library: str, interpreter_file: Path) -> Path:
    """Return a Python that has `library`: this one, or the one named in `interpreter_file`.

    An environment that was deleted after that file was written is created again.
    """
    if find_spec(library):
        return Path(sys.executable)
    recorded = Path(interpreter_file.read_text(encoding="utf-8"))
    if recorded.is_file() and any(recorded.parents[1].glob(f"lib/python*/site-packages/{library}")):
        return recorded
    return create_environment(library, get_lock_file(library))


def create_environment(library: str, lock_file: Path) -> Path:
    """Install `lock_file` in a cached environment unless it exists, and return its interpreter."""
    from filelock import FileLock  # only this rarely run job needs them
    from platformdirs import user_cache_path

    directory = user_cache_path("tickertone") / f"{library}-{short_checksum(lock_file)}"
    version, interpreter = PYTHON_VERSIONS[library], directory / "bin/python"
    try:
        with FileLock(f"{directory}.lock"):
            if not interpreter.is_file():
                _install_packages(version, lock_file, directory)
    except (OSError, subprocess.CalledProcessError) as error:
        cause = getattr(error, "stderr", None) or str(error)
        raise InputError(
            f"Could not create the environment for {library}, which needs Python {version}:\n"
            f"{cause.strip().replace('\n\n', '\n')}\n"
            f"Install Python {version}, as with `uv python install {version}` or your system's "
            "package manager, check that this machine reaches your package index, and run again. "
            "Or install conda, and add --sdm conda."
        ) from None
    return interpreter


def _install_packages(version: str, lock_file: Path, directory: Path) -> None:
    from uv import find_uv_bin

    def run_uv(*arguments: str | Path) -> None:
        command = [find_uv_bin(), *arguments]
        subprocess.run(command, cwd=directory.parent, check=True, capture_output=True, text=True)

    partial = directory.with_name(f"{directory.name}.partial")
    for leftover in (partial, directory):
        shutil.rmtree(leftover, ignore_errors=True)
    run_uv("venv", "--no-project", "--relocatable", "--python", resolve_python(version), partial)
    run_uv("pip", "sync", "--compile-bytecode", "--python", partial, lock_file.resolve())
    partial.rename(directory)


def resolve_python(version: str) -> str:
    """Return uv's --python. uv stops at the shim of a pyenv version that is not selected."""
    if not shutil.which("pyenv"):
        return version
    found = subprocess.run(["pyenv", "prefix", version], capture_output=True, text=True)
    return version if found.returncode else found.stdout.strip()
