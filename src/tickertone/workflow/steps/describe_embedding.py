"""Evaluate an embedding, for its record."""

import json
from datetime import UTC, datetime
from pathlib import Path

from tickertone.digests import short_checksum
from tickertone.embeddings.quality import (
    measure_coverage,
    probe_words,
    project_words,
    score_benchmarks,
)
from tickertone.embeddings.vectors import load_vectors
from tickertone.errors import Diverged, InputError
from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.provenance import git_commit
from tickertone.experiment.records import EmbeddingRun

MIN_COVERAGE = 0.2


def describe_embedding(
    vectors: Path, losses: Path, train: Path, benchmarks: Path, name: str, settings: dict, code: str
) -> EmbeddingRun:
    training = json.loads(losses.read_text())
    trained = datetime.fromtimestamp(vectors.stat().st_mtime, UTC)
    embedding = EmbeddingRun(
        name=name,
        settings=settings,
        digests={"code": code, "vectors": short_checksum(vectors), "train": short_checksum(train)},
        commit=git_commit(),
        fitted_at=trained.isoformat(timespec="milliseconds"),
        seconds=training["seconds"],
    )
    try:
        _evaluate(embedding, vectors, training["losses"], train, benchmarks)
    except Diverged as error:
        embedding.failure = str(error)
    return embedding


def _evaluate(
    embedding: EmbeddingRun, vectors: Path, losses: list[float], train: Path, benchmarks: Path
) -> None:
    keyed = load_vectors(vectors)
    covered = measure_coverage(keyed, load_prepared(train)["headline"])
    if covered < MIN_COVERAGE:
        raise InputError(
            f"The embedding {embedding.name} has vectors for only {covered:.0%} of the training "
            "headlines' tokens. Use text or vectors in their language, or lower min_count."
        )
    is_svd = embedding.settings["method"] == "svd"
    neighbours = probe_words(keyed, [word.lower() for word in embedding.settings["probe_words"]])
    embedding.settings["dimensions"] = keyed.vectors.shape[1]
    embedding.scores = {"words": len(keyed.words), "coverage": covered}
    embedding.scores |= score_benchmarks(keyed, json.loads(benchmarks.read_text()))
    embedding.curves = {"kept_share": [1 - lost for lost in losses]} if is_svd else {"loss": losses}
    embedding.artifacts = {
        "neighbours": neighbours,
        "map": {"words": project_words(keyed, neighbours)},
    }
