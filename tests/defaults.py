"""Models with their default settings."""

from tests.paths import ROOT
from tickertone.experiment.fitting import make_model
from tickertone.experiment.records import Run
from tickertone.study.entries import read_entry
from tickertone.study.loading import load_study


def default_run(name, vectors=None, **changes):
    entry = read_entry(load_study(ROOT, {})[0], True, name, changes)
    trial = entry.trial("final", name, entry.resolve({}))
    return Run(**vars(trial) | {"files": {"vectors": str(vectors)} if vectors else {}})


def default_model(name, vectors=None, **changes):
    [model] = make_model(default_run(name, vectors, **changes)).members
    return model
