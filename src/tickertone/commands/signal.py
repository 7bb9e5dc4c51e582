"""`tickertone signal`: each company's daily sentiment, and its correlation with returns."""

import json
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tickertone.errors import InputError
from tickertone.markets.page import render_page
from tickertone.markets.settings import Settings
from tickertone.markets.signal import build_signal
from tickertone.tables.output import open_atomically
from tickertone.text.spreadsheets import as_csv

OUTPUT_NAMES = ("daily.csv", "signal.html")


def run(scored: Path, prices: list[Path], output: Path, as_json: bool, **settings: Any) -> None:
    paths = [output / name for name in OUTPUT_NAMES]
    _check_output_paths(paths, [scored, *prices])
    signal = build_signal(scored, prices, Settings(**settings))
    output.mkdir(parents=True, exist_ok=True)
    _write_outputs(paths, [as_csv(signal.build_daily_table()), render_page(signal, scored.name)])
    if as_json:
        print(json.dumps(signal.build_summary(), allow_nan=False))
        return
    for score, correlations in signal.correlations.items():
        print(f"Rank correlation of {score!r} with {signal.return_name}:")
        for day, correlation in correlations.items():
            print(f"  {day.replace('_', ' '):13}{correlation}")
    print(f"Wrote {' and '.join(map(str, paths))}")


def _check_output_paths(paths: list[Path], inputs: list[Path]) -> None:
    for path in filter(Path.exists, paths):
        if path.is_dir():
            raise InputError(f"{path} is a directory. Move it, or choose another -o.")
        if any(file.exists() and file.samefile(path) for file in inputs):
            raise InputError(f"{path} is an input, and would be overwritten. Choose another -o.")


def _write_outputs(paths: list[Path], texts: list[str]) -> None:
    """Replace no existing file until all the new ones are written."""
    with ExitStack() as stack:
        for path, text in zip(paths, texts, strict=True):
            stream = stack.enter_context(open_atomically(path))
            stream.write(text.encode(errors="replace"))
            stream.flush()
