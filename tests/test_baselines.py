"""The baselines, and the models that learn classes directly, each against its own library."""

import json

import numpy as np
import pandas as pd
import pytest
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from transformers import AutoModelForSequenceClassification, pipeline
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from tests.defaults import default_model
from tests.paths import ROOT
from tests.tiny_encoder import save_tiny_encoder
from tickertone.errors import InputError
from tickertone.models.custom.estimator import Custom
from tickertone.tables.options import ReadOptions
from tickertone.workflow.steps import column

LABELS = {
    "graded": lambda scores: scores,
    "three": lambda scores: np.sign(scores) * (scores.abs() > 0.2),
    "two": lambda scores: (scores > 0) * 2.0 - 1,
}


@pytest.mark.parametrize("kind", LABELS)
@pytest.mark.parametrize(
    ("terms", "options"),
    [
        ("words", {"ngram_range": (1, 2)}),
        ("characters", {"analyzer": "char", "ngram_range": (1, 4)}),
    ],
)
def test_tfidf_is_scikit_learns(train, unseen, tmp_path, kind, terms, options):
    rows, labels = train[:300], LABELS[kind](train["score"][:300])
    linear = Ridge(0.5) if kind == "graded" else LogisticRegression(alpha=0.1, solver="newton-cg")
    plain = make_pipeline(TfidfVectorizer(sublinear_tf=True, **options), linear)
    plain.fit(rows["headline"], labels)
    new = pd.concat([unseen, unseen[:1].assign(headline="")])
    if kind == "graded":
        expected = plain.predict(new["headline"]).clip(-1, 1)
    else:
        expected = plain.predict_proba(new["headline"]) @ plain.classes_
    default_model("tfidf", terms=terms).fit(rows, labels).write(tmp_path)
    saved = default_model("tfidf", terms=terms).read(tmp_path)
    assert saved.predict(new) == pytest.approx(expected, abs=2e-3)


def test_vader_gives_its_compound_score(unseen):
    analyser = SentimentIntensityAnalyzer()
    expected = [analyser.polarity_scores(each)["compound"] for each in unseen["headline"]]
    assert default_model("vader").predict(unseen).tolist() == expected


def save_classifier(folder, texts, names):
    save_tiny_encoder(folder, texts)
    network = AutoModelForSequenceClassification.from_pretrained(
        folder, id2label=dict(enumerate(names))
    )
    torch.nn.init.normal_(network.classifier.weight, std=3)
    network.save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize(
    ("meanings", "declared"),
    [
        ({"positive": 1, "negative": -1, "neutral": 0}, {}),
        ({"Neutral": 0, "Positive": 1, "Negative": -1}, {}),
        ({"Bearish": -1, "Bullish": 1}, {}),
        ({"LABEL_0": 1, "LABEL_1": -0.5}, {"LABEL_0": "positive", "LABEL_1": -0.5}),
    ],
)
def test_a_classifiers_labels_are_read_from_its_config(unseen, tmp_path, meanings, declared):
    rows = unseen[:20]
    source = save_classifier(tmp_path / "hub", rows["headline"], meanings)
    answers = pipeline("text-classification", source, top_k=None)(rows["headline"].tolist())
    expected = [sum(x["score"] * meanings[x["label"]] for x in each) for each in answers]
    model = default_model("classifier", source=source, labels=declared).fit(rows, rows["score"])
    model.write(tmp_path / "saved")
    assert model.read(tmp_path / "saved").predict(rows) == pytest.approx(expected, abs=1e-5)


def test_labels_that_say_nothing_and_a_bare_encoder_are_refused(unseen, tmp_path):
    for source, cause in {
        save_classifier(tmp_path / "a", ["up"], ["0", "1"]): "do not say which is good news",
        str(save_tiny_encoder(tmp_path / "b", ["up"])): "lacks 2 of the weights",
    }.items():
        with pytest.raises(InputError, match=cause):
            default_model("classifier", source=source).fit(unseen, unseen["score"])


def test_the_transformer_learns_classes(tmp_path):
    meanings = {"soars": 1.0, "meets": 0.0, "slumps": -1.0}
    rows = pd.DataFrame({"headline": [f"profit {x}" for x in meanings] * 30, "company": ""})
    encoder = str(save_tiny_encoder(tmp_path / "encoder", rows["headline"]))
    model = default_model("transformer", encoder=encoder, epochs=25, learning_rate=0.01)
    model.fit(rows, [*meanings.values()] * 30).write(tmp_path / "saved")
    linked = rows[:3].assign(headline=rows["headline"][:3] + " https://t.co/a1")
    assert model.read(tmp_path / "saved").predict(linked) == pytest.approx([1, 0, -1], abs=0.1)
    assert model.head_.out_features == 3


def test_a_users_classifier_is_trained_on_the_classes(train, unseen, monkeypatch):
    monkeypatch.chdir(ROOT / "tests")
    labels = LABELS["three"](train["score"])
    plain = make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(train["headline"], labels)
    model = Custom(estimator="own_models:logistic", seed=0)
    expected = plain.predict_proba(unseen["headline"]) @ plain.classes_
    assert model.fit(train, labels).predict(unseen) == pytest.approx(expected, abs=1e-4)
    with pytest.raises(InputError, match="it is a classifier, and the labels are graded"):
        model.fit(train, train["score"])


@pytest.mark.parametrize(
    ("name", "scale", "cause"),
    [
        ("vendor", None, "models.v: .*Declare the scale, as `models.v.scale`"),
        ("gappy", (0, 1), r"row 3: no score. To count such rows as neutral, set `models.v.labels"),
        ("label", None, "holds the true labels"),
        ("missing", None, "has no score column"),
    ],
)
def test_a_column_that_cannot_be_trusted_is_refused(tmp_path, name, scale, cause):
    (file := tmp_path / "rows.csv").write_text(
        "headline,label,vendor,gappy\nUp,positive,0.9,0.9\nDown,negative,0.2,\n"
    )
    with pytest.raises(InputError, match=cause):
        column.write_column(
            tmp_path / "scores.json",
            [file],
            ReadOptions(),
            ReadOptions(columns={"score": name}, scale=scale),
            "v",
        )
    column.write_column(
        tmp_path / "scores.json",
        [file],
        ReadOptions(),
        ReadOptions(columns={"score": "vendor"}, scale=(0, 1)),
        "v",
    )
    assert list(json.loads((tmp_path / "scores.json").read_text()).values()) == [0.8, -0.6]
