"""The `tickertone` command. Only the chosen subcommand is imported, so that help is instant."""

import argparse
import gc
import importlib
import logging
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tickertone.errors import InputError
from tickertone.extras import require_extras

# The reader's advice is for a study's file. These flags stand for its keys.
READING: dict[str, Any] = {
    "columns": (
        "--column",
        "ROLE=NAME",
        "the headline, company, score, date or id: headline=Story",
    ),
    "labels": ("--label", "LABEL=MEANING", "a score, a class or skip: 0=negative"),
    "scale": ("--scale", ("LOW", "HIGH"), "of the scores, if not -1 to 1"),
    "date_format": ("--date-format", "FORMAT", "in strptime's codes: %%d/%%m/%%Y"),
    "encoding": ("--encoding", "NAME", "such as gb18030"),
    "separator": ("--separator", "MARK", "one character, or tab"),
    "header_row": ("--header-row", "NUMBER", "counted from 1; 0 if there is no header"),
    "rows": ("--rows", "PATH", "the list that holds the rows of a nested file: feed.items"),
}
MODEL = (
    "builtin, NAME, STUDY, STUDY@NAME, a folder or an MLflow URI; "
    "default: the champion of your study, or else builtin"
)


class AddPair(argparse.Action):
    def __call__(self, parser: Any, options: Any, pair: Any, flag: Any = None) -> None:
        if "=" not in pair:
            parser.error(f"{flag} takes {self.metavar}")
        key, value = pair.split("=", 1)
        setattr(options, self.dest, (getattr(options, self.dest) or {}) | {key: value})


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(100_000)  # at the default, collecting takes half the time of reading a file
    logging.basicConfig(format="%(message)s")
    logging.getLogger("tickertone").setLevel(logging.INFO)
    command, *flags = (arguments := sys.argv[1:] if arguments is None else arguments) or [""]
    if command == "run":  # argparse would take some of Snakemake's flags for its own
        options = {"command": command, "flags": flags}
    else:
        os.environ["PYTHONSAFEPATH"] = "1"  # or a worker process would import a ./signal.py
        options = vars(_create_parser().parse_args(arguments))
    try:
        if "columns" in options:
            options["reading"] = _create_read_options({key: options.pop(key) for key in READING})
        with require_extras(f"tickertone {command}"):
            importlib.import_module(f"tickertone.commands.{options.pop('command')}").run(**options)
    except InputError as error:
        hints = [
            f"For this command, data.{key} is {flag} {value if key != 'scale' else 'LOW HIGH'}."
            for key, (flag, value, _) in READING.items()
            if f"data.{key}" in str(error) and command in ("check", "predict", "score", "signal")
        ]
        sys.exit("\n".join([f"Error: {error}", *hints]))
    except BrokenPipeError:  # as in `tickertone predict FILE | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:  # such as a full disk or a read-only directory
        path = f" ({error.filename})" if error.filename else ""
        sys.exit(f"Error: {error.strerror or error}{path}.")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _create_read_options(flags: dict[str, Any]) -> Any:
    from tickertone.settings import validate
    from tickertone.tables.options import ReadOptions

    return validate(ReadOptions, {key: value for key, value in flags.items() if value is not None})


def _add_read_options(parser: argparse.ArgumentParser) -> Callable:
    group = parser.add_argument_group("how to read the file, where it cannot say")
    kinds: dict = {
        "columns": {"action": AddPair},
        "labels": {"action": AddPair},
        "scale": {"nargs": 2},
    }
    for key, (flag, value, text) in READING.items():
        group.add_argument(flag, dest=key, metavar=value, help=text, **kinds.get(key, {}))
    return parser.add_argument


