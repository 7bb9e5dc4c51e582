"""`tickertone predict`: score a file of headlines, or one headline."""

import logging
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

import pandas as pd

from tickertone.api import model_folder
from tickertone.data.chunks import Chunk, iter_chunks
from tickertone.data.frames import parse_frame
from tickertone.data.news import COMPANY_ROLES
from tickertone.data.watchlists import read_watchlist
from tickertone.errors import InputError
from tickertone.prediction.catalogue import read_catalogue
from tickertone.prediction.predictor import log_model_warning, require_calibration
from tickertone.prediction.streaming import Encoded, Scorer, get_unused_name, score_chunks
from tickertone.prediction.uncertain import select_most_uncertain
from tickertone.prediction.watching import FOUND
from tickertone.prediction.workers import exit_on_sigterm
from tickertone.tables.cells import parse_text
from tickertone.tables.files import PARQUET
from tickertone.tables.options import ReadOptions
from tickertone.tables.output import open_atomically

BYTES_WORTH_A_WORKER = 2_000_000
MAX_WORKERS = 4  # each holds a copy of the model
MAX_UNKNOWN_FRACTION = 0.02  # of the rows: any news has some that are mostly names

logger = logging.getLogger(__name__)


def run(
    file: Path | None,
    headline: str | None,
    company: str | None,
    watchlist: Path | None,
    model: str | None,
    output: Path | None,
    explain: bool,
    interval: bool,
    uncertain: int | None,
    reading: ReadOptions,
    watchlist_columns: dict[str, str] | None = None,
) -> None:
    if (file is None) == (headline is None):
        raise InputError("Give either a file or --headline.")
    if company and watchlist:
        raise InputError("Give either --company or --watchlist, which finds the companies.")
    if watchlist_columns and not watchlist:
        raise InputError("--watchlist-column needs --watchlist.")
    if uncertain is not None and uncertain < 1:
        raise InputError("--most-uncertain takes a number of rows, 1 or more.")
    if output:
        _check_output(output, filter(None, [file, watchlist]))
    is_parquet = output is not None and output.suffix.lower() in PARQUET
    log_model_warning(directory := model_folder(model))
    if interval or uncertain:
        require_calibration(directory)  # before any work
    companies = read_watchlist(watchlist, watchlist_columns) if watchlist else None
    if file is None:
        columns = {} if watchlist else {"company": [company or ""]}
        cells = pd.DataFrame({"headline": [headline], **columns}, dtype=object)
        chunks = iter([Chunk(cells, parse_frame(cells[["headline"]])[["headline"]])])
    else:
        chunks = iter_chunks(file, reading, () if watchlist else COMPANY_ROLES, is_parquet)
    first = next(chunks)
    has_company = bool(company) or "company" in first.inputs
    scorer = Scorer(directory, explain, interval, companies, has_company, is_parquet)
    chunks = chain([first], chunks)
    if watchlist:
        for name in first.cells.columns.intersection(FOUND):
            new_name = get_unused_name(name, first.cells)
            logger.info("The file's own %s is kept. Ours is %s.", name, new_name)
    else:
        chunks = _fill_company(chunks, company or "", read_catalogue(directory.parent).uses_company)
    if uncertain:
        results = select_most_uncertain(scorer, chunks, uncertain, _count_workers(file))
    else:
        results = score_chunks(scorer, chunks, _count_workers(file))
    with exit_on_sigterm(), closing(results):
        counts = _write_results(results, output, is_parquet)
    _log_summary(counts, bool(watchlist))


def _check_output(output: Path, inputs: Iterable[Path]) -> None:
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"-o {output} would overwrite the input. Choose another name.")
    if output.suffix.lower() not in (".csv", *PARQUET) or not output.parent.is_dir():
        raise InputError(f"-o {output} should end in .csv or .parquet, in a directory that exists.")


def _count_workers(file: Path | None) -> int:
    byte_count = file.stat().st_size if file and file.is_file() else 0
    if byte_count < BYTES_WORTH_A_WORKER:
        return 1
    from joblib import cpu_count  # slow to import, but it respects a container's limit

    return min(1 + byte_count // BYTES_WORTH_A_WORKER, MAX_WORKERS, cpu_count())


def _fill_company(chunks: Iterator[Chunk], company: str, should_warn: bool) -> Iterator[Chunk]:
    default = parse_text(company, "company")
    for chunk in chunks:
        rows = chunk.inputs
        rows["company"] = rows["company"].replace("", default) if "company" in rows else default
        if should_warn and (rows["company"].drop(chunk.invalid_rows) == "").any():
            logger.warning("Where no company is given, the score is for the headline as a whole.")
            should_warn = False
        yield chunk


def _write_results(
    results: Iterator[Encoded], output: Path | None, is_parquet: bool
) -> Counter[str]:
    """Write every chunk, and return the sum of their counts."""
    total: Counter[str] = Counter()

    def iter_contents() -> Iterator:
        for content, counts in results:
            total.update(counts)
            yield content

    if output is None:
        sys.stdout.buffer.writelines(iter_contents())
        sys.stdout.flush()
        return total
    with open_atomically(output) as stream:
        if is_parquet:
            from tickertone.tables.parquet import write_parquet  # slow to import

            write_parquet(iter_contents(), stream)
        else:
            stream.writelines(iter_contents())
    return total


def _log_summary(counts: Counter[str], has_watchlist: bool) -> None:
    fraction = f"{counts['unnamed']:,} of {counts['headlines']:,} headlines"
    if has_watchlist:
        row_count = f"{counts['rows']:,}"
        logger.info("%s named none of the companies. Rows written: %s.", fraction, row_count)
    elif counts["unnamed"]:
        logger.info("In %s the company is not named, and `mentioned` is False.", fraction)
    if counts["unknown"] > MAX_UNKNOWN_FRACTION * counts["checked"]:
        logger.warning(
            "Most words are unknown to the model in %s of the %s rows checked, as with another "
            "language. Those scores mean little.",
            *(f"{counts[name]:,}" for name in ("unknown", "checked")),
        )
