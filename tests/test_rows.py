import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickertone.data.rows import read_rows
from tickertone.errors import InputError
from tickertone.experiment.folds import hold_out, make_folds
from tickertone.experiment.matching import sort_by_ids
from tickertone.experiment.prepared import as_prepared, load_prepared

ROW = {"id": 719890387314335744, "company": "NA", "title": "NA gains", "sentiment": -0.4}


def written(tmp_path, rows):
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    return tmp_path / "rows.json"


def test_semevals_json_and_csv_hold_the_same_rows(mirror):
    from_json = read_rows(mirror / "semeval/Headline_Trainingdata.json")
    from_csv = read_rows(mirror / "semeval/Headlines_Trainingdata.csv")
    assert (len(from_json), from_json["headline"].nunique()) == (1142, 960)
    assert from_csv["score"].tolist() == from_json["score"].tolist()


def test_a_long_id_and_a_company_called_na_survive(tmp_path):
    (tmp_path / "prepared.json").write_text(as_prepared(read_rows(written(tmp_path, [ROW]))))
    assert load_prepared(tmp_path / "prepared.json").iloc[0].tolist() == [
        ROW["id"],
        "NA gains",
        "NA",
        -0.4,
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sentiment": 3}, "outside"),
        ({"sentiment": "high"}, "not a number"),
        ({"sentiment": None}, "no "),
        ({"title": " "}, "no "),
    ],
)
def test_a_bad_row_is_named(tmp_path, change, message):
    with pytest.raises(InputError, match=f"rows.json, row 2: .*{message}"):
        read_rows(written(tmp_path, [ROW, ROW | change]))


def test_repeated_ids_pair_off_in_order():
    rows = pd.DataFrame({"id": ["3", "2", "2"], "value": ["c", "a", "b"]})
    matched = sort_by_ids(pd.DataFrame({"id": [2, 3, 2]}), rows, "a file")
    assert matched["value"].tolist() == ["a", "c", "b"]


def test_missing_and_extra_rows_are_named():
    with pytest.raises(InputError, match=r"2 missing \(id 2, 3\) and 1 extra \(id 9\)"):
        sort_by_ids(pd.DataFrame({"id": [2, 2, 3]}), pd.DataFrame({"id": [2, 9]}), "a file")


def test_no_headline_is_on_both_sides_of_a_split(train):
    shouted = train.assign(headline=train["headline"].str.upper() + "!")
    rows = pd.concat([train, shouted], ignore_index=True)
    folds = make_folds(rows, 10, "grouped", seed=0)
    originals = np.tile(train["headline"], 2)
    for fitted, held in [*folds, hold_out(rows, 0.1, seed=0)]:
        assert len(held) and not set(originals[fitted]) & set(originals[held])
    assert sorted(np.concatenate([held for _, held in folds])) == list(range(len(rows)))


def test_the_papers_folds_are_runs_of_rows(train):
    folds = make_folds(train[:6], 3, "paper", seed=0)
    assert [held.tolist() for _, held in folds] == [[0, 1], [2, 3], [4, 5]]


def test_paired_folds_are_made_of_the_shared_ones(train):
    ten = [set(held) for _, held in make_folds(train, 10, "grouped", seed=0)]
    five = [set(held) for _, held in make_folds(train, 10, "grouped", seed=0, paired=True)]
    assert five == [first | second for first, second in zip(ten[::2], ten[1::2], strict=True)]


def test_folds_by_company_share_neither_a_company_nor_a_headline(train):
    for fitted, held in [*make_folds(train, 5, "company", 0), hold_out(train, 0.2, 0, "company")]:
        for column in ("company", "headline"):
            assert not set(train[column][fitted]) & set(train[column][held])


@given(st.lists(st.integers(1, 9), min_size=5, max_size=60).filter(lambda days: len(set(days)) > 4))
def test_forward_in_time_a_model_sees_only_the_past(days):
    rows = pd.DataFrame(
        {"headline": map(str, range(len(days))), "date": [f"2024-01-0{d}" for d in days]}
    )
    folds = make_folds(rows, 4, "time", 0)
    for fitted, held in [
        *folds,
        *make_folds(rows, 4, "time", 0, True),
        hold_out(rows, 0.2, 0, "time"),
    ]:
        assert fitted.tolist() == np.flatnonzero(rows["date"] < rows["date"][held].min()).tolist()
    assert sorted([*folds[0][0], *np.concatenate([held for _, held in folds])]) == list(rows.index)


def test_too_few_headlines_for_the_folds(train):
    with pytest.raises(InputError, match="too few for 10 folds"):
        make_folds(train[:5], 10, "grouped", seed=0)


def test_sentfin_keeps_names_with_apostrophes(tmp_path):
    file = tmp_path / "sentfin.csv"
    file.write_text("Title,Decisions\nA title,\"{'Dr Oak's': 'negative', 'NA': 'neutral'}\"\n")
    assert read_rows(file)[["company", "score"]].values.tolist() == [
        ["Dr Oak's", -1],
        ["NA", 0],
    ]
