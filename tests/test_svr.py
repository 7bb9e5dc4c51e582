import json

import pytest
from sklearn.base import clone

from benchmarks.plain_svr import plain_svr
from tests.defaults import default_model, default_run
from tickertone.data.rows import read_rows
from tickertone.errors import InputError
from tickertone.experiment.fitting import cross_validate
from tickertone.experiment.records import best_run
from tickertone.models.saving import describe_models, load_models
from tickertone.progress import Progress

PLAIN = {"aspect": False, "company": "off", "positive": "off", "negative": "off"}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        PLAIN,
        {"tokeniser": "whitespace", "ngrams": 1, "counts": "frequency"},
        {"ngrams": 2, "C": 0.01, "epsilon": 0.1, "positive": 50},
        {"multiword_companies": False, "company": 10},
    ],
)
def test_it_predicts_as_a_plain_pipeline_does(train, unseen, vectors, changes):
    ours = default_model("svr", vectors, **changes)
    plain = plain_svr(ours.get_params()).fit(train, train["score"])
    predicted = clone(ours).fit(train, train["score"]).predict(unseen)
    assert predicted == pytest.approx(plain.predict(unseen).clip(-1, 1), abs=1e-6)


@pytest.mark.parametrize(
    ("changes", "published"),
    [
        ({"C": 0.01, "epsilon": 0.001}, 0.528),
        ({"company": 0, "multiword_companies": False}, 0.613),
    ],
)
def test_the_authors_cross_validation_figures(mirror, vectors, changes, published):
    run = default_run("svr", vectors, **PLAIN | changes, fold_scheme="paper")
    run.folds["count"] = 10
    cross_validate([run], read_rows(mirror / "semeval/Headline_Trainingdata.json"), Progress("", 0))
    assert run.cv("metric1") == pytest.approx(published, abs=0.015)


def test_a_slow_cell_converges_close_to_a_tight_solve(mirror, vectors):
    rows = read_rows(mirror / "semeval/Headline_Trainingdata.json")
    cell, tight = PLAIN | {"C": 1}, {"tolerance": 1e-5, "max_iterations": 10**6}
    runs = [default_run("svr", vectors, **cell | changes) for changes in ({}, tight)]
    cross_validate(runs, rows, Progress("", 0))
    assert all(run.converged for run in runs)
    assert runs[0].cv("metric1") == pytest.approx(runs[1].cv("metric1"), abs=0.001)


def test_a_saved_model_that_names_no_tolerance_loads(train, vectors, tmp_path):
    model = default_model("svr", vectors).fit(train, train["score"])
    (tmp_path / "seed0").mkdir()
    model.write(tmp_path / "seed0")
    describe_models([model], tmp_path, "", {})
    description = json.loads((tmp_path / "model.json").read_text())
    del description["settings"]["tolerance"]
    (tmp_path / "model.json").write_text(json.dumps(description))
    assert load_models(tmp_path).predict(train) == pytest.approx(model.predict(train))


def test_runs_that_share_features_score_as_they_do_alone(train, vectors):
    cells = [{"C": 0.01}, {"C": 1}, {"C": 1, "aspect": False}, {"company": "off"}]
    together = [default_run("svr", vectors, **cell) for cell in cells]
    cross_validate(together, train, Progress("", 0))
    for cell, shared in zip(cells, together, strict=True):
        cross_validate([alone := default_run("svr", vectors, **cell)], train, Progress("", 0))
        assert alone.out_of_fold == shared.out_of_fold
    assert len({run.cv("metric1") for run in together}) == len(cells)


def test_the_company_list_comes_from_the_fitted_rows_alone(train, unseen, vectors):
    rows = train[:20]
    model = default_model("svr", vectors).fit(rows, rows["score"])
    model.predict(unseen)
    assert set(model.artifacts()["replacements"]["companyname"]) == set(rows["company"].str.lower())


def test_a_seed_word_never_joins_the_opposite_list(train, vectors):
    model = default_model("svr", vectors, positive=1000, negative=1000).fit(train, train["score"])
    lists = model.artifacts()["replacements"]
    assert (lists["posword"][0], lists["negword"][0]) == ("excellent", "poor")
    assert not set(lists["posword"]) & set(lists["negword"])


def test_an_unknown_seed_word_is_named(train, vectors):
    with pytest.raises(InputError, match="'zzz' is not in"):
        default_model("svr", vectors, positive_word="zzz").fit(train, train["score"])


def test_an_unconverged_cell_is_never_the_best(train, vectors):
    runs = [default_run("svr", vectors, C=0.001), default_run("svr", vectors, max_iterations=5)]
    cross_validate(runs, train, Progress("", 0))
    assert [run.converged for run in runs] == [True, False]
    assert runs[1].cv("metric1") > runs[0].cv("metric1")
    assert best_run(runs, "metric1") is runs[0]
