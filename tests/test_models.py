"""What holds for every model, and what the target-aware ones add."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_predict

from tests.defaults import default_model, default_run
from tests.tiny_encoder import save_tiny_encoder
from tickertone.experiment.fitting import cross_validate, make_model
from tickertone.experiment.folds import make_folds
from tickertone.models.saving import describe_models, load_models
from tickertone.progress import Progress

ODD_ROWS = pd.DataFrame(
    {
        "headline": ["", "zzz qqq", "profit rises " * 50, "<pad> [ wins ]", "Ostra wins"],
        "company": ["Ostra", "Ostra", "Ostra", "Ostra", "&"],
    }
)


def contests(companies):
    """One company gains and the other loses, so only the target tells the rows apart."""
    forms = [("{} rises as {} falls", 0.5), ("{} falls as {} rises", -0.5)]
    rows = [
        (form.format(*pair), company, sign * score)
        for pair in permutations(companies, 2)
        for form, score in forms
        for company, sign in zip(pair, (1, -1), strict=True)
    ]
    return pd.DataFrame(rows, columns=["headline", "company", "score"])


CONTESTS = contests(["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir"])


@pytest.fixture(scope="module")
def small(vectors, train, tmp_path_factory):
    """The arguments that make each model quick."""
    texts = [*train["headline"], *CONTESTS["headline"]]
    encoder = str(save_tiny_encoder(tmp_path_factory.mktemp("encoder"), texts))
    neural = {"vectors": vectors, "epochs": 2}
    return {
        "svr": {"vectors": vectors},
        "slstm": neural,
        "elstm": neural,
        "attention": neural | {"averaged_seeds": 1},
        "transformer": {"encoder": encoder, "epochs": 1, "learning_rate": 0.003},
    }


@pytest.mark.parametrize("name", ["svr", "slstm", "elstm", "attention", "transformer"])
def test_a_row_scores_the_same_alone_in_a_batch_and_after_saving(
    small, train, unseen, tmp_path, name
):
    rows = pd.concat([unseen[:20], ODD_ROWS])
    run = default_run(name, **small[name], seeds=2)
    fitted = [make_model(run, seed).fit(train[:200], train["score"][:200]) for seed in (0, 1)]
    for each in fitted:
        each.write(tmp_path)
    describe_models([make_model(run, seed).members[0] for seed in (0, 1)], tmp_path, "", {})
    together = (model := load_models(tmp_path)).predict(rows)
    assert together == pytest.approx(np.mean([each.predict(rows) for each in fitted], 0), abs=1e-6)
    alone = [model.predict(rows[row : row + 1])[0] for row in range(len(rows))]
    assert together == pytest.approx(alone, abs=1e-5)
    assert np.ptp(together) > 1e-3 and np.abs(together).max() <= 1
    assert model.predict(rows[:0]).shape == (0,)


@pytest.mark.parametrize("name", ["attention", "transformer"])
def test_a_winner_and_a_loser_of_one_headline_score_apart(small, name):
    settings = small[name] | {"epochs": 40, "learning_rate": 0.005}
    settings |= {"swap_names": 0.5} if name == "transformer" else {}
    model = default_model(name, **settings).fit(CONTESTS, CONTESTS["score"])
    new = contests(["Gorse", "Hazel"] if name == "attention" else ["Shares", "Bank"])
    assert np.all(model.predict(new) * new["score"] > 0.1)


@pytest.mark.parametrize("name", ["attention", "transformer"])
def test_training_starts_from_the_pretrained_weights(small, train, tmp_path, name):
    rows = train[:64]
    first = default_model(name, **small[name]).fit(rows, rows["score"])
    first.write(tmp_path)
    second = default_model(name, **small[name] | {"learning_rate": 1e-9})
    second.set_params(start=tmp_path, seed=1).fit(rows, -rows["score"])
    assert second.predict(rows) == pytest.approx(first.predict(rows), abs=1e-4)


def test_attention_weights_cover_each_row(small, train):
    model = default_model("attention", **small["attention"]).fit(CONTESTS, CONTESTS["score"])
    first, second = model.row_artifacts(CONTESTS[:2])["attention"]["test_rows"]
    assert [role for _, role, _ in first] == ["target", "word", "word", "other_company", "word"]
    assert [sum(weight for *_, weight in row) for row in (first, second)] == pytest.approx(
        [1, 1], abs=1e-3
    )


def test_averaging_is_the_mean_of_separate_seeds(small, train):
    rows, settings = train[:64], small["attention"]
    averaged = make_model(default_run("attention", **settings | {"averaged_seeds": 2}))
    apart = [make_model(default_run("attention", **settings), refit) for refit in (0, 1)]
    both, first, second = (
        each.fit(rows, rows["score"]).predict(rows) for each in (averaged, *apart)
    )
    assert both == pytest.approx((first + second) / 2)
    assert not np.allclose(first, second)


def test_a_headline_past_the_encoders_limit_keeps_its_end(small):
    rows = pd.DataFrame({"headline": ["profit " * 200 + end for end in ("rises", "falls")]})
    model = default_model("transformer", **small["transformer"])
    first, second = model.fit(rows := rows.assign(company="Ostra"), [0.5, -0.5]).predict(rows)
    assert abs(first - second) > 1e-5


def test_the_ensembles_weights_are_cross_fitted(train, vectors):
    noise = np.random.default_rng(0).normal(0, 0.3, (3, len(train)))
    members = {"a": train["score"] + noise[0], "b": train["score"] + noise[1], "c": noise[2]}
    rows, run = train.assign(**members), default_run("svr", vectors)
    run.model, run.settings, run.files = "ensemble", {"members": list(members)}, {}
    cross_validate([run], rows, Progress("", 0))
    plain = LinearRegression(fit_intercept=False, positive=True)
    folds = make_folds(rows, **run.folds)
    expected = cross_val_predict(plain, rows[list(members)], rows["score"], cv=folds)
    assert run.out_of_fold == pytest.approx(expected.clip(-1, 1))
