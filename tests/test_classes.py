"""Classes: their metrics, thresholds and probabilities, and ranges for graded scores."""

import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.model_selection import GroupKFold, KFold

from tickertone.cli import main
from tickertone.experiment.bootstrap import bootstrap, by_seed
from tickertone.experiment.calibration import Calibration
from tickertone.experiment.folds import make_folds, stacking_folds
from tickertone.experiment.metrics import score_classes
from tickertone.experiment.records import Run
from tickertone.experiment.thresholds import learn_thresholds, to_labels
from tickertone.experiment.validation import Validation

CLASSES = [-1.0, 0.0, 1.0]
WORDS = {-1: "negative", 0: "neutral", 1: "positive"}
FOLDS = {"count": 4, "scheme": "grouped", "seed": 0}


def by_scikit_learn(true, labels):
    true, labels = np.asarray(true).astype(str), np.asarray(labels).astype(str)
    return {
        "accuracy": metrics.accuracy_score(true, labels),
        "macro_f1": metrics.f1_score(true, labels, average="macro"),
        "weighted_f1": metrics.f1_score(true, labels, average="weighted"),
    }


def noisy(size, classes=CLASSES, seed=0):
    """Labels of which most are neutral, and scores that are shrunk and shifted."""
    random = np.random.default_rng(seed)
    odds = 1 + 3 * (np.array(classes) == 0)
    true = random.choice(classes, size, p=odds / odds.sum())
    rows = pd.DataFrame({"headline": np.arange(size).astype(str), "score": true})
    return rows, random.normal(0.1 + 0.3 * true, 0.12)


def validated(rows, scores, folds=FOLDS):
    run = Run(
        group="final", name="", model="", label="", settings={}, folds=folds, seed=0, refits=0
    )
    Validation(rows, folds).fill_in(run, scores)
    return run


@given(st.lists(st.tuples(*[st.sampled_from([-1, -0.5, 0.0, 0.5, 1])] * 2), min_size=1))
def test_the_metrics_are_scikit_learns(pairs):
    true, labels = np.array(pairs, float).T
    assert score_classes(true, labels) == pytest.approx(by_scikit_learn(true, labels))


def test_an_interval_of_accuracy_is_the_binomial_one():
    rows, scores = noisy(1500)
    labels = to_labels(scores, [-0.05, 0.25], CLASSES)
    [estimate] = bootstrap(rows, [by_seed([scores], [labels])])
    expected = by_scikit_learn(rows["score"], labels)
    assert estimate.value[3:] == pytest.approx(list(expected.values()))
    spread = np.sqrt(expected["accuracy"] * (1 - expected["accuracy"]) / len(rows))
    assert np.ptp(estimate.interval()[:, 3]) == pytest.approx(2 * 1.96 * spread, rel=0.05)


@pytest.mark.parametrize("classes", [[-1.0, 1.0], CLASSES, [-1.0, -0.5, 0.0, 1.0]])
def test_thresholds_are_as_good_as_a_search_of_all(classes):
    rows, scores = noisy(4000, classes)

    def f1(cuts):
        return score_classes(rows["score"], to_labels(scores, cuts, classes))["macro_f1"]

    best = max(map(f1, combinations(np.linspace(-0.3, 0.4, 20), len(classes) - 1)))
    assert f1(learn_thresholds(scores, rows["score"].to_numpy(), classes)) > best - 0.006


def test_a_model_that_gives_classes_keeps_them_and_a_constant_gives_the_commonest():
    rows, _ = noisy(400)
    assert validated(rows, rows["score"].to_numpy()).cv("macro_f1") == 1
    by_fold = np.zeros(len(rows))
    for number, (_, held) in enumerate(make_folds(rows, **FOLDS)):
        by_fold[held] = number / 100
    assert set(validated(rows, by_fold).out_of_fold_labels) == {0}


@pytest.mark.parametrize("folds", [FOLDS, FOLDS | {"used": 1}])
def test_no_rows_label_has_a_say_in_its_own_threshold(folds):
    rows, scores = noisy(600)
    _, held = stacking_folds(rows, folds)[0]
    spoilt = rows.copy()
    spoilt.loc[held, "score"] = -1.0
    before, after = (validated(x, scores, folds) for x in (rows, spoilt))
    assert (np.array(before.out_of_fold_labels) == after.out_of_fold_labels)[held].all()
    assert before.thresholds != after.thresholds
    assert len(before.fold_scores) == folds.get("used", folds["count"])


def test_the_folds_are_scikit_learns(train):
    rows = train.drop_duplicates("headline").iloc[np.arange(200) % 130]
    groups = pd.factorize(rows["headline"])[0]
    theirs = {"grouped": GroupKFold(7, shuffle=True, random_state=3).split(rows, groups=groups)}
    for scheme, splits in (theirs | {"paper": KFold(7).split(rows)}).items():
        for ours, expected in zip(make_folds(rows, 7, scheme, 3), splits, strict=True):
            assert [x.tolist() for x in ours] == [x.tolist() for x in expected]


def test_probabilities_are_near_the_true_ones():
    rows, scores = noisy(5000)
    new = noisy(1000, seed=1)[1]
    odds = [1, 4, 1] * np.exp(-((new[:, None] - 0.1 - 0.3 * np.array(CLASSES)) ** 2) / 0.0288)
    chances = Calibration.learn(rows["score"], scores, []).probabilities(new)
    assert chances.sum(axis=1) == pytest.approx(1) and chances.min() >= 0
    assert np.abs(chances - odds / odds.sum(axis=1, keepdims=True)).mean() < 0.015


@pytest.mark.parametrize("size", [60, 3000])
def test_ranges_hold_nine_new_scores_in_ten(size):
    random, held = np.random.default_rng(0), []
    for _ in range(40):
        scores = random.uniform(-0.6, 0.6, size + 500)
        true = random.normal(0.8 * scores, 0.05 + 0.2 * np.abs(scores)).clip(-1, 1)
        low, high = Calibration.learn(true[:size], scores[:size], []).ranges(scores[size:])
        held.append(np.mean((low <= true[size:]) & (true[size:] <= high)))
    assert np.mean(held) == pytest.approx(0.9, abs=0.015)


@pytest.mark.parametrize("beside", ["ours", "gold", "none"])
def test_score_takes_classes_that_were_cut_from_the_scores_and_never_the_gold(
    tmp_path, capsys, beside
):
    rows, scores = noisy(200)
    rows["headline"] = "Story " + rows["headline"]
    ours = to_labels(scores, [-0.05, 0.25], CLASSES)
    rows.assign(score=rows["score"].map(WORDS)).to_csv(tmp_path / "gold.csv", index=False)
    labels = {"ours": {"label": ours}, "gold": {"label": rows["score"]}, "none": {}}[beside]
    table = rows[["headline"]].assign(prediction=scores, **labels)
    table.replace({"label": WORDS}).to_csv(tmp_path / "scored.csv", index=False)
    main(["score", str(tmp_path / "gold.csv"), str(tmp_path / "scored.csv"), "--json"])
    expected = by_scikit_learn(rows["score"], ours if beside == "ours" else scores.round() + 0)
    printed = json.loads(capsys.readouterr().out)
    assert {name: printed[name] for name in expected} == pytest.approx(expected)
    assert printed["macro_f1_low"] < printed["macro_f1"] < printed["macro_f1_high"]
