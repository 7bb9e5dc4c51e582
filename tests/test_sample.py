"""The bundled sample: its labelled rows and the generator of unlabelled headlines."""

import json
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from tickertone.data import sample_corpus
from tickertone.data.sample_corpus import generate_headlines

SAMPLE = Path(sample_corpus.__file__).parent / "sample"
TRAIN = json.loads((SAMPLE / "train.json").read_text(encoding="utf-8"))
TEST = json.loads((SAMPLE / "test.json").read_text(encoding="utf-8"))
ROWS = TRAIN + TEST
each_split = pytest.mark.parametrize("rows", [TRAIN, TEST], ids=["train", "test"])


def words(text):
    return re.findall(r"[a-z]+", text.lower())


def two_company_scores(rows):
    scores = defaultdict(dict)
    for row in rows:
        scores[row["title"]][row["company"]] = row["sentiment"]
    return [tuple(found.values()) for found in scores.values() if len(found) == 2]


@pytest.fixture(scope="module")
def corpus():
    return list(generate_headlines(60_000, seed=0))


def test_there_are_enough_rows():
    assert len(TRAIN) >= 560
    assert len(TEST) >= 160


def test_rows_have_the_semeval_fields():
    for row in ROWS:
        assert set(row) == {"id", "company", "title", "sentiment"}
        assert row["company"].split()[0] in row["title"]


def test_ids_are_unique():
    assert len({row["id"] for row in ROWS}) == len(ROWS)


def test_scores_are_in_range():
    assert all(-1 <= row["sentiment"] <= 1 for row in ROWS)


@each_split
def test_a_fifth_of_headlines_name_two_companies(rows):
    titles = {row["title"] for row in rows}
    assert 0.20 <= len(two_company_scores(rows)) / len(titles) <= 0.22


@each_split
def test_most_two_company_headlines_have_opposite_signs(rows):
    pairs = two_company_scores(rows)
    assert sum(first * second < 0 for first, second in pairs) > len(pairs) / 2


def test_no_title_is_in_both_splits():
    assert not {row["title"] for row in TRAIN} & {row["title"] for row in TEST}


def test_headlines_stay_distinct_without_companies_and_numbers():
    name_words = {word for row in ROWS for word in words(row["company"])}
    titles = {row["title"] for row in ROWS}
    masked = {tuple(word for word in words(title) if word not in name_words) for title in titles}
    assert len(masked) == len(titles)


def test_the_seed_decides_the_generated_headlines():
    first = list(generate_headlines(50, seed=1))
    assert first == list(generate_headlines(50, seed=1))
    assert first != list(generate_headlines(50, seed=2))


def test_every_slot_is_filled(corpus):
    assert len(corpus) == 60_000
    assert not [headline for headline in corpus if "{" in headline or "}" in headline]


def test_the_corpus_holds_no_labelled_headline(corpus):
    assert not {headline.lower() for headline in corpus} & {row["title"].lower() for row in ROWS}


def test_the_corpus_covers_the_training_vocabulary(corpus):
    counts = Counter(words(" ".join(corpus)))
    tokens = [word for row in TRAIN for word in words(row["title"])]
    assert sum(counts[word] >= 5 for word in tokens) / len(tokens) >= 0.85
