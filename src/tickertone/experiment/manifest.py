"""study.json: the files that made a finished study's report. MLflow is filled from it alone."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from tickertone.stored import read_versioned

FORMAT_VERSION = 1
FILE = "study.json"
CHANGES = "changes.txt"  # beside it: what differs from the study that was published before


@dataclass(frozen=True)
class Manifest:
    about: dict
    # Each kind of file, by its path within the study's folder, with its checksum.
    records: dict[str, str]
    embeddings: dict[str, str]
    rows: dict[str, str]
    failures: list[str]  # sentences for the closing message, on all that the scores leave out

    def save(self, file: Path) -> None:
        file.write_text(json.dumps({"format": FORMAT_VERSION, **asdict(self)}, indent=2))


def read_manifest(file: Path) -> Manifest:
    return Manifest(**read_versioned(file, FORMAT_VERSION, file))
