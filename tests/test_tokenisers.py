import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tickertone import tokenise
from tickertone.errors import InputError
from tickertone.text.replacement import COMPANY, NEGATIVE, POSITIVE, Replacer
from tickertone.text.tokenisers import tokenise_lines


@pytest.mark.parametrize("half", [0, 1], ids=["written from", "held out"])
def test_agreement_with_unitok(mirror, half):
    lines = (mirror / "expected/unitok_tokens.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines[half::2]]
    assert sum(tokenise(row["text"]) == row["tokens"] for row in rows) / len(rows) >= 0.97


def test_whitespace_keeps_punctuation_attached():
    assert tokenise(" Ostra's sales,\tup ", "whitespace") == ["ostra's", "sales,", "up"]


def test_typography_changes_no_token():
    assert tokenise("Cafe\u0301 Ostra\u2019s\u00a0\u201cwin\u201d") == tokenise(
        'Café Ostra\'s "win"'
    )


def test_an_unknown_tokeniser_is_named_with_the_choices():
    with pytest.raises(InputError, match=r"'spacy'.*whitespace, unitok"):
        tokenise("text", "spacy")


@given(st.lists(st.text("ab n't.-$1,A\té"), max_size=5))
def test_the_corpus_is_tokenised_as_headlines_are(lines):
    tokenised = tokenise_lines("".join(f"{line}\n" for line in lines))
    assert tokenised == "".join(" ".join(tokenise(line)) + "\n" for line in lines)
    assert "".join(tokenised.split()) == "".join("".join(lines).lower().split())


def test_the_papers_example_of_replacement():
    names = [("astrazeneca",), ("astrazeneca", "plc"), ("dixons",)]
    replace = Replacer(
        dict.fromkeys(names, COMPANY) | {("improved",): POSITIVE, ("poorly",): NEGATIVE}
    )
    text = "AstraZeneca PLC had an improved performance where as Dixons performed poorly"
    expected = "companyname had an posword performance where as companyname performed negword"
    assert replace(tokenise(text)) == expected.split()
