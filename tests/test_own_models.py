"""A user's scikit-learn pipeline on the road of every model, and a study run from Python."""

import json
import os
import shutil
import subprocess
import sys

import mlflow
import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.model_selection import cross_val_predict

import tickertone
from tests import own_models
from tests.defaults import default_run
from tests.paths import ROOT
from tests.project import Project
from tickertone.errors import Diverged, InputError
from tickertone.experiment.fitting import make_model
from tickertone.experiment.folds import make_folds
from tickertone.experiment.prepared import load_prepared
from tickertone.libraries import format_requirement, get_versions
from tickertone.models.custom.source import find_source

pytestmark = pytest.mark.xdist_group("own_models")  # one process builds its project

ALPHAS = [0.1, 1, 100]
STUDY = {
    "data": {"train": "mirror/train.json", "test": "mirror/test.json"},
    "seeds": 1,
    "folds": {"count": 3},
    "embeddings": None,
    "models": dict.fromkeys(["vader", "tfidf", "builtin", "svr", "slstm", "elstm", "attention"])
    | {
        "ridge": {"estimator": "own_models:ridge", "params": {"ngram_max": 2}},
        "restless": {"estimator": "own_models:Restless"},
        "unloadable": {"estimator": "own_models:with_a_method_of_str"},
        "lexicon": {"estimator": "lexicon_model:Lexicon"},
    },
    "ablations": [{"bigrams": {"model": "ridge", "vary": {"ngram_max": [1]}}}],
}
STUDY["models"]["ridge"]["grid"] = {"alpha": ALPHAS}
LEXICON_FILES = {
    "lexicon_model.py": """
import json, sys
from sklearn.base import BaseEstimator
sys.path.insert(0, "lib")
import weighting

class Lexicon(BaseEstimator):
    def fit(self, rows, scores):
        return self

    def predict(self, rows):
        with open("lexicon.json") as file:
            lexicon = json.load(file)
        sums = [sum(lexicon.get(word, 0) for word in x.split()) for x in rows["headline"]]
        return [weighting.SCALE * x for x in sums]
""",
    "lib/weighting.py": "SCALE = 0.5\n",
    "lexicon.json": '{"profit": 1}',
}


def write_files(directory, files):
    for name, text in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("own"))
    shutil.copy(ROOT / "tests/own_models.py", project.folder)
    (project.folder / "studies/tiny.yaml").write_text(yaml.safe_dump(STUDY))
    write_files(project.folder, LEXICON_FILES | {"signal.py": "raise SystemExit('Shadowed.')"})
    with pytest.MonkeyPatch.context() as patched:
        patched.setenv("PYTHONPATH", str(project.folder / "src"))
        patched.delattr(os, "chdir")  # it must not change this process's directory
        project.returned = tickertone.run(project.folder, study="tiny", deterministic=True)
    return project


@pytest.fixture
def own(made, tmp_path):
    return made.copy(tmp_path / "copy")


def test_it_is_swept_and_refitted_as_plain_scikit_learn_would(made):
    train = load_prepared(made.results / "data/train.json")
    folds, expected = make_folds(train, 3, "grouped", 0), []
    for alpha in ALPHAS:
        predicted = cross_val_predict(own_models.ridge(alpha, 2), train, train["score"], cv=folds)
        rows = train.assign(predicted=predicted.clip(-1, 1))[["score", "predicted", "headline"]]
        each = [tickertone.score(*rows.iloc[held].T.values)["metric1"] for _, held in folds]
        expected.append(np.mean(each))
    results = made.returned
    assert results.runs.query("group == 'ridge_sweep'")["cv_metric1"].tolist() == pytest.approx(
        expected
    )
    assert made.table("ridge/sweep")["alpha"].tolist() == ALPHAS
    best = results.leaderboard.set_index("model").loc["ridge"]
    assert best["cv_metric1"] == pytest.approx(max(expected), abs=1e-6)
    assert best["note"].startswith("selected from 3 combinations")
    plain = own_models.ridge(ALPHAS[np.argmax(expected)], 2).fit(train, train["score"])
    assert results.predictions["ridge"].tolist() == pytest.approx(
        plain.predict(results.predictions)
    )


