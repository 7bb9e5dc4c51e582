"""The column resolver, the cell parsers and the limits, on every kind of table."""

import gzip
import json
import zipfile
from zoneinfo import ZoneInfo

import openpyxl
import pandas as pd
import pytest

import tickertone
from tickertone.errors import InputError
from tickertone.tables.columns import resolve_columns
from tickertone.tables.dates import DateParser
from tickertone.tables.files import open_table
from tickertone.tables.limits import MAX_COLUMNS, MIN_DECOMPRESSED_LIMIT
from tickertone.tables.schema import PRICES, WATCHLIST, create_options
from tickertone.tables.series import create_series, parse_timestamps
from tickertone.tables.table import RowErrors


@pytest.fixture
def write_file(tmp_path):
    def write_text(text, name="rows.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write_text


def resolve_names(file, schema, roles, columns=None):
    with open_table(file, create_options(schema, columns), schema) as table:
        return [table.header[index] for index in resolve_columns(table, roles).values()]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("TradDt,BizDt,TckrSymb,LastPric,ClsPric", ["TradDt", "TckrSymb", "ClsPric"]),
        ("gvkey,datadate,tic,conm,prccd", ["datadate", "tic", "prccd"]),
        ("<TICKER>,<PER>,<DATE>,<OPEN>,<CLOSE>", ["<DATE>", "<TICKER>", "<CLOSE>"]),
        ("Date,stock_code,Open,Last,Close (USD)", ["Date", "stock_code", "Close (USD)"]),
    ],
)
def test_price_columns_are_resolved_by_alias(write_file, header, expected):
    file = write_file(f"{header}\n1,2,3,4,5\n")
    assert resolve_names(file, PRICES, ["date", "ticker", "close"]) == expected


def test_a_missing_role_names_the_likely_column_and_the_option(write_file):
    file = write_file("date,note,fixing\n2024-03-04,a,10.5\n2024-03-05,b,10.7\n")
    with pytest.raises(InputError, match=r"Likely: 'fixing'\..*--prices-column close=NAME\.$"):
        resolve_names(file, PRICES, ["close"])
    assert resolve_names(file, PRICES, ["close"], {"close": "Fixing"}) == ["fixing"]
    with pytest.raises(InputError, match="unknown role 'headline'"):
        create_options(PRICES, {"headline": "note"})


def test_an_error_in_a_watchlist_advises_no_option_of_the_news(write_file):
    file = write_file("name\n台積電\n", encoding="big5")
    with pytest.raises(InputError, match=r"Save it as UTF-8\.$"):
        resolve_names(file, WATCHLIST, ["name"])


def test_a_raw_grid_has_every_row_but_a_code_fence(write_file):
    file = write_file("```csv\nPrices\ndate,close\n,USD\n2024-03-04,10.5\n```\n")
    with open_table(file, create_options(PRICES), PRICES, is_raw=True) as table:
        assert list(table.rows) == [
            (2, ["Prices", ""]),
            (3, ["date", "close"]),
            (4, ["", "USD"]),
            (5, ["2024-03-04", "10.5"]),
        ]


@pytest.mark.parametrize(
    "text",
    [
        "title,a|b,company\nOstra up,x,Ostra\n",
        "title,Moody's;S&P,company\nOstra up,x,Ostra\n",
        "title;Price, EUR;company\nOstra up;7;Ostra\n",
        "title¦company\nOstra up¦Ostra\n",
    ],
)
def test_a_column_name_may_contain_another_separator(write_file, text):
    assert tickertone.read(write_file(text)).values.tolist() == [[1, "Ostra up", "Ostra"]]


def test_a_data_row_of_aliases_is_no_header(write_file):
    lines = ["Ostra gains", "News, Target, Walmart lead gains", "Brill falls"]
    assert tickertone.read(write_file("\n".join(["title", *lines])))["headline"].tolist() == lines


def test_windows_1252_whose_euro_sign_comes_late(write_file):
    text = "title\nNestlé gains\n" + "Ostra gains\n" * 20_000 + "Brill pays €5m\n"
    assert tickertone.read(write_file(text, encoding="cp1252")).iloc[-1, 1] == "Brill pays €5m"


@pytest.mark.parametrize("text", ["January 2024", "Jan-2024", "2024-01", "01/2024", "Mon Jan 2024"])
def test_a_month_is_no_day(text):
    with pytest.raises(ValueError, match="names no day"):
        DateParser([text], None).parse_utc(text)


def test_a_zone_resolves_an_ambiguous_abbreviation():
    text = "March 01, 2024 10:15 AM IST"
    with pytest.raises(ValueError, match="time zone IST"):
        DateParser([text], None, ZoneInfo("Asia/Tokyo")).parse_utc(text)
    parser = DateParser([text], None, ZoneInfo("Asia/Kolkata"))
    assert parser.parse_utc(text) == "2024-03-01T04:45:00+00:00"


def test_day_numbers_need_their_format(write_file):
    file = write_file("title,date\nUp,45348.5\n")
    with pytest.raises(InputError, match=r"spreadsheet's day number.*serial"):
        tickertone.read(file)
    assert str(tickertone.read(file, date_format="serial")["date"][0]).startswith("2024-02-26 12")


