"""An entry under `models`: which model it is, its settings, and how trials are made of it."""

from dataclasses import dataclass
from typing import Any

from tickertone.errors import InputError
from tickertone.models.settings import ModelSettings, offered_models, settings_class
from tickertone.settings import Count, FoldScheme, Section, unknown, validate
from tickertone.study.settings import Grid, Study
from tickertone.study.trial import FINAL, Trial

CUSTOM, ENSEMBLE = "custom", "ensemble"


class Common(Section):
    """Any model may depart from the study's own settings in these."""

    seeds: Count | None = None
    fold_scheme: FoldScheme | None = None
    paired_folds: bool = False


class Listed(Section):
    estimator: str
    params: dict[str, Any] | None = None
    grid: Grid | None = None


@dataclass
class Entry:
    study: Study
    has_company: bool
    name: str
    model: str
    values: dict[str, Any]
    grid: dict[str, list]
    grid_place: str

    @property
    def kind(self) -> type[ModelSettings]:
        return settings_class(self.model)

    def resolve(self, changes: dict[str, Any], place: str = "") -> dict[str, Any]:
        """All its settings and the common ones, checked, after these changes."""
        place, values = place or f"models.{self.name}", dict(self.values)
        for key, value in changes.items():
            values |= dict.fromkeys(self.kind.joint.get(key, [key]), value)
        shared = {key: values.pop(key) for key in Common.model_fields if key in values}
        common = dict(validate(Common, shared, place))
        common["fold_scheme"] = common["fold_scheme"] or self.study.folds.scheme
        needs_vectors = values.get("embedding", "") is not None or self.kind.on_each_embedding
        if hasattr(self.kind, "embedding") and needs_vectors:
            values["embedding"] = self.embeddings(values.get("embedding"), place)[0]
        if hasattr(self.kind, "pretraining_epochs") and not self.study.data.pretraining:
            values["pretraining_epochs"] = 0
        settings = self.kind.checked(values, place).flat()
        return settings | ({} if self.has_company else self.kind.without_company) | common

    def trial(self, group: str, name: str, resolved: dict[str, Any]) -> Trial:
        study = self.study
        folds = {"count": study.folds.count, "scheme": resolved["fold_scheme"], "seed": study.seed}
        folds |= {"used": study.folds.used} if study.folds.used else {}
        return Trial(
            group=group,
            name=name,
            model=self.model,
            label=self.name,
            settings={key: x for key, x in resolved.items() if key not in Common.model_fields},
            folds=folds | {"paired": resolved["paired_folds"]},
            seed=study.seed,
            refits=(resolved["seeds"] or study.seeds) if group == FINAL else 0,
        )

    def embeddings(self, choice: Any = None, place: str = "") -> list[str]:
        """`all` leaves out random vectors, which are only a baseline."""
        choice = choice or self.values.get("embedding") or getattr(self.kind, "embedding", [])
        names, known = choice if isinstance(choice, list) else [choice], self.study.embeddings
        if names == ["all"]:
            names = [name for name in known if known[name].method != "random"] or names
        for name in names:
            if not isinstance(name, str) or name not in known:
                place = place or f"models.{self.name}"
                raise InputError(f"{place}.embedding: {unknown('embedding', name, known)}")
        return names


def read_entries(study: Study, has_company: bool) -> dict[str, Entry]:
    return {
        name: read_entry(study, has_company, name, written if isinstance(written, dict) else {})
        for name, written in study.models.items()
        if name != ENSEMBLE and written not in (None, False)
    }


def read_entry(study: Study, has_company: bool, name: str, written: dict[str, Any]) -> Entry:
    """A built-in model's settings may stand in the entry itself, and a user's are its `params`."""
    place = f"models.{name}"
    model = str(written.get("estimator", name))
    if ":" not in model and model not in offered_models():
        raise InputError(
            f"{place}: {unknown('model', model, offered_models())}. For a model of your own, "
            "give `estimator: module:name`."
        )
    free = Common.model_fields if ":" in model else written.keys() - Listed.model_fields.keys()
    values = {key: x for key, x in written.items() if key in free}
    rest = {key: x for key, x in written.items() if key not in free}
    listed = validate(Listed, rest | {"estimator": model}, place)
    if ":" in model:
        model, values["estimator"] = CUSTOM, listed.estimator
    kind, grid, grid_place = settings_class(model), listed.grid, f"{place}.grid"
    if "grid" not in written and name == model and kind.grid_key:
        grid, grid_place = getattr(study, kind.grid_key), kind.grid_key
    axes = {key: x for key, x in (grid or {}).items() if x}
    for key in axes.keys() & Common.model_fields.keys():
        raise InputError(
            f"{grid_place}: its cells are compared on the same folds, so {key} cannot vary"
        )
    values = kind.usual | values | (listed.params or {})
    return Entry(study, has_company, name, model, values, axes, grid_place)
