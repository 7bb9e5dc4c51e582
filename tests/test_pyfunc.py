"""A registered model through MLflow's own interfaces, in a project with an awkward path."""

import json
import os
import sqlite3
from contextlib import chdir, closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import mlflow
import pandas as pd
import pytest
from mlflow.pyfunc.scoring_server import invocations

import tickertone
from tests.defaults import default_run
from tickertone.cli import main
from tickertone.experiment.fitting import make_model
from tickertone.models.saving import describe_models
from tickertone.prediction.catalogue import Catalogue
from tickertone.tracking.registry import _log_model, _source
from tickertone.tracking.relocation import holds_study
from tickertone.tracking.store import connect_to_write, experiment_of

STUDY = SimpleNamespace(study="tiny", title="Tiny")
ROWS = pd.DataFrame(
    {
        "headline": ["Ostra profit soars as Brill slumps", "Ostra sues Brill", "sales fall"],
        "company": ["Ostra", "Brill", None],
    },
    dtype=object,
)
NAMES = [("headline", "company"), ("Title", "Company"), ("text", "ticker")]


@pytest.fixture(scope="module")
def project(tmp_path_factory, vectors):
    """An SVR, registered as models:/tiny/1."""
    folder = tmp_path_factory.mktemp("home") / "my%20study #1"
    (saved := folder / "models/svr").mkdir(parents=True)
    run = default_run("svr", vectors, aspect=True)
    run.folder, model = "svr", make_model(run).fit(ROWS.fillna(""), [0.5, -0.5, -0.2])
    model.write(saved)
    describe_models(model.members, saved, "", {})
    (catalogue := Catalogue("tiny", False, "", True, {"champion": "svr"})).save(saved.parent)
    # MLflow keeps one connection for each URI, so this store has a name of its own.
    with chdir(folder), patch.dict(os.environ, MLFLOW_TRACKING_URI="sqlite:///awkward.db"):
        with connect_to_write("tiny") as client:
            run_id = client.create_run(experiment_of(client, STUDY).experiment_id).info.run_id
            _log_model(client, run_id, run, catalogue, saved.parent)
            source = _source(client, run_id)
            client.create_registered_model("tiny")
            client.create_model_version("tiny", source, run_id)
        yield SimpleNamespace(folder=folder, client=client, run_id=run_id, source=source)


@pytest.fixture(scope="module")
def model(project, tmp_path_factory):
    return mlflow.pyfunc.load_model(project.source, dst_path=tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="module")
def expected(project):
    scores = tickertone.load("models").predict(ROWS).tolist()
    without = tickertone.load("models").predict(ROWS[["headline"]])
    assert all(scores[:2] != without[:2])  # so a company that was dropped would show
    return scores


def served(model, body):
    schema = model.metadata.get_input_schema()
    reply = invocations(json.dumps(body), "application/json", model, schema)
    return json.loads(reply.response)["predictions"]


def test_a_served_csv_keeps_the_ticker_na(tmp_path):
    main(["export", "--model", "builtin", "-o", str(tmp_path / "model")])
    rows = pd.DataFrame({"headline": "Ostra soars as $NA slumps", "ticker": ["NA"]})
    model = mlflow.pyfunc.load_model(tmp_path / "model")
    reply = invocations(rows.to_csv(index=False), "text/csv", model, None)
    builtin = tickertone.load("builtin")
    assert json.loads(reply.response)["predictions"] == pytest.approx(builtin.predict(rows))
    assert builtin.predict(rows) < builtin.predict(rows[["headline"]]) - 0.1


@pytest.mark.parametrize("names", NAMES)
def test_each_shape_of_input_gives_the_same_numbers(model, expected, names):
    rows = ROWS.set_axis(names, axis=1).assign(source="wire")
    records, columns = rows.to_dict("records"), rows.to_dict("list")
    for data in (rows, records, columns, dict(rows.items())):
        assert model.predict(data).tolist() == expected
    assert [model.predict(row).item() for row in records] == expected
    for body in (
        {"dataframe_records": records},
        {"dataframe_split": rows.to_dict("split")},
        {"inputs": columns},
        {"inputs": records},
        {"instances": records},
    ):
        assert served(model, body) == expected
    assert [served(model, {"inputs": row})[0] for row in records] == expected


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"headline": ["a", "b"], "company": ["c", "d", "e"]}, "do not make a table"),
        ({"body of it": ["a"]}, "headline column"),
        ([1, 2], "a dict for each row"),
    ],
)
def test_other_input_is_refused(model, data, cause):
    with pytest.raises(mlflow.MlflowException, match=cause):
        model.predict(data)
    with pytest.raises(mlflow.MlflowException) as refusal:
        served(model, {"inputs": data})
    assert cause in refusal.value.serialize_as_json()


def test_a_version_has_a_signature_and_an_example(model):
    assert model.metadata.get_output_schema() is not None
    assert list(model.input_example) == ["headline", "company"]
    assert model.predict(model.input_example).shape == (1,)


def test_artifacts_stay_in_the_project(project, expected):
    assert list(project.folder.parent.iterdir()) == [project.folder]
    assert holds_study(Path("awkward.db"), "tiny")
    assert tickertone.load("models:/tiny/1").predict(ROWS).tolist() == expected


def test_artifacts_that_went_outside_the_project_are_fetched(project, expected):
    """The store is put as it was written before locations were escaped."""
    inside = project.folder / "mlruns"
    (outside := project.folder.with_name("my study #1")).mkdir()
    project.client.log_text(project.run_id, "mine", "note.txt")
    inside.rename(outside / "mlruns")
    with closing(sqlite3.connect("awkward.db")) as database, database:
        for table, column in [
            ("experiments", "artifact_location"),
            ("runs", "artifact_uri"),
            ("model_versions", "source"),
            ("model_versions", "storage_location"),
        ]:
            plain = f"replace({column}, 'my%2520study %231', 'my%20study #1')"
            database.execute(f"UPDATE {table} SET {column} = {plain}")
    assert not holds_study(Path("awkward.db"), "tiny")
    with connect_to_write("tiny") as client:
        outside.rename(project.folder / "elsewhere")
        assert {x.path for x in client.list_artifacts(project.run_id)} == {"model", "note.txt"}
    assert tickertone.load("models:/tiny/1").predict(ROWS).tolist() == expected
