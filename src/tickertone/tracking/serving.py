"""The module through which MLflow loads a registered model, so that nothing is pickled."""

import re
from typing import Any

import numpy as np
import pandas as pd
from mlflow import MlflowException

from tickertone.errors import InputError
from tickertone.prediction.locating import locate
from tickertone.prediction.predictor import load_folder

NA_TICKER = re.compile(r"\bNA\b")
COMPANY_COLUMN = re.compile("ticker|symbol|cashtag|company|stock", re.IGNORECASE)


def _load_pyfunc(data_path: str) -> PyfuncModel:
    return PyfuncModel(data_path)


class PyfuncModel:
    """MLflow hands over what the caller gave, with every column."""

    def __init__(self, data_path: str) -> None:
        self.predictor = load_folder(locate(data_path))

    def predict(self, data: Any) -> np.ndarray:
        try:
            return self.predictor.predict(_restore_na_ticker(_without_arrays(data)))
        except InputError as error:  # MLflow's server hides the message of any other kind
            raise MlflowException.invalid_parameter_value(str(error)) from None


def _restore_na_ticker(rows: Any) -> Any:
    """MLflow's server reads a CSV with pandas' defaults, by which the ticker `NA` is missing.

    A ticker matters only where the text has it, so a gap in such a row is taken for that ticker.
    """
    if not isinstance(rows, pd.DataFrame) or not rows.isna().any(axis=None):
        return rows
    has_ticker = rows.map(lambda cell: isinstance(cell, str) and bool(NA_TICKER.search(cell)))
    rows = rows.copy()
    for name in rows.columns[rows.columns.astype(str).str.contains(COMPANY_COLUMN)]:
        is_lost = rows[name].map(lambda cell: isinstance(cell, float) and np.isnan(cell))
        rows[name] = rows[name].astype(object).mask(is_lost & has_ticker.any(axis=1), "NA")
    return rows


def _without_arrays(value: Any) -> Any:
    """MLflow's server wraps the values of `inputs` and `instances` in arrays, even single ones."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, dict):
        return {name: _without_arrays(each) for name, each in value.items()}
    return [_without_arrays(each) for each in value] if isinstance(value, list) else value
