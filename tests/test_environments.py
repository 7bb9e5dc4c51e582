"""Machines that are set up for other work."""

import json
import os
import shutil
import subprocess
import sys

from tickertone.code import PACKAGE

SCRIPT = """
import os
import tickertone.models.attention, tickertone.embeddings.glove
from tickertone.models.neural import backend, recurrence
print(backend.keras.config.backend(), backend.keras.config.floatx(), os.environ["KERAS_BACKEND"])
print(recurrence.__file__)
"""


def test_another_keras_backend_and_nowhere_to_cache(tmp_path):
    """One process for both, as TensorFlow is slow to import. Files block the cache folders,
    because permissions would not stop root."""
    copy = tmp_path / "tickertone"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    for package in copy.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    (home := tmp_path / "home").touch()
    (tmp_path / "keras.json").write_text(json.dumps({"backend": "jax", "floatx": "float64"}))
    environment = os.environ | {"HOME": home, "XDG_CACHE_HOME": home, "NUMBA_CACHE_DIR": ""}
    environment |= {"KERAS_BACKEND": "torch", "KERAS_HOME": tmp_path, "PYTHONPATH": tmp_path}
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert done.stdout.startswith(f"tensorflow float32 torch\n{copy}"), done.stderr