def test_it_is_ablated_stacked_and_tested_against_the_others(made):
    assert made.table("tables/ablation_tests")[["model", "variant"]].values[0].tolist() == [
        "ridge",
        "ngram_max=1",
    ]
    assert "ridge (best cell)" in made.table("tables/model_tests")[["model", "against"]].values
    assert tickertone.results(made.folder).runs.set_index("name").loc["ensemble", "members"] == [
        "lexicon",
        "restless",
        "ridge",
    ]


def test_a_model_that_cannot_be_loaded_back_fails_alone(made):
    failure = made.returned.runs.set_index("name").loc["unloadable", "failure"]
    assert (
        failure.startswith("skops cannot save it and load it back") and "AttributeError" in failure
    )


def test_it_is_refitted_when_a_file_that_it_reads_changes_and_saved_with_them(own):
    def predict():
        return tickertone.load(own.results / "models/lexicon").predict(["profit up"])[0]

    def list_refits():
        return own.would_run() - {"ensemble", "predict_test", "report", "publish", "track"}

    for edit in ({"lib/weighting.py": "SCALE = 0.25\n"}, {"lexicon.json": '{"profit": -1}'}):
        write_files(own.folder, LEXICON_FILES | edit)
        assert list_refits() == {"lexicon"} and predict() == 0.5
    own.snakemake()
    assert predict() == -0.5 and not own.would_run()
    write_files(own.folder, LEXICON_FILES | {"unrelated.json": "{}"})
    assert not list_refits()


def test_its_export_serves(made, tmp_path):
    for name in ("ridge", "lexicon"):
        made.tickertone("export", "--model", name, "-o", tmp_path / name)
        rows = made.returned.predictions
        assert mlflow.pyfunc.load_model(tmp_path / name).predict(rows) == pytest.approx(rows[name])


def test_it_is_served_without_pickle_and_without_the_users_file(made, tmp_path):
    source = made.client().get_model_version_by_alias("tiny", "ridge").source
    folder = shutil.copytree(source, tmp_path / "model")
    assert list(folder.rglob("*.skops")) and not list(folder.rglob("*.pkl"))
    assert "skops==" in (folder / "requirements.txt").read_text()
    rows = made.returned.predictions
    assert mlflow.pyfunc.load_model(str(folder)).predict(rows) == pytest.approx(rows["ridge"])
    assert "own_models" not in sys.modules


def test_editing_it_refits_it_alone_and_leaves_the_published_model_as_it_was(own):
    file = own.folder / "own_models.py"
    file.write_text("# A comment\n" + file.read_text())
    assert not own.would_run()
    file.write_text(file.read_text().replace('+ " " + rows["company"]', '+ " profit"'))
    assert own.would_run() - {"ensemble", "predict_test", "report", "publish", "track"} == {
        "ridge_sweep",
        "ridge",
        "ablation_bigrams",
    }
    rows = tickertone.results(own.folder).predictions
    printed = own.tickertone("predict", "mirror/test.json", "--model", "ridge", "-o", "out.csv")
    assert pd.read_csv(own.folder / "out.csv")["prediction"].tolist() == pytest.approx(
        rows["ridge"].tolist(), abs=1e-6
    ), printed


def test_a_refit_with_other_weights_moves_the_alias_with_the_scores(own):
    before = tickertone.results(own.folder).predictions["restless"][0]
    own.snakemake("--forcerun", "restless")
    after = tickertone.results(own.folder).predictions["restless"][0]
    version = own.client().get_model_version_by_alias("tiny", "restless")
    assert tickertone.load(version.source).predict(["Any headline"])[0] == after != before
    shown = own.table("leaderboard").set_index("model").loc["restless", "test_metric3"]
    assert own.runs()[version.run_id].data.metrics["test_metric3"] == pytest.approx(shown, abs=1e-5)


