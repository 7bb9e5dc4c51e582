"""Fine-tuning the shipped weights."""

from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tickertone.models.builtin import WEIGHTS, Settings
from tickertone.models.settings import with_settings
from tickertone.models.student.estimator import SmallNetwork


@with_settings
class Builtin(Settings, SmallNetwork):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        return self.tune(WEIGHTS, rows, scores)

    def row_artifacts(self, test_rows: pd.DataFrame) -> dict[str, Any]:
        seen = np.flatnonzero(self.has_seen(test_rows["headline"])).tolist()
        return {"seen": {"test_rows": seen}} if seen else {}
