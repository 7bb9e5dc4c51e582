"""A project that release 1babb97 made opens whole.

format1_calibrated.tar.xz holds two studies, one of graded labels and one of classes, with every
kind of saved model, an exported model, and an MLflow store with superseded, failed, deleted and
user-made runs. predicted.json holds that release's `table(rows, interval=True)` for each model.
"""

import json
import tarfile

import pandas as pd
import pytest

import tickertone
from tests.paths import ROOT
from tests.project import Project


@pytest.fixture
def archived(tmp_path, monkeypatch):
    Project.create(tmp_path)
    with tarfile.open(ROOT / "tests/format1_calibrated.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path, "graded")


def read_expected_tables(project):
    return json.loads((project.folder / "predicted.json").read_text())


def read_test_rows():
    return pd.read_csv("data/test.csv")[["headline", "company"]]


def test_every_model_gives_the_same_scores_labels_and_intervals(archived):
    expected_tables = read_expected_tables(archived)
    assert len(expected_tables) == 21
    for name, columns in expected_tables.items():
        table = tickertone.load(name).table(read_test_rows(), interval=True)
        pd.testing.assert_frame_equal(table, pd.DataFrame(columns), atol=2e-4, obj=name)
    exported = tickertone.load("exported").predict(read_test_rows())
    assert exported == pytest.approx(expected_tables["graded@svr"]["prediction"], abs=1e-6)
    groups = set(tickertone.results("graded").runs["group"])
    assert groups == {"final", "svr_sweep", "ridge_sweep", "ablation_c"}


def test_runs_and_versions_survive_a_restore_and_a_new_run(archived):
    def describe_runs():
        return {
            run_id: (run.info.lifecycle_stage, run.data.metrics, run.data.tags.get("mine"))
            for run_id, run in archived.runs().items()
        }

    runs, alias = describe_runs(), archived.client().get_model_version_by_alias("graded", "mine")
    archived.tickertone("restore")
    assert describe_runs() == runs
    removed = "builtin tuned slstm elstm attention transformer student ready diverged".split()
    archived.snakemake(
        config=[
            f"models={json.dumps(dict.fromkeys(removed))}",
            "embeddings={glove: null, svd: null, random: null}",
        ]
    )
    assert "The model student was removed" in (archived.results / "changes.txt").read_text()
    assert not (archived.results / "models/student").exists()
    assert describe_runs().items() >= runs.items()
    assert archived.client().get_model_version_by_alias("graded", "mine").run_id == alias.run_id
    archived.tickertone("predict", "data/test.csv", "--model", "models:/graded@mine", "-o", "o.csv")
    expected = read_expected_tables(archived)["graded@svr"]["prediction"]
    assert pd.read_csv("o.csv")["prediction"].tolist() == pytest.approx(expected, abs=1e-6)
