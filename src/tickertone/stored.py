"""Reading the JSON files that carry a format version: records, models and catalogues."""

import json
from pathlib import Path

from tickertone.errors import InputError


def read_versioned(file: Path, newest: int, shown_as: Path) -> dict:
    """Its content without the version. A format past `newest` is refused."""
    content = json.loads(file.read_text())
    if content.pop("format") > newest:
        raise InputError(f"{shown_as} was written by a newer tickertone. Upgrade to read it.")
    return content
