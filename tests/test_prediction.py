"""Every way of using a finished study's models."""

import csv
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import mlflow
import numpy as np
import pandas as pd
import pytest
import requests
from tenacity import retry, stop_after_delay, wait_fixed

import tickertone
from checks.project import free_port
from tests.paths import CASES
from tickertone.cli import main
from tickertone.commands import predict as predict_command
from tickertone.errors import InputError

ROWS = pd.DataFrame(
    {
        "headline": [
            "Ostra profit soars as Brill slumps",
            "",
            "zzz qqq",
            "sales rise " * 400,
            "NA cuts jobs",
        ],
        "company": ["Brill", "Ostra", "Ostra", "Ostra", "NA"],
    }
)


@pytest.fixture(autouse=True)
def in_the_project(finished, monkeypatch):
    monkeypatch.chdir(finished.folder)
    # `predict` sets TensorFlow's variables, which must not reach the workflows of later tests.
    with patch.dict(os.environ, MLFLOW_TRACKING_URI=f"sqlite:///{finished.folder}/mlflow.db"):
        yield


@pytest.fixture
def predict(capsys):
    def run(*arguments):
        main(["predict", *map(str, arguments)])
        return pd.read_csv(io.StringIO(capsys.readouterr().out), keep_default_na=False)

    return run


@pytest.mark.parametrize("name", ["champion", "svr", "elstm", "attention", "ensemble"])
def test_every_interface_gives_the_same_numbers(predict, tmp_path, name):
    expected = tickertone.load(name).predict(ROWS)
    assert np.all(np.abs(expected) <= 1)
    ROWS.rename(columns={"headline": "Title"}).to_csv(tmp_path / "rows.csv", index=False, sep=";")
    uri = f"models:/tiny@{name}"
    others = [
        predict(tmp_path / "rows.csv", "--model", f"tiny@{name}")["prediction"],
        [
            predict("--headline", h, "--company", c, "--model", name)["prediction"][0]
            for h, c in ROWS.values
        ],
        mlflow.pyfunc.load_model(uri).predict(ROWS),
        tickertone.load(uri).predict(ROWS),
    ]
    for predicted in others:
        assert list(predicted) == pytest.approx(expected, abs=2e-6)


def test_the_champion_is_the_best_by_cross_validation(finished):
    best = finished.table("leaderboard").query("chosen").nlargest(1, "cv_metric1").iloc[0]
    champion = finished.client().get_model_version_by_alias("tiny", "champion")
    assert champion.tags.items() >= {"model": best["model"], "licence": "for tests"}.items()
    folder = Path(champion.source)
    assert mlflow.models.Model.load(folder).get_output_schema()
    assert (folder / "input_example.json").exists()
    assert not [file for file in folder.rglob("*") if file.suffix in (".pkl", ".pickle", ".pyc")]


def test_mlflow_serves_a_copy_of_a_model_with_nothing_else_beside_it(finished, tmp_path):
    source = finished.client().get_model_version_by_alias("tiny", "svr").source
    folder, port = shutil.copytree(source, tmp_path / "model"), free_port()
    options = ["-m", folder, "--env-manager", "local", "--host", "127.0.0.1", "--port", str(port)]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, "-m", "mlflow", "models", "serve", *options]
    server = subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | {"PATH": path}, start_new_session=True
    )
    post = retry(stop=stop_after_delay(90), wait=wait_fixed(0.5))(requests.post)
    try:
        body = {"dataframe_records": ROWS.to_dict("records")}
        reply = post(f"http://127.0.0.1:{port}/invocations", json=body, timeout=30)
    finally:
        os.killpg(server.pid, signal.SIGTERM)
        server.wait()
    assert reply.json()["predictions"] == pytest.approx(tickertone.load("svr").predict(ROWS))


def test_a_model_of_the_sample_says_so(caplog):
    tickertone.load("svr")
    assert "trained on a sample" in caplog.text


def test_an_explanation_is_the_change_when_a_word_is_left_out(predict):
    model = tickertone.load("svr")
    rows = pd.DataFrame({"headline": ["Ostra profit falls", "Ostra falls"], "company": "Ostra"})
    whole, without = model.predict(rows)
    explained = dict(model.explain(rows)[0])
    assert list(explained) == ["profit", "falls"]
    assert explained["profit"] == pytest.approx(whole - without)
    printed = predict(
        "--headline", "Ostra profit falls", "--company", "Ostra", "--model", "svr", "--explain"
    )
    assert f"profit ({whole - without:+.2f})" in printed["explanation"][0]


def test_the_files_own_cells_are_kept_and_stay_text(tmp_path):
    cells = ["719890387314335744", "=HYPERLINK(1) profit up", "NA", "-0.50", "007"]
    (file := tmp_path / "rows.csv").write_text(
        f"id,title,company,change,prediction\n{','.join(cells)}\n"
    )
    main(["predict", str(file), "--model", "svr", "-o", str(output := tmp_path / "scored.csv")])
    header, row = csv.reader(output.read_text().splitlines())
    assert header[-3:] == ["prediction", "new_prediction", "mentioned"]
    assert row[:-2] == [cells[0], f"'{cells[1]}", *cells[2:]]


@pytest.mark.parametrize(
    ("name", "gold"), [("old_prediction.csv", "gold.csv"), ("aposg.csv", "aposg.csv")]
)
def test_score_reads_what_predict_has_just_written(tmp_path, capsys, name, gold):
    main(["predict", str(CASES / name), "--model", "svr", "-o", str(tmp_path / "scored.csv")])
    main(["score", str(CASES / gold), str(tmp_path / "scored.csv"), "--json"])
    rows = tickertone.read(CASES / gold)
    expected = tickertone.score(
        rows["score"], tickertone.load("svr").predict(rows), rows["headline"]
    )
    assert json.loads(capsys.readouterr().out)["metric3"] == pytest.approx(
        expected["metric3"], abs=1e-5
    )


def test_score_reads_a_studys_own_gold_and_submission(finished, capsys):
    files = [finished.results / name for name in ("data/gold.json", "predictions/ensemble.json")]
    main(["score", *map(str, files), "--json"])
    board = finished.table("leaderboard").set_index("model")
    printed = json.loads(capsys.readouterr().out)
    assert printed["metric1"] == pytest.approx(board.loc["ensemble", "test_metric1"], abs=1e-5)


def test_workers_keep_the_rows_in_order(predict, unseen, tmp_path, monkeypatch):
    monkeypatch.setattr(predict_command, "BYTES_WORTH_A_WORKER", 1000)
    rows = pd.concat([unseen] * 150, ignore_index=True)
    rows.to_csv(tmp_path / "rows.csv", index=False)
    predicted = predict(tmp_path / "rows.csv", "--model", "svr")
    assert predicted["id"].tolist() == rows["id"].tolist()
    assert predicted["prediction"].tolist() == pytest.approx(
        tickertone.load("svr").predict(rows), abs=1e-6
    )


def test_an_unknown_model_is_named_with_the_choices():
    with pytest.raises(InputError, match=r"no model 'bert'\. Choose from: .*svr"):
        tickertone.load("bert")
