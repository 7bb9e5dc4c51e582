"""What a job has fitted so far, a line a fit, so that a stopped job goes on where it was."""

import json
from collections.abc import Callable
from pathlib import Path


class Checkpoints:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.file, self.earlier = folder / "fits.jsonl", {}
        with self.file.open("a+b") as lines:
            lines.seek(whole := 0)
            for line in lines:
                if not line.endswith(b"\n") or b"\0" in line:  # cut short by a kill or a power cut
                    break
                self.earlier.update(json.loads(line))
                whole += len(line)
            lines.truncate(whole)

    def remember(self, key: str, fit: Callable[[], dict]) -> dict:
        if key in self.earlier:
            return self.earlier.pop(key)
        outcome = fit()
        with self.file.open("a") as lines:
            lines.write(json.dumps({key: outcome}) + "\n")
        return outcome
