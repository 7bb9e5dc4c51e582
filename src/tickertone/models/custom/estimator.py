"""A user's estimator behind the interface of every model."""

import importlib
import inspect
import json
import pydoc
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from zipfile import ZIP_DEFLATED

import numpy as np
import pandas as pd
import skops.io
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.exceptions import ConvergenceWarning

from tickertone.data.classes import NAMES, classes_of, names_of
from tickertone.errors import Diverged, InputError
from tickertone.models.base import Model
from tickertone.models.custom import Settings
from tickertone.models.custom.importers import Importer, ProjectImporter, SavedImporter
from tickertone.models.custom.source import Source, find_source
from tickertone.models.settings import with_settings
from tickertone.settings import unknown

COLUMNS = ["headline", "company"]
FILE, TYPES = "estimator.skops", "types.json"
ROUND_TRIP_ROWS = 200
NAME_THEM = "Give each of its functions and classes a name, at the top of its module."

_checked_importers: set[Importer] = set()  # a job's first fit is saved and loaded back


@with_settings
class Custom(Settings, Model):
    def fit(self, rows: pd.DataFrame, scores: ArrayLike) -> Self:
        self.importer_: Importer = _get_importer(find_source(self.estimator), self.estimator)
        self.saved_: tuple[bytes, list[str]] | None = None
        with self._users_code("to train"), warnings.catch_warnings(record=True) as said:
            warnings.simplefilter("always", ConvergenceWarning)
            self.estimator_ = self._build()
            self.estimator_.fit(rows[COLUMNS].reset_index(drop=True), self._targets(scores))
        self.converged_ = not any(each.category is ConvergenceWarning for each in said)
        if self.importer_ not in _checked_importers:
            self._check_round_trip(rows[:ROUND_TRIP_ROWS])
        return self

    def predict_unclipped(self, rows: pd.DataFrame) -> np.ndarray:
        if rows.empty:
            return np.empty(0)
        with self._users_code("to give one number for each row"):
            predicted = self._scores(rows[COLUMNS].reset_index(drop=True))
            return np.asarray(predicted, float).reshape(len(rows))

    def converged(self) -> bool:
        return self.converged_

    def packages(self) -> set[str]:
        """Those of its parts, and those that its own modules import."""
        with self._users_code("to be saved"):
            names = list(self._saved()[1])
        for module in self.importer_.modules.values():
            names += [x.__name__ for x in map(inspect.getmodule, vars(module).values()) if x]
        top_level = {name.partition(".")[0] for name in names}
        return {"scipy", "sklearn", "skops", *top_level - self.importer_.list_top_level_names()}

    def write(self, folder: Path) -> None:
        assert isinstance(self.importer_, ProjectImporter)
        with self._users_code("to be saved"):
            content, types = self._saved()
        self.importer_.save_files(folder)
        (folder / FILE).write_bytes(content)
        (folder / TYPES).write_text(json.dumps(types))

    def read(self, folder: Path) -> Self:
        folder = folder.resolve()
        self.importer_, self.saved_ = SavedImporter(folder), None
        with self._users_code("to load"):
            # All that it was saved with are trusted, as the folder also carries the user's code.
            trusted = json.loads((folder / TYPES).read_text())
            self.estimator_ = skops.io.load(folder / FILE, trusted=trusted)
        return self

    def _check_round_trip(self, rows: pd.DataFrame) -> None:
        """Raise Diverged, which fails only this model, unless a saved copy predicts the same."""
        expected, loaded = self.predict_unclipped(rows), replace(self)
        with TemporaryDirectory() as directory:
            try:
                self.write(Path(directory))
                actual = loaded.read(Path(directory)).predict_unclipped(rows)
            except InputError as error:
                cause = str(error).strip().splitlines()[-1]
                raise Diverged(f"skops cannot save it and load it back. {cause}") from None
        if not np.allclose(actual, expected, atol=1e-6, equal_nan=True):
            raise Diverged(
                "Saved with skops and loaded back, it predicts other scores (by up to "
                f"{np.abs(actual - expected).max():.3g}). Keep what it learns in lists, dicts and "
                "arrays, and make its predict deterministic."
            )
        _checked_importers.add(self.importer_)

    def _targets(self, scores: ArrayLike) -> np.ndarray:
        """A classifier gets the classes' names, as scikit-learn takes 0.5 for no class."""
        if not _is_classifier(self.estimator_):
            return np.array(scores)
        if not classes_of(scores):
            raise ValueError("it is a classifier, and the labels are graded scores.")
        return np.array(names_of(scores))

    def _scores(self, rows: pd.DataFrame) -> ArrayLike:
        if not _is_classifier(self.estimator_):
            return self.estimator_.predict(rows)
        values = pd.Series(list(NAMES), list(NAMES.values()))
        if hasattr(self.estimator_, "predict_proba"):
            return self.estimator_.predict_proba(rows) @ values[self.estimator_.classes_].to_numpy()
        return values[self.estimator_.predict(rows)]

    def _saved(self) -> tuple[bytes, list[str]]:
        """Its file, and the types in it that skops does not know."""
        if self.saved_ is None:
            content = skops.io.dumps(self.estimator_, compression=ZIP_DEFLATED)
            types, own = (
                skops.io.get_untrusted_types(data=content),
                self.importer_.list_top_level_names(),
            )
            for name in types:
                if name.partition(".")[0] in own and not pydoc.locate(name):
                    raise ValueError(f"{name} cannot be imported. {NAME_THEM}")
            self.saved_ = content, types
        return self.saved_

    def _build(self) -> Any:
        """A parameter that its class or function does not take, such as `ridge__alpha`, is set."""
        module, name = self.estimator.split(":")
        make = getattr(importlib.import_module(module), name)
        # YAML has no tuples, which scikit-learn wants for a range or for sizes.
        params = {key: tuple(x) if _are_numbers(x) else x for key, x in self.params.items()}
        takes = {} if isinstance(make, BaseEstimator) else inspect.signature(make).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in takes.values())
        keys = [key for key in params if key in takes or (takes_any and "__" not in key)]
        given = {key: params.pop(key) for key in keys}
        estimator = clone(make) if isinstance(make, BaseEstimator) else make(**given)
        known = estimator.get_params() if isinstance(estimator, BaseEstimator) else {}
        for key in params.keys() - known.keys():
            raise ValueError(unknown("parameter", key, [*takes, *known]))
        unset = [key for key in known if key.endswith("random_state") and known[key] is None]
        seeds = dict.fromkeys(unset, self.seed)
        return estimator.set_params(**seeds | params) if seeds or params else estimator

    @contextmanager
    def _users_code(self, aim: str) -> Iterator[None]:
        try:
            with self.importer_.activate_modules():
                yield
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if self.importer_.is_user_file(Path(frame.filename))]
            file = self.estimator.partition(":")[0].replace(".", "/")
            raise InputError(
                f"The model {self.estimator}, in {file}.py, failed {aim}:\n"
                + "".join([*traceback.format_list(own), *traceback.format_exception_only(error)])
            ) from None


@cache
def _get_importer(source: Source, estimator: str) -> ProjectImporter:
    """One for all of a job's fits, so that the module runs once."""
    return ProjectImporter(source, estimator)


def _is_classifier(estimator: Any) -> bool:
    return isinstance(estimator, BaseEstimator) and is_classifier(estimator)


def _are_numbers(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, int | float) for each in value)