def test_a_fault_in_it_is_shown_in_the_users_file(own):
    with pytest.raises(
        InputError, match=r'(?s)own_models\.py", line \d+, in misspelt.*alhpa'
    ) as fault:
        tickertone.run(
            own.folder, study="tiny", models={"restless": {"estimator": "own_models:misspelt"}}
        )
    assert "tickertone/" not in str(fault.value)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current one, with a user's models. Each test's module has a name of its own."""
    monkeypatch.chdir(tmp_path)
    for name in ("unsaved_models", "typed_models"):
        shutil.copy(ROOT / "tests/own_models.py", f"{name}.py")
    return tmp_path


def test_what_cannot_be_found_or_saved_is_named(folder, train):
    with pytest.raises(InputError, match="no module 'absent'"):
        find_source("absent:ridge")
    model = make_model(default_run("mine", estimator="unsaved_models:with_a_lambda"))
    with pytest.raises(Diverged, match="Give each of its functions and classes a name"):
        model.fit(train, train["score"])
    model = make_model(default_run("mine", estimator="unsaved_models:WithDeque"))
    with pytest.raises(Diverged, match="predicts other scores"):
        model.fit(train, train["score"])
    model = make_model(default_run("mine", estimator="unsaved_models:ridge", params={"alpah": 1}))
    with pytest.raises(InputError, match="Did you mean 'alpha'"):
        model.fit(train, train["score"])


def test_steps_are_set_by_name_and_text_from_the_command_line_is_typed(folder, train):
    params = {"ridge__alpha": "1e-1", "columntransformer__tfidfvectorizer__ngram_range": ["1", "2"]}
    model = make_model(default_run("mine", estimator="typed_models:ridge", params=params))
    plain = own_models.ridge(0.1, 2).fit(train, train["score"]).predict(train)
    assert model.fit(train, train["score"]).predict(train) == pytest.approx(plain.clip(-1, 1))


def test_all_of_the_users_code_is_watched_and_saved(folder, train):
    files = {
        "studies/levels.py": "from parts.level import LEVEL\nfrom sklearn import dummy\n"
        "def flat(): return globals()['make']()\n"
        "def make(): return dummy.DummyRegressor(strategy='constant', constant=LEVEL)\n",
        "parts/__init__.py": "",
        "parts/level.py": "LEVEL = 0.5\n",
    }
    write_files(folder, files)
    model = make_model(default_run("mine", estimator="levels:flat")).fit(train, train["score"])
    model.write(folder / "saved")
    (folder / "parts/level.py").write_text("LEVEL = -0.5\n")
    assert model.read(folder / "saved").predict(train[:1]).tolist() == [0.5]


def test_a_saved_model_reads_its_own_copy_of_a_file_at_a_stored_absolute_path(folder, train):
    code = """
from pathlib import Path
from sklearn.base import BaseEstimator

class Level(BaseEstimator):
    def fit(self, rows, scores):
        Path(".env").read_text()
        self.file_ = str(Path("data/level.txt").resolve())
        return self

    def predict(self, rows):
        return [float(Path(self.file_).read_text())] * len(rows)
"""
    write_files(folder, {"absolute.py": code, "data/level.txt": "0.5", ".env": "PASSWORD=x"})
    model = make_model(default_run("mine", estimator="absolute:Level")).fit(train, train["score"])
    model.write(folder / "saved")
    (folder / "data/level.txt").write_text("-0.5")
    assert model.read(folder / "saved").predict(train[:1]).tolist() == [0.5]
    assert not list(folder.glob("saved/**/.env"))


def test_a_locally_installed_package_is_saved_with_the_model_and_is_no_requirement(
    folder, train, monkeypatch, tmp_path_factory
):
    site = tmp_path_factory.mktemp("environment") / "site-packages"
    origins = {"inhouse": {"dir_info": {}}, "forked": {"archive_info": {}}}
    for name, origin in origins.items():
        url = {"url": f"https://ann:secret@example.com/{name}.whl"}
        files = {"METADATA": f"Name: {name}\nVersion: 1.0\n", "RECORD": f"{name}.py,,\n"}
        write_files(
            site / f"{name}-1.0.dist-info", files | {"direct_url.json": json.dumps(origin | url)}
        )
    shutil.copy(ROOT / "tests/own_models.py", site / "inhouse.py")
    monkeypatch.syspath_prepend(site)
    model = make_model(default_run("mine", estimator="inhouse:ridge")).fit(train, train["score"])
    expected = model.predict(train)
    model.write(folder / "saved")
    requirements = [format_requirement(*x) for x in get_versions({"inhouse", "forked"}).items()]
    assert "forked @ https://example.com/forked.whl" in requirements
    assert not any("inhouse" in line for line in requirements)
    (site / "inhouse.py").unlink()
    assert model.read(folder / "saved").predict(train) == pytest.approx(expected)


def test_a_list_of_headlines_is_scored_without_tensorflows_noise(finished):
    code = "import tickertone; print(len(tickertone.load('elstm').predict(['Up', 'Down'])))"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=finished.folder, capture_output=True, text=True
    )
    assert done.stdout == "2\n" and done.stderr.count("\n") == 1 and "sample" in done.stderr
