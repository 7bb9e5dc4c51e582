import json
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_similarity

import tickertone
from tickertone.cli import main
from tickertone.data.rows import read_rows
from tickertone.errors import InputError


def score_sentences(predicted, true):
    headlines = [number for number, sentence in enumerate(true) for _ in sentence]
    scores = tickertone.score(np.concatenate(true), np.concatenate(predicted), headlines)
    return list(scores.values())


@pytest.mark.parametrize(
    ("predicted", "true", "expected"),
    [
        ([[0.2], [0.5]], [[-0.4], [-0.1]], [-0.585, -1, 0]),
        ([[0.9], [0.2]], [[0.8], [0.3]], [0.990, 1, 0.9]),
        ([[0.2, 0.3]], [[-0.1, -0.2]], [-0.992, -0.992, -0.992]),
        ([[0.5, -0.2]], [[0.4, 0.1]], [0.811, 0.811, 0.811]),
        ([[0.0]], [[0.3]], [0, 0, 0.7]),
    ],
)
def test_worked_examples(predicted, true, expected):
    assert score_sentences(predicted, true) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("gold", ["json", "csv"])
@pytest.mark.parametrize(
    ("submission", "published"),
    [
        ("early_stopping_submission.json", [0.731957, 0.619829, 0.692441]),
        ("tweeked_lstm_submission.json", [0.728948, 0.615511, 0.686443]),
    ],
)
def test_the_authors_submissions_get_their_published_scores(
    mirror, capsys, gold, submission, published
):
    folder = mirror / "semeval"
    files = [folder / f"Headlines_Testdata_withscores.{gold}", folder / submission]
    main(["score", *map(str, files), "--json"])
    assert list(json.loads(capsys.readouterr().out).values())[:3] == pytest.approx(
        published, abs=1e-6
    )


def test_zeros_bend_the_metrics_on_the_test_set(mirror):
    gold = read_rows(mirror / "semeval/Headlines_Testdata_withscores.json")
    perfect = tickertone.score(gold["score"], gold["score"], gold["headline"])
    silent = tickertone.score(gold["score"], np.zeros(len(gold)), gold["headline"])
    assert list(perfect.values()) == pytest.approx([1, 0.978, 0.996], abs=5e-4)
    assert list(silent.values()) == pytest.approx([0, 0, 0.568], abs=5e-4)


SCORES = st.integers(-10, 10).map(lambda tenths: tenths / 10)


@given(st.lists(st.tuples(st.integers(0, 5), SCORES, SCORES), min_size=1, max_size=12))
def test_the_metrics_follow_their_formulas(rows):
    def cosine(pairs):
        return cosine_similarity(np.transpose(pairs))[0, 1]

    def credit(pairs):
        (true, predicted), *others = pairs
        if others:
            return len(pairs) * cosine(pairs)
        return 0 if true * predicted < 0 else 1 - abs(true - predicted)

    sentences = defaultdict(list)
    for headline, *pair in rows:
        sentences[headline].append(pair)
    expected = [
        cosine([pair for _, *pair in rows]),
        np.mean([cosine(pairs) for pairs in sentences.values()]),
        sum(credit(pairs) for pairs in sentences.values()) / len(rows),
    ]
    headlines, true, predicted = zip(*rows, strict=True)
    assert list(tickertone.score(true, predicted, headlines).values()) == pytest.approx(expected)


@pytest.mark.parametrize("predicted", [[0.1], [0.1, np.nan], [[0.1], [0.2]]])
def test_unusable_predictions_are_refused(predicted):
    with pytest.raises(InputError):
        tickertone.score([0.1, 0.2], predicted, ["a", "b"])
