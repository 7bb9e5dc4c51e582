"""The module that format 1's registered models name for MLflow to load them with."""

from tickertone.prediction.locating import locate
from tickertone.prediction.predictor import Predictor, load_folder


def _load_pyfunc(data_path: str) -> Predictor:
    return load_folder(locate(data_path))
