"""The mean of several fits of one model, which differ in seed."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.models.base import Model
from tickertone.models.settings import with_settings


@with_settings
class Average(Model):
    members: list[Model]

    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        for member in self.members:
            member.fit(rows, scores).check_losses()
        return self

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        return np.mean([member.predict(rows) for member in self.members], axis=0)

    def converged(self) -> bool:
        return all(member.converged() for member in self.members)

    def curves(self) -> dict[str, list[float]]:
        return self.members[0].curves()

    def artifacts(self) -> dict[str, Any]:
        return self.members[0].artifacts()

    def known_words(self) -> Iterable[str]:
        return self.members[0].known_words()

    def packages(self) -> set[str]:
        return self.members[0].packages()

    def write(self, folder: Path) -> None:
        for member in self.members:
            (folder / f"seed{member.seed}").mkdir(parents=True, exist_ok=True)
            member.write(folder / f"seed{member.seed}")

    def read(self, folder: Path) -> Self:
        for member in self.members:
            member.read(folder / f"seed{member.seed}")
        return self
