"""Serve exported models from environments that hold only their requirements.

python -m checks.export builtin semeval@svr
"""

import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import requests
from tenacity import retry, stop_after_delay, wait_fixed

import tickertone
from checks.project import free_port

HEADLINE = "Ostra wins order from struggling Brill Water"
ROWS = [{"headline": HEADLINE, "company": name} for name in ("Ostra", "Brill Water")]


def check(model: str, folder: Path) -> None:
    export = [Path(sys.executable).with_name("tickertone"), "export", "--model", model]
    subprocess.run([*export, "-o", folder / "model"], check=True)
    subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
    pip = [(programs := folder / "env/bin") / "pip", "--quiet"]
    subprocess.run([*pip, "install", "-r", folder / "model/requirements.txt"], check=True)
    held = subprocess.check_output([pip[0], "freeze"], text=True).split()
    served = serve(programs, folder)
    assert np.allclose(served, tickertone.load(model).predict(ROWS), atol=1e-6), served
    print(f"{model}: the same scores from {len(held)} packages: {' '.join(held)}")


def serve(programs: Path, folder: Path) -> list[float]:
    port = free_port()
    options = ["-m", "model", "--env-manager", "local", "--host", "127.0.0.1", "--port", str(port)]
    alone = {"PATH": f"{programs}:/usr/bin:/bin", "MLFLOW_DISABLE_TELEMETRY": "true"}
    command = [programs / "mlflow", "models", "serve", *options]
    server = subprocess.Popen(command, cwd=folder, env=alone, start_new_session=True)
    post = retry(stop=stop_after_delay(40), wait=wait_fixed(0.5))(requests.post)
    try:
        reply = post(f"http://127.0.0.1:{port}/invocations", json={"dataframe_records": ROWS})
        return reply.json()["predictions"]
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with TemporaryDirectory() as scratch:
            check(name, Path(scratch))
