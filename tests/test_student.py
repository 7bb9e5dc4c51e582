"""The small network: distilling it, the copy that ships, and using that with little installed."""

import json
import subprocess
import sys

import mlflow
import numpy as np
import pandas as pd
import pytest

import tickertone
from tests.paths import CASES, ROOT
from tickertone.companies.targets import targets_in
from tickertone.digests import short_checksum
from tickertone.models.builtin import WEIGHTS
from tickertone.models.builtin.estimator import Builtin
from tickertone.models.student import FILE
from tickertone.models.student.network import StudentNetwork
from tickertone.models.student.words import tokens_of
from tickertone.text.numbers import with_comparisons

WRITTEN = ROOT / "src/tickertone/data/written/rows.tsv"
HEAVY = {
    "gensim",
    "keras",
    "mlflow",
    "numba",
    "scipy",
    "sklearn",
    "snakemake",
    "tensorflow",
    "torch",
}


@pytest.fixture(scope="module")
def builtin():
    return tickertone.load("builtin")


def imported_by(code, folder):
    code += "\nimport sys; print(*{name.partition('.')[0] for name in sys.modules})"
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split()), done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("loss of -$0.10 vs -$0.25", "higher lower"),
        ("EPS ($0.30) vs ($0.20)", "lower higher"),
        ("95 cents against $1.02", "lower higher"),
        ("sales of 1,200 million against 1.2bn", "equal equal"),
        ("up 4% to $9m, against 6% and $8m", "lower higher higher lower"),
        ("sells 737 jets in 2024 for $5bn", ""),
        ("pays $2 a share in a $9 billion deal", ""),
    ],
)
def test_which_figures_are_compared(text, words):
    added = [x.strip("(),") for x in with_comparisons(text).split() if x not in text.split()]
    assert [x for x in added if x.isalpha()] == words.split()


def test_numpy_predicts_what_the_keras_network_gives(unseen):
    model = Builtin(seed=0).fit(unseen, unseen["score"])
    rows = pd.concat([unseen, unseen.assign(company="")], ignore_index=True)
    network = StudentNetwork(*model.weights_[0].shape, model.lstm_.units, 0.5)
    network.set_weights(model.weights_)
    batch = model.vocabulary_.encode(map(tokens_of, targets_in(rows))).batch(np.arange(len(rows)))
    assert model.predict_unclipped(rows) == pytest.approx(network(batch).numpy(), abs=1e-5)


def test_it_is_small_and_reads_headlines_that_it_has_not_seen(builtin, unseen):
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 10_000_000
    assert not any(Builtin(seed=0).has_seen(unseen["headline"]))
    scores = tickertone.score(unseen["score"], builtin.predict(unseen), unseen["headline"])
    assert scores["metric1"] > 0.75


def test_no_path_of_this_installation_is_in_what_its_fit_is_kept_by():
    assert not Builtin(seed=0).own_files() and Builtin(
        seed=0
    ).hash_external_code() == short_checksum(WEIGHTS / FILE)


def test_it_orders_pairs_that_differ_in_meaning(builtin):
    rows = pd.read_csv(CASES / "meaning_pairs.csv")
    scores = builtin.predict(rows)
    assert all(scores[::2] > scores[1::2])


def test_it_reads_no_name_and_no_neighbour(builtin, unseen):
    rows = [
        {"headline": f"{x} wins order from struggling Brill", "company": x}
        for x in ("Ostra", "Kell")
    ]
    first, second, loser = builtin.predict([*rows, rows[0] | {"company": "Brill"}])
    assert first == pytest.approx(second) and first > 0 > loser
    alone = [builtin.predict(unseen[at : at + 1])[0] for at in range(20)]
    assert builtin.predict(unseen)[:20] == pytest.approx(alone, abs=1e-5)


def test_it_is_the_default_beside_a_sample_and_loads_nothing_heavy(finished):
    code = "from tickertone.cli import main; main(['predict', '--headline', 'Ostra gains'])"
    modules, said = imported_by(code, finished.folder)
    assert "built-in model" in said and not modules & HEAVY


def test_the_networks_and_the_svr_predict_with_no_training_library(finished):
    """Nor with any other library that a served model's requirements lack."""
    unlisted = "chardet exchange_calendars jinja2 joblib pyarrow python_calamine smart_open yaml"
    code = f"""
import sys
sys.modules.update(dict.fromkeys({unlisted.split()}))
from tickertone.prediction.locating import locate
from tickertone.prediction.predictor import load_folder
for name in "builtin svr slstm elstm attention ensemble".split():
    load_folder(locate(name)).predict([{{"Title": "Ostra gains", "ticker": "OST"}}])
"""
    modules, _ = imported_by(code, finished.folder)
    assert not modules & HEAVY


@pytest.mark.parametrize("name", ["builtin", "svr", "ensemble"])
def test_an_export_needs_only_what_it_lists(finished, tmp_path, unseen, monkeypatch, name):
    monkeypatch.chdir(finished.folder)
    finished.tickertone("export", "--model", name, "-o", folder := tmp_path / "model")
    listed = {line.partition("==")[0] for line in (folder / "requirements.txt").read_text().split()}
    assert listed == {"ahocorasick_rs", "mlflow-skinny", "numpy", "pandas", "pydantic"}
    expected = tickertone.load(name).predict(unseen)
    assert mlflow.pyfunc.load_model(folder).predict(unseen) == pytest.approx(expected)
    assert tickertone.load(folder).predict(unseen) == pytest.approx(expected)


def test_a_study_distils_its_own_model_and_scores_no_row_that_the_builtin_has_seen(project):
    seen = tickertone.read(WRITTEN)[:3].rename(columns={"headline": "title", "score": "sentiment"})
    for name, more in {"train": seen[:2], "test": seen[2:], "gold": seen[2:]}.items():
        rows = json.loads((file := project.folder / f"data/{name}.json").read_text())
        file.write_text(json.dumps(rows + more.assign(id=more["id"] + 9000).to_dict("records")))
    models = (
        "models={slstm: null, elstm: null, attention: null, builtin: {}, "
        "tuned: {estimator: builtin, epochs: 1, seeds: 1}, "
        "student: {teacher: tuned, headlines: 2000, units: 16, lesson_epochs: 60, seeds: 1}}"
    )
    others = ["embeddings={glove: null, svd: null}", "ablations=null", "sweep=null"]
    others.append("deterministic=false")  # which would leave the speeds out
    output = project.snakemake(config=[models, *others])
    assert "trained on 2 of the 152 training rows" in output and "1 of the 41 test rows" in output
    assert "of the 2000 headlines for the teacher" in output
    board, results = project.table("leaderboard").set_index("model"), project.results
    assert not board.loc["student", "ranked"] and "teacher" in board.loc["student", "note"]
    assert board.loc["builtin", "megabytes"] > 1 and board.loc["builtin", "rows_per_second"] > 0
    held = pd.read_csv(results / "data/folds.csv")["row"]
    assert sorted(held) == list(range(1, 151))
    test = tickertone.read(project.folder / "data/gold.json")[:40]
    shipped = tickertone.score(
        test["score"], tickertone.load("builtin").predict(test), test["headline"]
    )
    assert board.loc["builtin", "test_metric1"] == pytest.approx(shipped["metric1"], abs=1e-5)
    predicted = tickertone.results(results).predictions
    assert predicted["student"].corr(predicted["tuned"]) > 0.3
    assert (predicted["tuned"] != predicted["builtin"]).all()
