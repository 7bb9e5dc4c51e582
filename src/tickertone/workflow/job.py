"""A planned job: the paths, parameters and resources that its rule reads."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tickertone.models.settings import Needs

DATA_CHECK_PRIORITY = 10**6


@dataclass
class Job:
    rule: str
    inputs: dict[str, Path | list[Path]] = field(default_factory=dict)
    params: dict[str, Any] = field(default_factory=dict)  # built-in types only
    needs: Needs = field(default_factory=Needs)
    threads: int = 1
    seconds: float = 1.5  # an estimate on one core, for priorities and the progress bar
    digest: str = ""  # of the inputs' content, the parameters, the code and the libraries
    directory: Path = Path()  # of its outputs; its name ends in the digest

    @property
    def input_paths(self) -> list[Path]:
        groups = (x if isinstance(x, list) else [x] for x in self.inputs.values())
        return [path for group in groups for path in group]

    @property
    def priority(self) -> int:
        """Checks of the data come first, and then the longest jobs, so that no core ends idle."""
        is_check = self.needs.group in ("rows", "descriptions")
        return round(self.seconds) + (DATA_CHECK_PRIORITY if is_check else 0)
