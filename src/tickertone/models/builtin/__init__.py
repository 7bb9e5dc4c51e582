"""The student that ships with the package: as it is, or fine-tuned on the study's rows."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import ClassVar

from tickertone.digests import short_checksum
from tickertone.models.settings import with_settings
from tickertone.models.student import FILE, Tuning
from tickertone.settings import Positive, Whole

SHIPPED = Path(__file__).parent / "shipped/builtin"  # laid out as a study's saved model is
WEIGHTS = SHIPPED / "seed0"

_checksum = cache(short_checksum)


@with_settings
class Settings(Tuning):
    about = "the small network that ships with tickertone"
    usual: ClassVar = {"seeds": 1}

    epochs: Whole = 0  # of fine-tuning
    learning_rate: Positive = 0.001

    def description(self) -> str:
        return self.about + (", fine-tuned on these rows" if self.epochs else ", as it is")

    def hash_external_code(self) -> str:
        """By content, and not as a file of the study, whose path would change with a move."""
        return _checksum(WEIGHTS / FILE)

    def has_seen(self, headlines: Iterable[str]) -> list[bool]:
        import numpy as np  # a plan that lacks this model need not wait for these

        from tickertone.models.student.seen import digests_of

        with np.load(WEIGHTS / FILE) as saved:
            return np.isin(digests_of(headlines), saved["seen"]).tolist()
