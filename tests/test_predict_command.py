"""`tickertone predict` with the built-in model: users' cells, invalid rows and the output file."""

import errno
import io
import os
import signal
import stat
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pandas as pd
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from tenacity import retry, stop_after_delay, wait_fixed

import tickertone
from tests.paths import CASES
from tickertone.cli import main
from tickertone.errors import InputError


def run_predict(*arguments):
    main(["predict", *map(str, arguments), "--model", "builtin"])


@pytest.fixture
def predict_rows(capsys):
    def read_output(*arguments):
        run_predict(*arguments)
        return pd.read_csv(io.StringIO(capsys.readouterr().out), dtype=str, keep_default_na=False)

    return read_output


def test_several_tickers_are_scored_one_by_one(predict_rows):
    rows = predict_rows(CASES / "several_tickers.csv")
    assert rows["ticker"].tolist() == ["HLVN", "TSLY", "HLVN"]
    assert float(rows["prediction"][0]) > 0 > float(rows["prediction"][1])
    with pytest.raises(InputError, match="row 1: 'ticker' lists 2 companies"):
        tickertone.load("builtin").predict(pd.read_csv(CASES / "several_tickers.csv"))


def test_a_workbooks_codes_come_back_as_shown(predict_rows):
    rows = predict_rows(CASES / "cells.xlsx")
    assert rows[["id", "cusip"]].values.tolist() == [["1234567890123456", "037833100"]]


def test_json_keys_numbers_and_nulls_come_back(predict_rows):
    rows = predict_rows(CASES / "dotted_keys.jsonl")
    assert rows["headline"].tolist() == ["Ostra gains", "", "x"]
    expected = {"a/b": "1", "a.b": "2", "p": "1.10", "big": "1234567890123456789.5", "e": "{}"}
    assert rows.loc[0, list(expected)].to_dict() == expected


@pytest.mark.parametrize(("name", "row_count"), [("surrogate.jsonl", 2), ("comma_line.txt", 4)])
def test_every_row_is_scored(predict_rows, name, row_count):
    assert predict_rows(CASES / name)["prediction"].astype(float).count() == row_count


def test_a_formula_is_text_in_csv_and_unchanged_in_parquet(predict_rows, tmp_path):
    assert predict_rows(CASES / "cells.csv")["headline"][1] == "'=CMD|calc"
    run_predict(CASES / "cells.csv", "-o", output := tmp_path / "scored.parquet")
    original = pd.read_csv(CASES / "cells.csv", dtype=str, keep_default_na=False)
    original = original[(original != "").any(axis=1)]
    scored = pd.read_parquet(output)
    assert scored[original.columns].values.tolist() == original.values.tolist()
    assert scored.dtypes[-2:].tolist() == [float, bool]


@pytest.mark.parametrize("extra", [[None, "a"], [["a"], ["b"]]], ids=["flat", "nested"])
def test_parquet_keeps_its_types_and_duplicate_names(predict_rows, tmp_path, extra):
    columns = [["Up", "Down"], [2**62 + 1, None], [Decimal("1.10")] * 2, [date(2024, 3, 4)] * 2]
    table = pa.table([*columns, extra], names=["title", "x", "x", "day", "extra"])
    pq.write_table(table, file := tmp_path / "rows.parquet")
    assert predict_rows(file).iloc[0, :4].tolist() == ["Up", str(2**62 + 1), "1.10", "2024-03-04"]
    run_predict(file, "-o", output := tmp_path / "scored.parquet")
    assert pq.ParquetFile(output).read().select(range(4)) == table.select(range(4))


@pytest.mark.parametrize(
    ("name", "invalid_row"),
    [
        ("a.csv", "Ostra up, Brill down,Ostra"),
        ("a.csv", '"Ostra is up,Ostra'),
        ("a.csv", "word " * 3000 + ",Ostra"),
        ("a.csv", "{'a': 1},Ostra"),
        ("a.jsonl", '{"title": "Ostra'),
    ],
    ids=["ragged", "quote", "long", "raw JSON", "truncated"],
)
def test_an_invalid_row_has_no_score(predict_rows, tmp_path, caplog, name, invalid_row):
    is_csv = name.endswith("csv")
    valid_row = "Ostra gains,Ostra" if is_csv else '{"title": "Ostra gains"}'
    lines = ["title,company" if is_csv else "", valid_row, invalid_row, valid_row]
    (file := tmp_path / name).write_text("\n".join(lines))
    first, invalid, last = predict_rows(file, "--explain")["prediction"]
    assert invalid == "" and float(first) == float(last) > 0
    assert "row 3 is not scored" in caplog.text


def test_a_headline_that_starts_with_a_quotation_is_scored(predict_rows, tmp_path):
    (file := tmp_path / "a.csv").write_text('title,company\n"Bad bank" chief quits,Ostra\n')
    assert predict_rows(file)["title"].tolist() == ['"Bad bank" chief quits']


def test_a_file_of_invalid_rows_leaves_an_older_output_as_it_was(tmp_path):
    (file := tmp_path / "a.csv").write_text("title,company\n" + "a,b\n" * 50 + "a,b,c\n" * 9)
    (output := tmp_path / "scored.csv").write_text("older")
    with pytest.raises(SystemExit, match=r"row 52: 3 cells.*Invalid rows: 9"):
        run_predict(file, "-o", output)
    assert output.read_text() == "older" and len(list(tmp_path.iterdir())) == 2


def test_the_output_follows_a_symlink_and_keeps_its_permissions(tmp_path):
    (target := tmp_path / "target.csv").write_text("older")
    target.chmod(0o640)
    (link := tmp_path / "link.csv").symlink_to(target)
    run_predict("--headline", "Ostra gains", "-o", link)
    assert link.is_symlink() and "Ostra gains" in target.read_text()
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_full_disk_names_the_output(tmp_path, monkeypatch):
    def fail_sync(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fail_sync)
    with pytest.raises(SystemExit, match=r"No space left on device \(.*scored\.csv\)"):
        run_predict("--headline", "Ostra gains", "-o", tmp_path / "scored.csv")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot handle SIGTERM")
def test_sigterm_ends_the_workers_and_removes_the_temporary_file(tmp_path):
    (file := tmp_path / "a.csv").write_text("title\n" + "Ostra gains on strong sales\n" * 500_000)
    script = (
        "from tickertone import cli; from tickertone.commands import predict\n"
        "predict._count_workers = lambda file: 2; cli.main()"
    )
    arguments = ["predict", file, "--model", "builtin", "--explain", "-o", tmp_path / "b.csv"]

    @retry(stop=stop_after_delay(60), wait=wait_fixed(0.1))
    def wait_for_children():
        children = psutil.Process(process.pid).children()
        assert len(children) == 3  # two workers and multiprocessing's resource tracker
        return children

    command = [sys.executable, "-c", script, *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            children = wait_for_children()
        finally:
            process.terminate()
        _, messages = process.communicate(timeout=30)
    assert process.returncode == 128 + signal.SIGTERM and "Traceback" not in messages
    _, alive = psutil.wait_procs(children, timeout=5)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
    assert list(tmp_path.iterdir()) == [file]
