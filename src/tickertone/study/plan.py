"""The trials that a study asks for."""

import math
import re
from dataclasses import replace
from itertools import product
from typing import Any

from tickertone.errors import InputError
from tickertone.models.settings import offered_models, settings_class
from tickertone.settings import unknown
from tickertone.study.entries import ENSEMBLE, Entry, read_entries
from tickertone.study.settings import Ablation, Study
from tickertone.study.trial import CONSTANTS, FINAL, Trial, describe, sweep_of, values_of

MOST_CELLS = 100_000
MOST_PARTS = 64  # of one sweep
FEW_CELLS = 6  # of a quick model: they take less time than starting a job for each
# The leaderboard, the workflow's rules and a study's folders use these.
RESERVED = """all ceiling champion column corpus create_environment data dates describe_embedding
embeddings glove label_corpus logs mean models predict_test predict_test_pretrained predictions
prepare pretrain_model pretrained_vectors publish published_file published_model random_vectors
records report sample_corpus svd tables tokens track word2vec word_benchmarks zeros""".split()
MLFLOW_RESERVED_ALIAS = re.compile(r"v\d+|latest", re.IGNORECASE)


class Plan:
    """Each mapping is from the name of a record to what it will hold."""

    def __init__(self, study: Study, has_company: bool = True) -> None:
        self.study, self.has_company = study, has_company
        self.listed = read_entries(study, has_company)
        self.entries = {name: entry for name, entry in self.listed.items() if self._runs(entry)}
        if not self.entries:
            raise InputError("models: every model is null, so there is nothing to run")
        self.grids: dict[str, dict[str, str]] = {}  # each one's axes, with their values as set
        self.sweeps = {name: self._sweep(x) for name, x in self.entries.items() if x.grid}
        self.finals: dict[str, Trial] = {}
        self.selected: dict[str, Trial] = {}  # each gets its settings from its sweep's best cell
        for entry in self.entries.values():
            self._add_finals(entry)
        self._check_teachers()
        self._add_ensemble()
        self._add_baselines()
        self.ablations = {
            f"ablation_{name}": trials
            for name, ablation in study.ablations.items()
            if (trials := self._ablation(name, ablation))
        }
        trials = [*self.finals.values(), *self.selected.values()]
        trials += [trial for each in self.ablations.values() for trial in each]
        self.fold_schemes = {trial.folds["scheme"] for trial in trials}
        if "company" in self.fold_schemes and not has_company:
            raise InputError("folds.scheme: company needs a company column in the training file")

    def _runs(self, entry: Entry) -> bool:
        """Every study lists the built-in models, so one that needs an extra waits to be asked."""
        if entry.name in RESERVED or entry.name.startswith(("ablation_", "embedding_")):
            raise InputError(f"models.{entry.name}: that name is taken. Choose another.")
        if MLFLOW_RESERVED_ALIAS.fullmatch(entry.name):
            raise InputError(
                f"models.{entry.name}: MLflow refuses that name as an alias. Choose another."
            )
        is_asked = self.study.pretrained or not entry.kind.needs.extra or entry.name != entry.model
        return is_asked and (self.has_company or not entry.kind.needs.company)

    def _add(self, to: dict[str, Trial], name: str, trial: Trial) -> None:
        trial.baseline = trial.typed().own_column() is not None  # it cannot score new rows
        if name in self.finals | self.selected:
            raise InputError(f"models: two models would be saved as {name}. Rename one.")
        to[name] = trial

    def _add_finals(self, entry: Entry) -> None:
        name, as_set = entry.name, entry.resolve({})
        if entry.grid:
            self._add(self.selected, name, entry.trial(FINAL, f"{name} (best cell)", as_set))
            if entry.kind.as_set and entry.grid_place == entry.kind.grid_key:
                name = f"{name}_{entry.kind.as_set}"
                self._add(self.finals, name, replace(entry.trial(FINAL, name, as_set), label=name))
        elif entry.kind.on_each_embedding:
            for embedding in entry.embeddings():
                self._add(self.finals, f"{name}_{embedding}", _on(entry, embedding))
        else:
            self._add(self.finals, name, entry.trial(FINAL, name, as_set))

    def _check_teachers(self) -> None:
        finals = self.finals | self.selected
        students = [name for name, x in finals.items() if settings_class(x.model).has_teacher]
        choices = [name for name, x in finals.items() if name not in students and not x.baseline]
        for trial in map(finals.__getitem__, students):
            if (teacher := trial.settings["teacher"]) not in choices:
                raise InputError(
                    f"models.{trial.label}.teacher: {unknown('model', teacher, choices)}. "
                    "The transformer runs only with pretrained=true."
                )

    def _add_ensemble(self) -> None:
        finals, scheme = self.finals | self.selected, self.study.folds.scheme
        ranked = {name: x for name, x in finals.items() if not settings_class(x.model).unranked}
        members = sorted(
            name for name, x in ranked.items() if x.folds["scheme"] == scheme and not x.baseline
        )
        if not isinstance(wanted := self.study.models.get(ENSEMBLE) or False, bool):
            raise InputError("models.ensemble: should be true or false")
        if wanted and len(members) > 1:
            self.finals[ENSEMBLE] = self._plain(ENSEMBLE, "ensemble", members=members)

    def _add_baselines(self) -> None:
        trials = {value: self._plain(value, "constant", value=value) for value in CONSTANTS}
        random = [name for name, each in self.study.embeddings.items() if each.method == "random"]
        for entry, embedding in product(self.entries.values(), random):
            if entry.kind.compares_embeddings:
                trials[f"{entry.name}_{embedding}"] = _on(entry, embedding)
        self.finals |= {name: replace(trial, baseline=True) for name, trial in trials.items()}

    def _plain(self, name: str, model: str, **values: Any) -> Trial:
        entry = Entry(self.study, self.has_company, name, model, values | {"seeds": 1}, {}, "")
        return entry.trial(FINAL, name, entry.resolve({}))

    def _sweep(self, entry: Entry) -> dict[str, list[Trial]]:
        """A part, and so a job, for each value of the first two axes. The last varies fastest."""
        grid, group = dict(entry.grid), sweep_of(entry.name)
        as_set = entry.resolve({})  # first, so that a fault in the entry is not laid to its grid
        if entry.kind.on_each_embedding:
            embeddings = entry.embeddings(grid.get("embedding"), entry.grid_place)
            grid = ({"embedding": []} if len(embeddings) > 1 else {}) | grid
            grid |= {"embedding": embeddings} if "embedding" in grid else {}
        self.grids[entry.name] = values_of(entry.model, as_set, grid)
        sizes = list(map(len, grid.values()))
        if (count := math.prod(sizes)) > MOST_CELLS:
            raise InputError(
                f"{entry.grid_place}: has {count:,} cells, and the limit is {MOST_CELLS:,}"
            )
        most = 1 if entry.kind.needs.group and count <= FEW_CELLS else MOST_PARTS
        leading = next(n for n in (2, 1, 0) if math.prod(sizes[:n]) <= most)
        parts: dict[str, dict[str, Trial]] = {}
        for values in product(*grid.values()):
            settings = entry.resolve(dict(zip(grid, values, strict=True)), entry.grid_place)
            shown = values_of(entry.model, settings, grid)
            part = parts.setdefault(describe(dict(list(shown.items())[:leading])), {})
            part[describe(shown)] = entry.trial(group, describe(shown), settings)
        return {f"{group}_{n}": list(part.values()) for n, part in enumerate(parts.values(), 1)}

    def _ablation(self, name: str, ablation: Ablation) -> list[Trial]:
        place = f"ablations.{name}"
        if not (entry := self.entries.get(ablation.model)):
            if ablation.model in self.study.models.keys() - {ENSEMBLE} | set(offered_models()):
                return []
            raise InputError(f"{place}: {unknown('model', ablation.model, self.listed)}")
        reference = entry.resolve(ablation.base, place)
        changes = [
            {key: value}
            for key, values in ablation.vary.items()
            for value in (
                entry.embeddings(values, place)
                if key == "embedding" and entry.embeddings()
                else values
            )
        ] + ablation.combine
        variants = {}
        for change in changes:
            if (settings := entry.resolve(ablation.base | change, place)) != reference:
                variants[describe(values_of(entry.model, settings, change))] = settings
        if not variants and "embedding" not in ablation.vary:  # as with no data to pretrain on
            return []
        kept = describe(
            values_of(entry.model, reference, (key for each in changes for key in each))
        )
        first = entry.trial(group := f"ablation_{name}", f"{kept} (reference)", reference)
        return [replace(first, reference=True), *(entry.trial(group, *x) for x in variants.items())]


def _on(entry: Entry, embedding: str) -> Trial:
    settings = entry.resolve({"embedding": embedding})
    return entry.trial(FINAL, f"{entry.name} on {embedding}", settings)