def test_an_invalid_timestamp_is_recorded_by_row():
    errors, texts = RowErrors("a.csv", True), create_series(["4 March 2024", "soon"], [2, 3])
    times = parse_timestamps(texts, None, "a.csv", errors=errors)
    assert times["clock"].tolist() == [pd.Timestamp("2024-03-04"), pd.NaT]
    assert list(errors.causes) == [3]


def test_a_timestamp_column_is_preferred_to_its_date(write_file):
    file = write_file("title,date,time\nUp,2024-03-04,2024-03-04 14:00:00\n")
    assert tickertone.read(file)["date"][0].hour == 14


def test_five_classes_do_not_collapse_into_three(write_file):
    file = write_file("title,label\nA,very positive\nB,positive\n")
    with pytest.raises(InputError, match=r"would both score 1.*\{positive: 0\.5\}"):
        tickertone.read(file)
    assert tickertone.read(file, labels={"positive": 0.5})["score"].tolist() == [1, 0.5]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("ticker", '"OST, BRW"', ["OST", "BRW"]),
        ("ticker", "ost|brw", ["ost", "brw"]),
        ("tickers", "OST BRW", ["OST", "BRW"]),
        ("company", "\"['Ostra, Inc.', 'Brill']\"", ["Ostra, Inc.", "Brill"]),
        ("company", '"OSTRA, INC."', ["OSTRA, INC."]),
        ("company,ticker", "Ostra;Brill,OST;BRW", ["Ostra", "Brill"]),
        ("company,ticker", '"Ostra, Inc.",OST;OST.A', ["Ostra, Inc."]),
        ("company,ticker", ",OST;BRW", ["OST", "BRW"]),
    ],
)
def test_several_companies_give_a_row_each(write_file, header, cells, expected):
    file = write_file(f"title,{header}\nOstra sues Brill,{cells}\n")
    assert tickertone.read(file)["company"].tolist() == expected


@pytest.mark.parametrize(
    "invalid_row",
    [
        "Up, again,2024-03-04,1",
        ",2024-03-04,1",
        "Up,soon,1",
        '"Up,2024-03-04,1',
        "Up",
        "Up,2024-03-04,",
        "U\0p,2024-03-04,1",
    ],
)
def test_one_invalid_row_is_left_out_but_many_are_refused(write_file, caplog, invalid_row):
    valid_rows = "Ostra falls,2024-03-04,-1\n" * 10
    rows = tickertone.read(write_file(f"title,date,score\n{valid_rows}{invalid_row}\n{valid_rows}"))
    assert rows["id"].tolist() == [*range(1, 11), *range(12, 22)]
    assert "row 12 is left out" in caplog.text
    with pytest.raises(InputError, match="row 12: "):
        tickertone.read(write_file("title,date,score\n" + f"{valid_rows}{invalid_row}\n" * 3))


def test_a_long_cell_in_an_unused_column_is_read(write_file):
    file = write_file(f'title,article\nOstra gains,"{"word, " * 200_000}"\n')
    assert tickertone.read(file)["headline"].tolist() == ["Ostra gains"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.json", '{"a":' * 5000 + "1" + "}" * 5000, "limit of 32 levels"),
        ("a.json", '[{"title": "Up", "a":' + "[" * 50 + "]" * 50 + "}]", "limit of 32 levels"),
        ("a.jsonl", '{"title": "Up", "a":' * 50 + "1" + "}" * 50, "limit of 32 levels"),
        ("a.csv", "title" + ",x" * MAX_COLUMNS + "\nUp\n", "columns than the limit of 20,000"),
        (
            "a.json",
            json.dumps([{"title": "Up", f"key{index}": 1} for index in range(5000)]),
            "columns than the limit of 1,000",
        ),
    ],
    ids=["objects", "lists", "lines", "columns", "keys"],
)
def test_nesting_and_column_limits(write_file, name, text, message):
    with pytest.raises(InputError, match=message):
        tickertone.read(write_file(text, name))


@pytest.mark.parametrize("name", ["a.json.gz", "a.csv.gz"])
def test_the_decompressed_size_limit(tmp_path, name):
    member = gzip.compress(b" " * 2**20)
    (tmp_path / name).write_bytes(member * (1 + MIN_DECOMPRESSED_LIMIT // 2**20))
    with pytest.raises(InputError, match="decompresses to over the limit"):
        tickertone.read(tmp_path / name)


def test_a_stray_cell_in_the_corner_of_a_sheet_is_refused(tmp_path):
    sheet = (book := openpyxl.Workbook()).active
    sheet["A1"], sheet["A2"], sheet["XFD1048576"] = "title", "Up", "x"
    book.save(file := tmp_path / "rows.xlsx")
    with pytest.raises(InputError, match="spans 1,048,576 rows and 16,384 columns"):
        tickertone.read(file)


def test_a_workbooks_ids_keep_their_zeros_and_digits(tmp_path):
    sheet = (book := openpyxl.Workbook()).create_sheet("News")
    for row in [["title", "id"], ["Up", 21391234], ["Down", 777]]:
        sheet.append(row)
    sheet["B2"].number_format = "00000\\-0000"
    book.save(rounded := tmp_path / "rounded.xlsx")
    file = tmp_path / "rows.xlsx"  # openpyxl itself would round the long id
    with zipfile.ZipFile(rounded) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b">777<", b">719890387314335745<"))
    assert tickertone.read(file)["id"].tolist() == ["02139-1234", "719890387314335745"]
