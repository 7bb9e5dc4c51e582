"""A project that release 8ee0d83 made opens whole.

format1.tar.xz holds its data, results and MLflow store, after two runs of a tiny study, with a tag
and an alias added by a user. predicted.json is what that release's models gave for its test rows.
"""

import json
import tarfile

import pandas as pd
import pytest

import tickertone
from tests.paths import ROOT
from tests.project import Project


@pytest.fixture
def old(tmp_path, monkeypatch):
    project = Project.create(tmp_path)
    with tarfile.open(ROOT / "tests/format1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return project


def stored(project):
    client = project.client()
    runs = {
        key: (x.info.run_name, x.data.metrics, x.data.tags) for key, x in project.runs().items()
    }
    versions = {x.version: (x.run_id, x.tags) for x in client.search_model_versions()}
    return runs, versions, client.get_registered_model("tiny").aliases


def test_its_models_predict_the_same_numbers(old):
    rows = pd.read_json("data/test.json")
    expected = json.loads((old.folder / "predicted.json").read_text())
    assert len(expected) == 8
    for name, numbers in expected.items():
        assert tickertone.load(name).predict(rows) == pytest.approx(numbers, abs=1e-5)
    assert tickertone.results("tiny").predictions["svr"].tolist() == pytest.approx(expected["svr"])


def test_its_runs_tags_and_versions_stay_through_a_restore_and_a_new_run(old):
    runs, versions, aliases = stored(old)
    old.tickertone("restore")
    restored, restored_versions, restored_aliases = stored(old)
    for key, (_, metrics, tags) in runs.items():
        assert restored[key][1] == metrics and restored[key][2].keys() >= tags.keys()
    for alias, version in aliases.items():
        assert restored_versions[restored_aliases[alias]][0] == versions[version][0]
    others = dict.fromkeys(["vader", "tfidf", "builtin", "slstm", "elstm", "attention"])
    output = old.snakemake(config=["pretrained=false", f"models={json.dumps(others)}"])
    assert "The model slstm was removed" in (old.results / "changes.txt").read_text(), output
    new_runs, new_versions, new_aliases = stored(old)
    for key, (_, metrics, tags) in runs.items():
        assert new_runs[key][1] == metrics and new_runs[key][2].get("mine") == tags.get("mine")
    assert versions.keys() < new_versions.keys() and new_aliases["mine"] == aliases["mine"]
    old.tickertone("predict", "data/test.json", "--model", "models:/tiny@mine", "-o", "old.csv")
    expected = json.loads((old.folder / "predicted.json").read_text())["svr"]
    assert pd.read_csv("old.csv")["prediction"].tolist() == pytest.approx(expected, abs=1e-6)
