"""Where runs are logged. Known without importing MLflow, which takes seconds."""

import os
import re
from pathlib import Path

from tickertone.credentials import without_credentials
from tickertone.errors import InputError

DEFAULT_STORE = Path("mlflow.db")
LOGIN = re.compile(r"[\w.~!$&'()*+,;=:%-]+", re.ASCII)  # what RFC 3986 allows there


def tracking_uri() -> str:
    uri = os.environ.get("MLFLOW_TRACKING_URI") or f"sqlite:///{DEFAULT_STORE}"
    login = uri.split("://", 1)[-1].rpartition("@")[0]
    if login and not uri.startswith("sqlite:") and not ("://" in uri and LOGIN.fullmatch(login)):
        # Libraries would cut it in the wrong place, and quote the password in their messages.
        raise InputError(
            "MLFLOW_TRACKING_URI should be like https://user:password@host. In the user and the "
            "password, write other signs than -._~!$&*+,;= with their percent codes: "
            "@ as %40, / as %2F, # as %23."
        )
    return uri


def shown_uri() -> str:
    return str(sqlite_file() or without_credentials(tracking_uri()))


def sqlite_file() -> Path | None:
    uri = tracking_uri()
    return (
        Path(uri.removeprefix("sqlite:///").split("?")[0]) if uri.startswith("sqlite:///") else None
    )


def is_server() -> bool:
    return tracking_uri().startswith(("http://", "https://"))
