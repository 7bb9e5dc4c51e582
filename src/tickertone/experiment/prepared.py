"""Checked rows, as one job hands them to the next."""

import json
from pathlib import Path

import pandas as pd


def as_prepared(rows: pd.DataFrame) -> str:
    return json.dumps(rows.to_dict("list"))


def load_prepared(file: Path) -> pd.DataFrame:
    columns = json.loads(file.read_text(encoding="utf-8"))
    rows = pd.DataFrame(columns, dtype=object)
    return rows.astype({"score": float}) if "score" in rows else rows
