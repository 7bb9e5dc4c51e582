"""Train a model on outside rows once. Every fold and seed then starts from its weights."""

from contextlib import suppress
from pathlib import Path

from tickertone.digests import short_checksum
from tickertone.errors import Diverged
from tickertone.experiment.fitting import make_model, split_labels
from tickertone.experiment.prepared import load_prepared
from tickertone.models.device import require_gpu
from tickertone.study.trial import Trial


def pretrain_model(trial: Trial, rows: Path, weights: Path, gpu: int = 0) -> str:
    """Write the directory `weights`, and return its checksum."""
    if gpu:
        require_gpu()
    [model] = make_model(trial).members
    weights.mkdir()
    with suppress(Diverged):  # each run that starts from here meets the cause, and records it
        model.fit(*split_labels(load_prepared(rows))).write(weights)
    return short_checksum(weights)
