"""Small invented, model-labelled files, in the shapes that people in this field publish."""

import re
import shutil

import pandas as pd
import pytest
import yaml

import tickertone
from tests.paths import CASES
from tickertone.cli import main
from tickertone.errors import InputError

TRUE = [1, -1, 0, 1, -1, 0]
NAMES = ["Quillon Foods", "Brask Marine", "Tolvey Paper", "Ardwick Cable", "Morvane Café"]
NAMES += ["Sennet Glass"]
TICKERS = ["QLFD", "BRSM", "TLVP", "ARWC", "MVNC", "SNTG"]
DAYS = ["2024-04-02", "2024-03-24", "2024-03-15", "2024-03-06", "2024-02-26", "2024-02-17"]
CLASSES = {0: "negative", 1: "positive", 2: "neutral"}
CHOICE = "annotations.result.value.choices"


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("class_order.csv", {"labels": CLASSES}, {"score": TRUE}),
        ("probabilities.json", {"scale": [0, 1]}, {"company": NAMES, "date": DAYS}),
        ("stock_column.csv", {}, {"company": TICKERS, "score": TRUE, "date": DAYS}),
        ("no_header.csv", {}, {"score": TRUE}),
        ("bullish_words.csv", {}, {"score": [1, -1, 0, 0.5, -0.5, 0]}),
        ("plural_header.csv", {}, {"date": DAYS}),
        ("row_names.csv", {}, {"company": TICKERS, "date": DAYS}),
        ("yfinance_nested.json", {}, {"date": DAYS}),
        ("side_tables.json", {}, {"date": DAYS}),
        ("label_studio.json", {"columns": {"score": CHOICE}}, {"company": NAMES, "score": TRUE}),
        ("finnhub.json", {}, {"company": TICKERS, "date": DAYS}),
        ("newsapi.json", {}, {"score": TRUE, "date": DAYS}),
        ("mixed_months.csv", {}, {"date": DAYS}),
        ("finviz_dates.csv", {"columns": {"date": None}}, {"score": TRUE}),
        ("train.parquet", {}, {"company": NAMES, "score": TRUE}),
        ("train.csv.gz", {}, {"company": NAMES, "score": TRUE}),
    ],
)
def test_six_rows(name, settings, expected):
    rows = tickertone.read(CASES / name, **settings)
    assert all(company in text for company, text in zip(NAMES, rows["headline"], strict=True))
    if "date" in rows:
        rows["date"] = rows["date"].dt.strftime("%Y-%m-%d")
    assert rows[list(expected)].to_dict("list") == expected


@pytest.mark.parametrize(
    ("name", "settings", "column", "expected"),
    [
        ("none_label.tsv", {"labels": {"none": "skip"}}, "score", [1, -1, 0, 1, 0]),
        ("gbk.csv", {"encoding": "gbk"}, "company", ["贵州茅台", "万科"]),
        ("macroman.csv", {"encoding": "mac_roman"}, "company", ["Nestlé", "Ostra"]),
        ("conf2.csv", {"columns": {"score": "sentiment"}}, "score", [1, -1, 0]),
        ("lines.txt", {}, "headline", (CASES / "lines.txt").read_text().splitlines()),
        ("lines3.txt", {}, "headline", (CASES / "lines3.txt").read_text().splitlines()),
    ],
)
def test_a_column(name, settings, column, expected):
    assert tickertone.read(CASES / name, **settings)[column].tolist() == expected


def test_entities_read_as_their_characters():
    encoded, plain = (tickertone.read(CASES / f"html_entities{x}.csv") for x in ("", "_decoded"))
    assert encoded.equals(plain)


def test_a_row_for_each_ticker_of_each_item():
    rows = tickertone.read(CASES / "alpha_vantage.json", rows="feed.ticker_sentiment")
    assert len(rows) == 8 and set(rows["company"]) == set(TICKERS)
    assert rows[["company", "score"]][:3].values.tolist() == [
        ["QLFD", 0.2],
        ["BRSM", 0],
        ["BRSM", -0.25],
    ]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("class_order.csv", r"labels: \{0: MEANING, 1: MEANING, 2: MEANING\}"),
        ("probabilities.json", r"scale: \[0, 1\]"),
        ("none_label.tsv", r"row 6: the label 'none'.*data\.labels"),
        ("finviz_dates.csv", "row 2: 'Today 09:05AM' names no day"),
        ("feed.xml", "XML is not read"),
        ("conf2.csv", "ambiguous.*confidence"),
        ("gbk.csv", "row 2: .*encoding"),
        ("macroman.csv", "row 2: .*encoding"),
        ("mixed.csv", "row 2: .*encoding"),
        ("cut1.csv", "row 2: a quotation mark"),
    ],
)
def test_refusals(name, cause):
    with pytest.raises(InputError, match=cause):
        tickertone.read(CASES / name)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("equal.csv", "every label is the same"),
        ("label_studio.json", f"no score column.*{CHOICE}"),
        ("finviz_dates.csv", "names no day"),
    ],
)
def test_init_refuses(tmp_path, name, cause):
    with pytest.raises(SystemExit, match=cause):
        main(["init", str(tmp_path / "new"), "--train", str(CASES / name)])