def _add_signal_options(parser: argparse.ArgumentParser) -> None:
    add = _add_read_options(parser)
    files: dict = {"type": Path, "action": "extend", "nargs": "+", "default": [], "metavar": "FILE"}
    names: dict = {"action": "append", "default": [], "metavar": "COLUMN"}
    add("scored", type=Path, help="scored headlines with dates; the reading options are for it")
    add("--prices", **files, help="daily closes: one table, or a file for each company")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="for the table and page")
    add("--json", dest="as_json", action="store_true", help="print JSON")
    add("--score", dest="scores", **names, help="repeat it to compare; default: prediction")
    add("--ticker-column", metavar="COLUMN", help='default: ticker or symbol; "" for none')
    add("--keep-unmentioned", action="store_true", help="keep rows whose `mentioned` is False")
    add(
        "--calendar",
        metavar="CODE",
        help="the exchange of bare tickers, such as XLON; default: XNYS",
    )
    add("--close", metavar="HH:MM", help="default: the exchange's, 16:00 in New York")
    add("--zone", help="of the close; default: the exchange's, America/New_York")
    add("--news-zone", metavar="ZONE", help="of times with none; default: UTC or --zone, the later")
    add("--market", metavar="TICKER", help="or mean, or none; default: an index, else the mean")
    add(
        "--prices-column",
        dest="prices_columns",
        action=AddPair,
        metavar="ROLE=NAME",
        help="the date, ticker or close of the prices: close=PX",
    )
    add("--prices-date-format", metavar="FORMAT", help="as --date-format, for the prices")


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tickertone",
        description="Experiments on financial headline sentiment.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    add = _add_read_options(
        commands.add_parser("init", help="start a study of your own, or add another")
    )
    add("folder", type=Path)
    add("--train", type=Path, help="labelled headlines; default: the sample")
    add("--test", type=Path, help="default: rows held out of the training file")
    add(
        "--corpus",
        type=Path,
        nargs="+",
        default=[],
        help="text to train embeddings on; implies --full",
    )
    add("--full", action="store_true", help="the paper's whole study; default: a quick one")
    add("--name", help="of the study; default: the folder's, or beside other studies the file's")

    add = _add_read_options(commands.add_parser("check", help="show how a file is understood"))
    add("file", type=Path)

    commands.add_parser("run", help="run the study in this folder; takes Snakemake's flags")

    add = _add_read_options(commands.add_parser("predict", help="score headlines"))
    add("file", type=Path, nargs="?", help="rows with a headline and a company")
    add("--headline", help="score this text in place of a file")
    add("--company", help="the company, where a row names none")
    add("--watchlist", type=Path, help="a table of companies: score each that a headline names")
    add(
        "--watchlist-column",
        dest="watchlist_columns",
        action=AddPair,
        metavar="ROLE=NAME",
        help="the name, ticker or aliases of the watchlist: name=Firm",
    )
    add("--model", help=MODEL)
    add("-o", "--output", type=Path, help="a .csv or .parquet file; default: standard output")
    add("--explain", action="store_true", help="add the words behind each score")
    add("--interval", action="store_true", help="add a 90%% range, or each class's probability")
    add(
        "--most-uncertain", dest="uncertain", type=int, metavar="N", help="the N rows to label next"
    )

    add = commands.add_parser("export", help="write a model in MLflow's format").add_argument
    add("--model", help=MODEL)
    add("-o", "--output", type=Path, required=True, help="a new folder")

    add = _add_read_options(commands.add_parser("score", help="score and compare prediction files"))
    add("gold", type=Path, help="labelled headlines; the reading options are for this file")
    add("predictions", type=Path, nargs="+", help="name their column with --column prediction=NAME")
    add("--prediction-scale", nargs=2, metavar=("LOW", "HIGH"), help="if not -1 to 1")
    add("--json", dest="as_json", action="store_true", help="print JSON")

    add = commands.add_parser("compare", help="one table of several studies").add_argument
    add("studies", nargs="+", metavar="STUDY", help="by its name here, or its folder")
    add("--metric", help="such as macro_f1; default: the one that each study selects by")
    add("--split", choices=["test", "cv"], default="test", help="default: test")
    add("--cross", action="store_true", help="add each champion on the other studies' test rows")
    add("-o", "--output", type=Path, metavar="DIR", help="write it as CSV, Markdown and LaTeX")

    _add_signal_options(commands.add_parser("signal", help="daily sentiment, set against prices"))

    add = commands.add_parser("neighbours", help="print a word's nearest words").add_argument
    add("word")
    add("--study", help="default: the study with the newest vectors")
    add("--embedding", help="default: the study's first, by name")
    add("-n", "--count", type=int, default=10, help="default: 10")

    add = commands.add_parser("ui", help="browse the runs in MLflow").add_argument
    add("--study", help="default: the study that was logged last")
    add("--port", type=int, default=5000, help="default: 5000")
    add("--no-browser", dest="browser", action="store_false", help="only print the link")

    add = commands.add_parser("restore", help="refill MLflow after a move or a loss").add_argument
    add("--study", help="default: every finished study")

    add = commands.add_parser("clean", help="show the kept work that can be freed").add_argument
    add("--yes", action="store_true", help="free it")
    add("--all", dest="everything", action="store_true", help="also what a rerun would need")
    return parser
