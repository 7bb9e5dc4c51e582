import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import tickertone
from tickertone.data import chunks, frames
from tickertone.data.rows import LABELLED, UNLABELLED, read_rows
from tickertone.errors import InputError
from tickertone.tables.options import ReadOptions

HEADER = ["id", "title", "company", "sentiment"]
ROWS = [
    ["719890387314335744", "Café Brûlé gains £5m, beats forecast", "Café Brûlé", 0.43],
    ["2", '"Bad bank" chief quits Ostra\'s board', "Ostra", -0.25],
    ["3", "NA holds; outlook flat", "NA", 0.0],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def delimited(rows=(HEADER, *ROWS), **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


@pytest.fixture
def write(tmp_path):
    def write(text, name="rows.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def workbook(tmp_path):
    def workbook(*sheets):
        book = openpyxl.Workbook()
        for rows in sheets:
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "rows.xlsx")
        return tmp_path / "rows.xlsx"

    return workbook


def values(file, roles=LABELLED, **options):
    return read_rows(file, roles, ReadOptions(**options)).values.tolist()


def stream_rows(file, **options):
    return ((x.cells, x.inputs) for x in chunks.iter_chunks(file, ReadOptions(**options)))


def test_the_frame_has_the_asked_columns_and_types(write):
    frame = read_rows(write(delimited()), ("score", "headline", "id"))
    assert list(frame.dtypes.items()) == [("score", float), ("headline", object), ("id", object)]
    assert isinstance(frame.index, pd.RangeIndex)


TWINS = {
    "clean.csv": delimited(),
    "tabs.tsv": delimited(delimiter="\t"),
    "tabs.txt": delimited(delimiter="\t"),
    "unquoted.tsv": "\n".join("\t".join(map(str, row)) for row in [HEADER, *ROWS]),
    "pipes.csv": delimited(delimiter="|"),
    "tildes.csv": delimited(delimiter="~"),
    "spaces.csv": delimited(delimiter=" ", quoting=csv.QUOTE_NONNUMERIC),
    "decimal_comma.csv": delimited(delimiter=";").replace("0.", "0,"),
    "backslashes.csv": delimited(doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "commas_in_a_name.csv": delimited([[*HEADER, "a, b, c, d, e, f, g"], *ROWS], delimiter=";"),
    "grid.json": json.dumps([HEADER, *ROWS]),
    "old_mac.csv": delimited(lineterminator="\r"),
    "trailing.csv": delimited([HEADER, *([*row, ""] for row in ROWS)]),
    "short.csv": delimited([[*HEADER, "notes"], *ROWS]),
    "empty_rows.csv": delimited([[], HEADER, [], ROWS[0], ["", " ", "", ""], *ROWS[1:], []]),
    "titled.csv": "Sentiment, by company\nCompany;all\n\n" + delimited(delimiter=";"),
    "other_names.csv": delimited([["ID", " Sentence ", "TICKER", "Sentiment_Score"], *ROWS]),
    "list.json": json.dumps(RECORDS, ensure_ascii=False),
    "wrapped.json": json.dumps({"source": "desk", "data": RECORDS}),
    "lines.jsonl": "\n\n".join(json.dumps(record, ensure_ascii=False) for record in RECORDS),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", TWINS)
def test_an_ordinary_file_reads_as_a_clean_one(write, name, encoding):
    file = write(TWINS[name], name, encoding)
    assert values(file) == ROWS
    [(_, texts)] = stream_rows(file)
    assert texts.values.tolist() == [row[1:3] for row in ROWS]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("rows_before", [0, 20_000])
@pytest.mark.parametrize("headline", ["Ostra launches PipeStix™", "€5m", "Nestlé"])
def test_one_odd_character_early_or_late(write, headline, rows_before, encoding):
    file = write("title\n" + "Ostra gains\n" * rows_before + headline, encoding=encoding)
    assert values(file, ["headline"])[-1] == [headline]


def test_mixed_encodings_are_refused_in_either_order(write):
    for first, last in (("utf-8", "latin-1"), ("latin-1", "utf-8")):
        file = write("title\nCafé gains\n" + "Ostra gains\n" * 20_000, encoding=first)
        file.write_bytes(file.read_bytes() + "Brûlé falls".encode(last))
        with pytest.raises(InputError, match=r"row 20003: .*another encoding, or mixes two"):
            read_rows(file, UNLABELLED)


@pytest.mark.parametrize(
    ("headline", "encoding"),
    [
        ("Газпром увеличил прибыль", "cp1251"),
        ("トヨタ、最高益を更新", "shift_jis"),
        ("台積電獲利大增", "big5"),
        ("Spółka podniosła prognozę", "cp1250"),
        ("Ostra won\u2019t cut", "mac_roman"),
    ],
)
def test_another_code_page_is_refused_until_it_is_named(write, headline, encoding):
    file = write(f"title\nOstra gains\n{headline}\n", encoding=encoding)
    with pytest.raises(InputError, match=r"row 3: .*data\.encoding"):
        values(file, ["headline"])
    assert values(file, ["headline"], encoding=encoding)[-1] == [headline]


@pytest.mark.parametrize("name", ["clean.csv", "list.json", "lines.jsonl"])
@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zip"])
def test_compressed_files(tmp_path, name, suffix):
    file = tmp_path / f"{name}.{suffix}"
    if suffix == "zip":
        with zipfile.ZipFile(file := tmp_path / "archive.zip", "w", zipfile.ZIP_DEFLATED) as packed:
            packed.writestr(name, TWINS[name])
    else:
        file.write_bytes(
            {"gz": gzip, "bz2": bz2, "xz": lzma}[suffix].compress(TWINS[name].encode())
        )
    assert values(file) == ROWS
    file.write_bytes(file.read_bytes()[:-30])
    with pytest.raises(InputError, match="Cannot read"):
        values(file)


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table", "parquet"])
def test_what_pandas_writes(tmp_path, orient):
    frame = pd.DataFrame(RECORDS).assign(date=pd.date_range("2024-01-30", periods=3, tz="UTC"))
    if orient == "parquet":
        frame.to_parquet(file := tmp_path / "rows.parquet")
    else:
        frame.to_json(file := tmp_path / "rows.json", orient=orient, date_format="iso")
    read = tickertone.read(file)
    assert read[list(LABELLED)].values.tolist() == ROWS
    assert read["date"].tolist() == frame["date"].tolist()


def test_columns_without_a_header_are_told_by_their_cells_or_numbered(write):
    expected = [[number, *row[1:]] for number, row in enumerate(ROWS, start=1)]
    bare = [row[1:] for row in ROWS]
    assert values(write(delimited(bare))) == values(write(json.dumps(bare), "a.json")) == expected
    file = write(delimited(ROWS))
    with pytest.raises(InputError, match=r"no score column.*'column1', 'headline'"):
        values(file)
    assert values(file, columns={"id": 1, "score": "column4"}) == ROWS
    with pytest.raises(InputError, match="no headline column"):
        values(write("Ostra gains on strong sales, it says\nBrill falls as costs rise, again\n"))


def test_settings_settle_the_layout(write):
    file = write("a title, with a comma\nStory#Tone\nUp#-0,5\n")
    names = {"headline": "Story", "score": "Tone"}
    assert values(file, separator="#", header_row=2, columns=names) == [[1, "Up", "", -0.5]]
    file = write('title\n"Up\nand away"\n')
    assert values(file, ["headline"], separator=",") == [["Up and away"]]
    assert values(write("Text\nUp\n", "a.txt"), ["headline"], header_row=0) == [["Text"], ["Up"]]


def test_a_title_or_a_row_does_not_pass_for_the_header(write):
    file = write("Headlines\n\nRef,Headline,Price\n7,Up,1.5\n")
    assert values(file, ["headline"]) == [["Up"]]
    with pytest.raises(InputError, match="no headline column"):
        values(write("Story,Source\nOstra gains on strong sales,News\nBrill falls,Wire\n"))


CELLS = st.text(st.sampled_from("ab ,;\t|\"'\né€"), min_size=1).map(lambda text: f"x{text}x")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@example([("x''\"x", "x;x")], ",")
@example([("x;x", "x','x")], ",")
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=8), st.sampled_from(",;|"))
def test_whatever_the_csv_module_writes_comes_back(write, rows, separator):
    [(own, _)] = stream_rows(write(delimited([["title", "note"], *rows], delimiter=separator)))
    assert own.values.tolist() == list(map(list, rows))


def test_models_see_text_and_the_user_gets_their_cells_back(write):
    cells = [["S&amp;amp;P_x000D_\ncuts &#36;4m R&D; &notes;", "#N/A"], ["Cafe\u0301 up", "'@O"]]
    [(own, texts)] = stream_rows(write(delimited([["title", "company"], *cells])))
    assert own.values.tolist() == cells
    assert texts.values.tolist() == [["S&P cuts $4m R&D; &notes;", ""], ["Café up", "@O"]]
    assert frames.parse_frame(own).equals(texts)


def test_merged_cells_fill_their_rows_and_errors_are_no_text(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    for row in [["title", "company"], ["Up", "Ostra"], ["Down", None], ["Flat", "#N/A"]]:
        sheet.append(row)
    sheet.merge_cells("B2:B3")
    book.save(file := tmp_path / "rows.xlsx")
    assert values(file, ["company"]) == [["Ostra"], ["Ostra"], [""]]
    assert next(stream_rows(file))[0]["company"][2] == "#N/A"


def test_nested_values_are_columns_and_a_list_can_hold_the_rows(write):
    tags = [{"symbol": "A", "sentiment": 0.5}, {"symbol": "B", "sentiment": -0.5}]
    item = {"title": "A beats B", "sentiment": 0, "by": {"company": "Wire"}, "tags": tags}
    file = write(json.dumps({"reply": {"items": [item]}}), "a.json")
    assert values(file) == [[1, "A beats B", "", 0]]
    for path in ("reply.items.tags", "tags"):
        assert values(file, rows=path) == [[1, "A beats B", "A", 0.5], [2, "A beats B", "B", -0.5]]
    assert values(file, ["company"], columns={"company": "tags.symbol"}) == [["A"], ["B"]]
    with pytest.raises(InputError, match=r"row 1: the score has 2 values.*data\.rows"):
        values(file, columns={"score": "tags.sentiment"})
    with pytest.raises(InputError, match=r"'by\.company', 'tags\.symbol'"):
        values(file, columns={"company": "tags"})


@pytest.mark.parametrize(
    ("header", "cells", "company"),
    [
        ("target", ["0", "1"], ""),
        ("target", ["negative", "positive"], ""),
        ("target", ["LABEL_0", "1.2%"], ""),
        ("related", ["['A']", "[]"], "A"),
        ("ticker", ["7203", "6758"], "7203"),
        ("ticker,name", ["OST,Ostra Oy", "BRL,Brill"], "Ostra Oy"),
        ("ticker,name", ["OST,Ann Writer", "BRL,Bo Writer"], "OST"),
    ],
)
def test_a_usual_name_needs_cells_that_bear_it_out(write, header, cells, company):
    file = write(f"title,{header}\nOstra up,{cells[0]}\nBrill down,{cells[1]}\n")
    assert values(file, ["company"])[0][0] == company


def test_one_column_keeps_its_commas(write):
    file = write('Headline\nOstra up, Keel down\n"Keel up, again"\n"Bad bank" sold, at last\n')
    assert values(file, UNLABELLED) == [
        [1, "Ostra up, Keel down", ""],
        [2, "Keel up, again", ""],
        [3, '"Bad bank" sold, at last', ""],
    ]


def test_excel(workbook):
    file = workbook([["Read me"]], [["Our labels"], [], HEADER, ROWS[0], [], *ROWS[1:]])
    assert values(file) == ROWS
    file = workbook([["Published"], [datetime(2024, 2, 1, 9, 30)]])
    assert values(file, ["date"], date_format="%d/%m/%Y") == [["2024-02-01T09:30:00+00:00"]]
    with pytest.raises(InputError, match="sheets 'Sheet1' and 'Sheet2' each hold rows"):
        read_rows(workbook([HEADER, *ROWS], [HEADER, *ROWS]))
    with pytest.raises(InputError, match=r"row 2: the id .* has lost digits"):
        read_rows(workbook([HEADER, [7.19890387314336e17, *ROWS[0][1:]]]))


def test_the_order_of_columns_that_fit(write):
    file = write("text,ticker,title,company,score,prediction\nBody,OST,Up,Ostra,-0.1,1.2\n")
    assert values(file) == [[1, "Up", "Ostra", -0.1, "OST"]]
    names = {"headline": "TEXT", "company": "ticker"}
    assert values(file, columns=names) == [[1, "Body", "OST", -0.1]]
    assert values(file, columns={"company": None}) == [[1, "Up", "", -0.1]]


def test_a_column_that_mirrors_the_labels_is_no_company(write):
    file = write("title,target,label\n" + "A,up,positive\nB,down,negative\n" * 5)
    assert values(file, ["company"]) == [[""]] * 10


def test_the_title_of_a_listed_thing_and_a_row_that_says_news_are_no_headlines(write):
    message = {"body": "$OST up", "symbols": [{"symbol": "OST", "title": "Ostra Inc."}]}
    assert values(write(json.dumps([message]), "a.json"), ["headline"]) == [["$OST up"]]
    for name, row in {"a.csv": "{},News,positive\n", "a.txt": "positive,{}\n"}.items():
        file = write(row.format(headline := "Ostra lifts its outlook"), name)
        assert values(file, ["headline", "score"]) == [[headline, 1]]


def test_config_names_other_columns(write):
    file = write("Export\nStory;Firm;Tone\nUp;;-0,5\n")
    names = {"headline": "Story", "company": "Firm", "score": "Tone"}
    assert values(file, columns=names) == [[1, "Up", "", -0.5]]
    with pytest.raises(InputError, match=r"no company column \('Issuer'\)"):
        values(file, columns=names | {"company": "Issuer"})
    with pytest.raises(InputError, match="unknown role 'titel'"):
        tickertone.read(file, columns={"titel": "Story"})


def test_any_labels_can_be_declared_and_a_skipped_row_keeps_its_number(write):
    file = write("text,label\nA,Strong_Buy\nB,\nC,no\nD,2.0\nE,positive\n")
    labels = {
        "strong buy": 0.9,
        None: "skip",
        False: "Negative",
        2: "neutral",
    }  # as YAML gives them
    assert values(file, ["id", "score"], labels=labels) == [[1, 0.9], [3, -1], [4, 0], [5, 1]]


def test_a_confidence_is_no_score_on_any_scale_but_a_signed_score_is(write):
    file = write("text,class,score\nUp,positive,0.9\nDown,negative,0.8\nFlat,mixed,0.5\n")
    with pytest.raises(InputError, match="confidence"):
        values(file, scale=[0, 1])
    file = write("text,class,score\nUp,positive,0.9\nDown,negative,-0.8\n")
    assert values(file, ["score"]) == [[0.9], [-0.8]]


@pytest.mark.parametrize(
    ("labels", "scale", "scores"),
    [
        ("Positive NEUTRAL negative", None, [1, 0, -1]),
        ("positive neutral", None, [1, 0]),
        ("-1 0 1", None, [-1, 0, 1]),
        ("0 1 2", [0, 2], [-1, 0, 1]),
        ("0 1", [0, 1], [-1, 1]),
        ("0 1", [-1, 1], [0, 1]),
        ("1 4 negative", [1, 5], [-1, 0.5, -1]),
    ],
)
def test_labels_and_scales(write, labels, scale, scores):
    file = write("text,label\n" + "".join(f"Up,{label}\n" for label in labels.split()))
    assert tickertone.read(file, scale=scale)["score"].tolist() == scores


@pytest.mark.parametrize(
    ("cell", "date_format", "expected"),
    [
        ("2024-02-01", None, "2024-02-01T00:00:00+00:00"),
        ("2024-02-01 01:30+02:00", None, "2024-01-31T23:30:00+00:00"),
        ("01/02/2024", "%d/%m/%Y", "2024-02-01T00:00:00+00:00"),
        ("1706745600", "%s", "2024-02-01T00:00:00+00:00"),
        ("1706745600000", None, "2024-02-01T00:00:00+00:00"),
        ("31.01.2024 23:00", None, "2024-01-31T23:00:00+00:00"),
        ("202402010000", None, "2024-02-01T00:00:00+00:00"),
        ("2024/02/01", None, "2024-02-01T00:00:00+00:00"),
        ("1/31/24 7:00 PM ET", None, "2024-02-01T00:00:00+00:00"),
        ("1 Feb 2024 03:00 GMT+3", None, "2024-02-01T00:00:00+00:00"),
    ],
)
def test_dates(write, cell, date_format, expected):
    file = write(f"title,Date\nUp,{cell}\n")
    assert values(file, ["date"], date_format=date_format) == [[expected]]


@pytest.mark.parametrize(
    "cell",
    ["01/02/2024", "15/01/24", "2024-02-30", "45306", "2024020110", "Feb 3"],
)
def test_a_date_is_never_guessed(write, cell):
    with pytest.raises(InputError, match=r"data\.date_format"):
        read_rows(write(f"title,date\nUp,{cell}\n"), ["date"])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "has no rows"),
        ("a.csv", ",,\n,,\n", "has no rows"),
        ("a.json", "", "has no rows"),
        ("a.csv", "title,score\n\n", "has no rows"),
        ("a.csv", "Story,Tone\nUp,1\n", r"no headline column.*'Story', 'Tone'.*data\.columns"),
        ("a.csv", "title,label,score\nUp,1,1\n", r"'label' and 'score' could each.*data\.columns"),
        ("a.csv", "Ours\ntitle,score\n\nUp,\n", "row 4: no score"),
        ("a.csv", "title,score\nUp,0.5\nUp,2\n", r"row 3: .*outside.*data\.scale: \[low, high\]"),
        ("a.csv", "title,score\nUp,0\nUp,1\n", r"class numbers.*labels: \{0: MEANING, 1"),
        ("a.csv", "title,score\nUp,0.2\nUp,1\n", r"from 0 to 1.*scale: \[0, 1\]"),
        ("a.csv", "title,company,score\nUp,{'A': 1},-1\n", "row 2: the company is raw JSON"),
        ("a.tsv", 'title\tscore\n"Up\t1\nTV of 55"\t-1\n', "row 2: a quotation mark opens"),
        ("a.csv", "id,title,company,score\n1,Ostra gains,Ostra,0,5\n", "row 2: 5 cells"),
        ("a.csv", "title\n" + "a" * 10**7, "row 2: over the limit"),
        ("a.json", '{"a": [{"text": "A"}], "b": [{"text": "B"}]}', r"has 2: a, b.*data\.rows"),
        ("a.parquet", "title,score\n", "no Parquet file"),
        ("a.csv", "title,score\nUp,0.5\nUp,(0.5)\n", "row 3: .*not a number"),
        ("a.csv", "title,score\nUp,nan\n", "row 2: .*not a number"),
        ("a.csv", "title,score\nUp,0.1\nUp,0,5\n", "row 3: 3 cells, but should have 2"),
        ("a.csv", "title,score,\nUp,0.1,\nUp,0,5\n", "row 3: 3 cells"),
        ("a.csv", "title,company,score\nUp,0.1\n", "row 2: 2 cells"),
        ("a.csv", 'score,title\n0.1,Up\n0.1,"Up\n0.2,Down\n', "row 3: a quotation mark"),
        ("a.csv", "title,score\nUp on the day,0.1\nUp\0,0.1\n", "row 3: a NUL byte"),
        ("a.csv", f"title,score\n{'a' * 10_001},0.1\n", "row 2: .*limit of 10,000"),
        ("a.csv", "Title,Decisions\nUp,{'Ostra': 'mixed'}\n", "row 2: Decisions should"),
        ("a.txt", "Up@positive\nDown\n", "row 2: no @label"),
        ("a.jsonl", '{"title": "Up"}\n{"title"\n', "row 2: not valid JSON"),
        ("a.json", '[{"title": "Up", "title": "Down"}]', "'title' occurs twice"),
        ("a.json", "[1]", "row 1: should be an object"),
        ("a.xlsx", "title,score\n", "no workbook"),
        ("a.pdf", "", "not read"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_names_file_row_and_cause(write, name, text, message):
    with pytest.raises(InputError, match=f"(?s){name}.*{message}"):
        read_rows(write(text, name))


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent\.csv"):
        read_rows(tmp_path / "absent.csv")


def test_only_reading_whole_has_a_row_limit(write, monkeypatch):
    monkeypatch.setattr("tickertone.data.rows.MAX_ROWS", 10_000)
    file = write("title,score\n" + "Up,0.1\n" * 10_001)
    with pytest.raises(InputError, match="limit of 10,000"):
        read_rows(file)
    assert [len(own) for own, _ in stream_rows(file)] == [10_000, 1]


def test_streaming_leaves_the_files_own_cells_alone(write):
    [(own, texts)] = stream_rows(write("Ref,TITLE,Price\n007, Up  again ,1.50\nNA,,\n"))
    assert list(own) == ["Ref", "TITLE", "Price"]
    assert own.values.tolist() == [["007", " Up  again ", "1.50"], ["NA", "", ""]]
    assert texts.values.tolist() == [["Up again"], [""]]


def test_streamed_json_lines_have_the_same_columns_in_every_chunk(write):
    file = write('{"text": "Up"}\n' * 10_000 + '{"text": null, "ref": 7}', "rows.jsonl")
    (first, _), (last, _) = stream_rows(file)
    assert list(first) == list(last) == ["text", "ref"]
    assert last.values.tolist() == [["", "7"]]


def test_plain_text_has_no_header(write):
    lines = ["Headline: Ostra up, Keel down", "Target", '"Keel" is sold']
    [(_, texts)] = stream_rows(write("\n".join(lines), "rows.txt"))
    assert texts["headline"].tolist() == lines


def test_the_shapes_of_the_public_sets(write):
    spans = [
        {"id": 1, "spans": ["up", "again"], "cashtag": "$OST", "sentiment score": 0.4},
        {"id": 2, "spans": "down", "cashtag": "$KL", "sentiment score": "-0.2"},
    ]
    assert values(write(json.dumps(spans), "microblogs.json")) == [
        [1, "up again", "$OST", 0.4],
        [2, "down", "$KL", -0.2],
    ]
    info = [{"target": "A", "sentiment_score": "0.5"}, {"target": "B", "sentiment_score": "-0.3"}]
    fiqa = write(json.dumps({"7": {"sentence": "A beats B", "info": info}}), "fiqa.json")
    assert values(fiqa) == [["7", "A beats B", "A", 0.5], ["7", "A beats B", "B", -0.3]]
    sentfin = write("Title,Decisions\nA beats B,\"{'A': 'positive', 'B's': 'negative'}\"\n")
    assert values(sentfin) == [[1, "A beats B", "A", 1], [2, "A beats B", "B's", -1]]
    phrasebank = write("Café buys @ 5 , up .@positive\r\nFlat .@neutral", "bank.txt", "latin-1")
    assert values(phrasebank) == [[1, "Café buys @ 5 , up .", "", 1], [2, "Flat .", "", 0]]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("semeval/Headlines_Testdata_withscores.csv", 491),
        ("formats/Microblog_Trialdata.json", 10),
        ("formats/fiqa_like.json", 3),
        ("sentfin/SEntFiN.csv", 14_405),
        ("phrasebank/Sentences_AllAgree.txt", 2_264),
    ],
)
def test_the_public_sets_load_as_published(mirror, name, count):
    assert len(read_rows(mirror / name)) == count
    assert sum(len(own) for own, _ in stream_rows(mirror / name)) == count
