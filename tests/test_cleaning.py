"""Headline cleaning and the deduplication key."""

import pandas as pd
import pytest

import tickertone
from tickertone.cli import main
from tickertone.text.cleaning import clean_headline
from tickertone.text.repeats import compute_story_keys, get_deduplication_key, headline_key

DAMAGED_AND_CLEAN = [
    ("Ostra didnt meet its forecast", "Ostra didn't meet its forecast"),
    ("Ostra Cant Grow Fast Enough", "Ostra Can't Grow Fast Enough"),
    ("OSTRA WONT RECOVER", "OSTRA WON'T RECOVER"),
    ("Ostra isn t profitable", "Ostra isn't profitable"),
    ("Ostra doesn`t grow", "Ostra doesn't grow"),
    ("<p><b>Ostra</b> profit<br/>falls</p>", "Ostra profit falls"),
    ('<a href="https://a.example/win">Ostra</a>\'s sales drop', "Ostra's sales drop"),
    ("<![CDATA[Ostra sales drop]]><!-- best --><style>p {}</style>", "Ostra sales drop"),
    (
        "Ostra profit $1 , 050 million vs $900 million",
        "Ostra profit $1,050 million vs $900 million",
    ),
    (
        "Ostra revenue $1 . 9 billion vs $2 . 4 billion",
        "Ostra revenue $1.9 billion vs $2.4 billion",
    ),
    ("Ostra cuts 12 , 345 , 678 . 25 to $2024 . 50", "Ostra cuts 12,345,678.25 to $2024.50"),
    ("Ostra sells 1 , 20 , 000 units", "Ostra sells 1,20,000 units"),
]
CLEAN = [
    "Ostra can't grow, and won\u2019t",
    "Ostra <OST.N> and Brill <B> gain <5% as Kellan <AAPL> adds >2%",
    "Ostra sells $CANT (WONT) at https://a.example/dont-buy",
    "Ostra is wont to overspend, as is its wont",
    "Ostra Haven T-shirts sell in Canton",
    "In 2023, 500 stores closed. 12 more will",
    "Ostra meets on March 4 , 2024",
    "In 2006 , 452 stores closed , and on May 4 , 500 more",
    "Ostra fell in 2023 . 5 reasons to buy sizes 10 , 20 , 100-120",
]


@pytest.mark.parametrize(("damaged", "expected"), DAMAGED_AND_CLEAN)
def test_damaged_text_becomes_its_clean_form(damaged, expected):
    assert clean_headline(damaged) == expected


@pytest.mark.parametrize("text", CLEAN + [clean for _, clean in DAMAGED_AND_CLEAN])
def test_clean_text_is_unchanged(text):
    assert clean_headline(text) == text


def test_damaged_text_scores_as_its_clean_form_in_every_interface(tmp_path):
    damaged, clean = map(list, zip(*DAMAGED_AND_CLEAN, strict=True))
    rows = pd.DataFrame({"headline": damaged, "company": "Ostra", "score": -0.5})
    rows.to_csv(input_path := tmp_path / "rows.csv", index=False)
    predictor = tickertone.load("builtin")
    expected = predictor.predict(rows.assign(headline=clean))
    assert predictor.predict(rows) == pytest.approx(expected)
    assert tickertone.read(input_path)["headline"].tolist() == clean  # what training reads
    main(["predict", str(input_path), "--model", "builtin", "-o", str(tmp_path / "scored.csv")])
    scored = pd.read_csv(tmp_path / "scored.csv")
    assert scored["prediction"].tolist() == pytest.approx(expected, abs=2e-6)
    assert scored["headline"].tolist() == damaged


@pytest.mark.parametrize("story", ["Ostra warns on profit", "Ostra Warns On Profit"])
@pytest.mark.parametrize(
    "credit",
    [
        "- Stock Lantern",
        "- Simply Shares",
        "\u2013 24/7 Market St.",
        "- Trader\u2019s Almanac",
        "- quillshares.st",
        "- Stock Lantern - Reuters",
        "- Reuters - Stock Lantern",
    ],
)
def test_a_publisher_credit_is_not_part_of_the_deduplication_key(story, credit):
    assert get_deduplication_key(f"{story} {credit}") == "ostrawarnsonprofit"


@pytest.mark.parametrize(
    "ending", ["Shares Fall", "Part 2", "Q3 2024", "Time To Buy", "Rating Downgrade", "CEO quits"]
)
def test_news_after_a_dash_is_part_of_the_deduplication_key(ending):
    assert get_deduplication_key(f"Ostra reports results - {ending}") != "ostrareportsresults"


def test_the_key_that_saved_models_hash_is_stable():
    assert headline_key("RPT-Ostra cuts jobs - Stock Lantern") == "ostracutsjobsstocklantern"


def test_story_keys_of_a_column_equal_those_of_its_rows():
    prefixes = ["", "UPDATE 2-", "(Reuters) ", " É "]
    suffixes = ["", "...", " - Reuters.", " | Daily Post", " - Stock Lantern", " - a.st", " via @x"]
    texts = [f"{x}Ostra\u2019s Q1_net up 5%{y}" for x in prefixes for y in suffixes] * 2
    keys = compute_story_keys(pd.Series(texts, dtype="str"))
    assert keys.tolist() == list(map(get_deduplication_key, texts))
