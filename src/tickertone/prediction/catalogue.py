"""catalogue.json: what the model folders beside it are, and which is the champion."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from tickertone.stored import read_versioned

FORMAT_VERSION = 1
FILE = "catalogue.json"
CHAMPION = "champion"


@dataclass(frozen=True)
class Catalogue:
    study: str
    sample: bool
    licence: str  # of the training data
    uses_company: bool
    folders: dict[str, str]  # by model name, and for CHAMPION

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps({"format": FORMAT_VERSION, **asdict(self)}, indent=2))


def read_catalogue(folder: Path) -> Catalogue:
    return Catalogue(**read_versioned(folder / FILE, FORMAT_VERSION, folder))
