"""`tickertone ui`: MLflow's UI."""

import signal

from tickertone.tracking.ui import open_ui


def run(study: str | None, port: int, browser: bool) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the server stops too
    open_ui(study, port, browser)
