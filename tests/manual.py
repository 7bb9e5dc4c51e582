"""The manual's commands, run as they are written, in a folder that has the files they name."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import tickertone
from tests.paths import ROOT, SAMPLE


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def shell(commands, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", commands],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def write_files(folder):
    """my.csv has classes, dates and a vendor's scores. Its last label is plainly wrong."""
    random, rows = np.random.default_rng(0), tickertone.read(SAMPLE / "train.json")[:400]
    rows.loc[399, ["headline", "company", "score"]] = "Ostra profit soars to a record", "Ostra", -1
    days = pd.bdate_range("2024-01-02", periods=100)
    table = rows[["headline", "company"]].assign(
        label=pd.cut(rows["score"], [-2, -0.2, 0.2, 2], labels=["negative", "neutral", "positive"]),
        date=np.repeat(days.strftime("%Y-%m-%d"), 4),
        vendor_score=random.normal(50 + 40 * rows["score"], 25).clip(0, 100).round(1),
    )
    folder.mkdir(exist_ok=True)
    table.to_csv(folder / "my.csv", index=False)
    table[["date", "headline"]].to_csv(folder / "feed.csv", index=False)
    tickertone.read(SAMPLE / "test.json")[["headline", "company"]].to_csv(folder / "news.csv")
    names = table["company"].value_counts().index[:10]
    listed = pd.DataFrame({"name": names, "ticker": [f"ZZ{letter}" for letter in "ABCDEFGHIJ"]})
    listed.to_csv(folder / "companies.csv", index=False)
    closes = 100 + random.normal(size=(len(days), 10)).cumsum(axis=0)
    pd.DataFrame(closes, days.rename("date"), listed["ticker"]).to_csv(folder / "prices.csv")
