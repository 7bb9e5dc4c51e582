"""What makes a result the same, and what a record says of how it was made."""

import hashlib
import json
import shutil
import subprocess

import pytest

from checks.project import rules_in
from tests.paths import ROOT
from tickertone.errors import InputError
from tickertone.experiment.manifest import read_manifest
from tickertone.experiment.records import load_runs
from tickertone.models.saving import load_models
from tickertone.prediction.catalogue import read_catalogue


def test_one_core_gives_the_same_bits_as_eight(finished, project):
    def read_results(project):
        cache = project.folder / "results/_kept"
        vectors = {x.parent.name: x.read_bytes() for x in cache.glob("embeddings/*/vectors.bin")}
        runs = load_runs(
            sorted([*cache.glob("fits/svr*/record.json"), *cache.glob("fits/elstm*/record.json")])
        )
        return vectors, [(run.name, run.fold_scores, run.digests) for run in runs]

    output = project.snakemake("svr", "elstm_glove", "--forcerun", "tokens", "--cores", "1")
    assert "Provided cores: 1 " in output
    assert rules_in(output) == {"tokens", "word2vec", "glove", "svr_sweep", "svr", "elstm_glove"}
    assert read_results(project) == read_results(finished)


def test_each_run_names_the_vectors_that_it_read(finished):
    used = 0
    for run in finished.runs().values():
        if embedding := run.data.params.get("embedding"):
            vectors = (finished.results / f"embeddings/{embedding}.bin").read_bytes()
            assert run.data.tags["digest.vectors"] == hashlib.sha256(vectors).hexdigest()[:16]
            used += 1
    assert used > 40


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("records/svr.json", lambda file: load_runs([file])),
        ("study.json", read_manifest),
        ("models/svr/model.json", lambda file: load_models(file.parent)),
        ("models/catalogue.json", lambda file: read_catalogue(file.parent)),
    ],
)
def test_a_newer_format_is_refused(finished, tmp_path, name, read):
    file = shutil.copytree(finished.results, tmp_path / "tiny") / name
    content = json.loads(file.read_text())
    file.write_text(json.dumps(content | {"format": content["format"] + 1}))
    with pytest.raises(InputError, match="written by a newer tickertone"):
        read(file)


@pytest.mark.parametrize(
    ("environment", "lock"),
    [("tickertone", "requirements"), ("pretrained", "pretrained"), ("gensim", "gensim")],
)
def test_a_conda_environment_changes_with_its_lock(environment, lock):
    locked = (ROOT / f"envs/{lock}.lock").read_text()
    checksum = subprocess.check_output("cksum", input=locked, text=True)
    assert checksum in (ROOT / f"envs/{environment}.yaml").read_text(), "Run: make lock"