def test_init_refuses_a_test_file_of_training_rows_and_counts_a_few(tmp_path, capsys):
    train, same, more = (str(CASES / x) for x in ("train.parquet", "train.csv.gz", "gold.csv"))
    with pytest.raises(SystemExit, match="All 6 test rows repeat"):
        main(["init", str(tmp_path / "a"), "--train", train, "--test", same])
    pd.concat([tickertone.read(train)[:2], tickertone.read(more)]).to_csv(
        test := tmp_path / "t.csv"
    )
    main(["init", str(tmp_path / "b"), "--train", train, "--test", str(test)])
    assert "will not be scored: 2." in capsys.readouterr().out


def test_init_keeps_its_reading_options_and_a_compressed_files_format(tmp_path, capsys):
    main(["init", str(tmp_path / "a"), "--train", str(CASES / "train.csv.gz")])
    flags = [part for pair in CLASSES.items() for part in ("--label", "{}={}".format(*pair))]
    main(["init", str(tmp_path / "b"), "--train", str(CASES / "class_order.csv"), *flags])
    assert "  2 = neutral, 0: 2 rows, such as '$TLVP" in capsys.readouterr().out
    for name in "ab":
        data = yaml.safe_load((tmp_path / f"{name}/studies/{name}.yaml").read_text())["data"]
        rows = tickertone.read(tmp_path / name / data["train"], labels=data.get("labels"))
        assert rows["score"].tolist() == TRUE


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("d_us.csv", "date +'date', from 2024-01-02 00:00 to 2024-01-13 00:00"),
        ("d_pubflag.csv", "date +'date', from 2024-01-02"),
        ("no_header.csv", "encoding +cp1252"),
        ("no_header.csv", "company +none"),
        ("bullish_words.csv", "Somewhat-Bearish = negative, -0.5: 1 row, such as 'Morvane"),
        ("equal.csv", "Every label is the same"),
    ],
)
def test_check_says_what_it_understood(capsys, name, line):
    main(["check", str(CASES / name)])
    assert re.search(line, capsys.readouterr().out)


def test_predict_never_overwrites_its_input(tmp_path):
    file = shutil.copy(CASES / "semi.csv", tmp_path)
    with pytest.raises(SystemExit, match="would overwrite the input"):
        main(["predict", file, "-o", f"{tmp_path}/./semi.csv"])


FEED_TICKERS = ["HLVN", "TSLY", "QRVK", "HLVN"]
FEED_TIMES = [f"2024-03-0{day} 15:00" for day in (4, 5, 6, 7)]
FEED_SCORES = [1, -1, 0, -1]


@pytest.mark.parametrize(
    ("name", "settings", "expected"),
    [
        ("symbols_list.json", {}, {"company": FEED_TICKERS, "date": FEED_TIMES}),
        ("ticker_symbol.csv", {}, {"company": FEED_TICKERS}),
        ("gdelt_seendate.json", {}, {"date": FEED_TIMES}),
        ("eikon.csv", {}, {"date": FEED_TIMES}),
        ("pushshift.jsonl", {"columns": {"score": None}}, {"date": FEED_TIMES}),
        ("benzinga.json", {}, {"date": [x.replace("15:00", "14:05") for x in FEED_TIMES]}),
        ("benzinga.json", {}, {"company": FEED_TICKERS}),
        ("instruction_rows.jsonl", {}, {"score": [1, -0.5, 0, -0.25]}),
        ("prodigy_choice.jsonl", {}, {"score": FEED_SCORES}),
        ("prodigy_reject.jsonl", {}, {"id": [1, 4], "score": [1, -1]}),
        ("argilla.json", {}, {"score": FEED_SCORES}),
        ("polygon_insights.json", {"rows": "results.insights"}, {"score": FEED_SCORES}),
        ("several_tickers.csv", {}, {"company": ["HLVN", "TSLY", "HLVN"]}),
    ],
)
def test_exports_of_feeds_and_labelling_tools(name, settings, expected):
    rows = tickertone.read(CASES / name, **settings)
    if "date" in rows:
        rows["date"] = rows["date"].dt.strftime("%Y-%m-%d %H:%M")
    assert rows[list(expected)].to_dict("list") == expected


def test_votes_are_no_sentiment():
    with pytest.raises(InputError, match="from 3 to 123 may be counts"):
        tickertone.read(CASES / "pushshift.jsonl")


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("polygon_insights.json", "'insights.sentiment'. To read it: --rows results.insights"),
        ("prodigy_reject.jsonl", "1 row: 'answer' is reject"),
        ("label_studio.json", f"--column score={CHOICE}"),
    ],
)
def test_check_names_what_it_did_not_use(capsys, name, line):
    main(["check", str(CASES / name)])
    assert line in capsys.readouterr().out
