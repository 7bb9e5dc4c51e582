"""`tickertone score` takes the right column, rows and scale, or refuses."""

import json

import numpy as np
import pandas as pd
import pytest

import tickertone
from tests.paths import CASES
from tickertone.cli import main

TRUE = np.array([0.8, -0.6, -0.3])
HEADLINES = ["Ostra profit soars", "Brill warns on profit", "Vexa cuts jobs"]


@pytest.fixture
def score(tmp_path, capsys):
    def run(predictions, *flags, gold=CASES / "gold.csv"):
        if isinstance(predictions, dict):
            pd.DataFrame(predictions).to_csv(predictions := tmp_path / "given.csv", index=False)
        main(["score", str(gold), str(predictions), "--json", *flags])
        return json.loads(capsys.readouterr().out)

    return run


def cosine(predicted, true=TRUE):
    return pytest.approx(np.dot(true, predicted) / np.linalg.norm(true) / np.linalg.norm(predicted))


def test_the_predictions_are_scored_and_named_and_not_the_gold_beside_them(score, caplog):
    printed = score(CASES / "pred_named_predicted.csv")
    assert printed["metric1"] == cosine([-0.5, 0.5, 0.4])
    assert printed["metric1_low"] < printed["metric1"] < printed["metric1_high"]
    assert "prediction from 'predicted'" in caplog.text


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"sentiment": TRUE}, "these are the gold scores"),
        ({"sentiment": TRUE.round(), "finbert": -TRUE}, "which of 'sentiment', 'finbert'"),
        ({"label": ["positive", "negative", "negative"], "pred": [0.9] * 3}, "a confidence"),
        ({"prediction": TRUE, "predictionV2": -TRUE}, "could each be the predictions"),
        ({"mine": TRUE}, "which of 'mine' holds"),
        ({"prediction": [90, 20, 35]}, "from 20 to 90.*--prediction-scale"),
        ({"prediction": [0.9, 0.2, 0.35]}, "--prediction-scale"),
        ({"prediction": [2, 0, 1]}, "--prediction-scale"),
        ({"prediction": [0.5, None, 0.1], "id": [1, 2, 3]}, "gold row 2"),
        ({"prediction": TRUE, "headline": HEADLINES[::-1]}, "has 'Vexa cuts jobs' where"),
        ({"prediction": TRUE, "id": [1, 2, 3], "company": ["Vexa"] * 3}, "ids agree"),
    ],
)
def test_refusals(score, columns, cause):
    with pytest.raises(SystemExit, match=cause):
        score(columns)


def test_ids_that_agree_need_headlines_that_agree(score):
    with pytest.raises(SystemExit, match="ids agree"):
        score(CASES / "pred_other_rows.csv")
    lowered = {"id": [1, 2, 3], "text": [f"{x.lower()}." for x in HEADLINES], "pred": [1.2, 0, -1]}
    assert score(lowered)["metric1"] == cosine([1.2, 0, -1])


def test_a_column_and_a_scale_can_be_declared(score):
    flags = ["--column", "prediction=mine", "--prediction-scale", "0", "100"]
    assert score({"mine": [90, 20, 35]}, *flags)["metric3"] == pytest.approx(1)


def test_a_declared_scale_holds_only_for_the_files_that_are_on_it(tmp_path, capsys):
    for name, times in (("small", 1), ("large", 100)):
        pd.DataFrame({"prediction": times * TRUE / 2}).to_csv(tmp_path / f"{name}.csv")
    files = [str(CASES / "gold.csv"), *map(str, tmp_path.iterdir())]
    main(["score", *files, "--prediction-scale", "-100", "100", "--json"])
    first, second = json.loads(capsys.readouterr().out)["scores"].values()
    assert first == pytest.approx(second) and first["metric3"] == pytest.approx(1 - 1.7 / 6)


@pytest.mark.parametrize("form", ["split", "columns", "lines", "row numbers"])
def test_predictions_keep_their_rows_as_researchers_save_them(score, tmp_path, form):
    frame = pd.DataFrame({"prediction": TRUE}, index=[1, 2, 3]).sort_values("prediction")
    file, gold = tmp_path / "given.json", CASES / "gold.csv"
    if form == "lines":
        np.savetxt(file := tmp_path / "given.txt", TRUE)
    else:
        frame.to_json(file, orient=form.replace("row numbers", "index"))
    if form == "row numbers":
        pd.read_csv(gold).drop(columns="id").to_csv(gold := tmp_path / "gold.csv", index=False)
    assert score(file, gold=gold)["metric3"] == pytest.approx(1)


def test_a_whole_number_is_one_id_however_it_is_written(score):
    true = tickertone.read(CASES / "float_ids.csv")["score"]
    predicted = pd.read_json(file := CASES / "float_ids_pred.json")["sentiment score"]
    assert score(file, gold=CASES / "float_ids.csv")["metric1"] == cosine(predicted, true)


@pytest.mark.parametrize("predicted", [[1, 0, 2, 1, 0, 2], [1, 0, 1, 0]])
def test_the_golds_labels_hold_for_classes_and_its_skipped_rows_may_be_absent(score, predicted):
    flags = ["--label", "0=negative", "--label", "1=positive", "--label", "2=skip"]
    printed = score({"prediction": predicted}, *flags, gold=CASES / "class_order.csv")
    assert printed["metric3"] == pytest.approx(1)
