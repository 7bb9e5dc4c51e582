"""Figures as links for the page. Drawing is slow, so a rerun draws only those that changed."""

import base64
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path

import joblib
from matplotlib.figure import Figure

from tickertone.durable import move_into_place

GREY = "#9aa3ad"


def as_links(figures: dict[str, partial[Figure]], mark: str, kept: Path, code: str) -> dict:
    """`mark` is written on each. The file `kept` has the last report's, by what they show."""
    earlier, links = {}, {}
    with suppress(OSError, ValueError):
        earlier = json.loads(kept.read_text())
    keys = {name: joblib.hash([name, x.args, mark, code]) for name, x in figures.items()}
    for name, key in keys.items():
        links[key] = earlier.get(key) or _as_link(figures[name], mark)
    if links != earlier:
        kept.parent.mkdir(parents=True, exist_ok=True)
        (written := kept.with_suffix(".partial")).write_text(json.dumps(links))
        move_into_place(written, kept)
    return {name: links[key] for name, key in keys.items()}


def _as_link(draw: Callable[[], Figure], mark: str) -> str:
    figure = draw()
    if mark:
        figure.suptitle(mark, x=1, ha="right", color=GREY, fontsize=8)
    figure.savefig(image := BytesIO(), format="svg", dpi=150, metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
