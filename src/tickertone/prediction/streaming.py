"""Scoring chunks of rows in bounded memory."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from tickertone.companies.companies import Company
from tickertone.companies.matcher import find_mentions
from tickertone.companies.targets import targets_in
from tickertone.data.chunks import Chunk
from tickertone.prediction.predictor import Predictor
from tickertone.prediction.watching import FOUND, Watchlist
from tickertone.prediction.workers import map_in_workers
from tickertone.text.spreadsheets import as_csv

MAX_WORDS_SHOWN = 5
CHECKED_ROWS = 200  # of a chunk, for unknown words, unless every row is to be marked
TEXT_COLUMNS = (*FOUND, "label", "explanation")
BOOLEAN_COLUMNS = ("mentioned", "unknown_words")
Encoded = tuple[Any, Counter[str]]  # CSV bytes or an Arrow table, and counts of the kinds of row


@dataclass
class Scorer:
    model_directory: Path
    explain: bool
    interval: bool
    companies: list[Company] | None  # to search for
    has_company: bool  # whether the rows give theirs
    is_parquet: bool = False

    @cached_property
    def predictor(self) -> Predictor:
        return Predictor(self.model_directory)

    @cached_property
    def watchlist(self) -> Watchlist:
        return Watchlist(self.companies or [])

    def score_chunk(self, chunk: Chunk) -> tuple[Chunk, Counter[str]]:
        """Return the chunk with our columns added to its cells, and `prediction` to its inputs."""
        cells, rows = chunk.cells, chunk.inputs
        rows.loc[chunk.invalid_rows, "headline"] = ""
        counts = Counter(headlines=len(rows) - len(chunk.invalid_rows))
        added: dict[str, list] = {}
        if self.companies:
            rows = self.watchlist.rows(rows["headline"].tolist())
            counts["unnamed"] = counts["headlines"] - rows.index.nunique()
            cells = cells.take(rows.index)
            added = {name: rows[name].tolist() for name in FOUND}
            rows["aliases"] = rows.pop("mention") + "|"  # so that the model marks those words
        added |= self.predictor.predict_columns(rows, self.interval)
        invalid_rows = [] if self.companies else chunk.invalid_rows
        sample = rows.drop(invalid_rows)[:: 1 + len(rows) // CHECKED_ROWS]
        unknown = added.get("unknown_words") or self.predictor.unknown(sample)
        counts.update(rows=len(rows), checked=len(unknown), unknown=sum(unknown))
        if self.has_company and not self.companies:
            added["mentioned"] = check_mentions(rows)
        if self.explain:
            added["explanation"] = list(map(_format_explanation, self.predictor.explain(rows)))
        types = dict(chunk.arrow_types)
        for name, values in added.items():
            for index in invalid_rows:
                values[index] = None
            if name not in TEXT_COLUMNS:
                types[len(cells.columns)] = "bool" if name in BOOLEAN_COLUMNS else "double"
            cells[get_unused_name(name, cells)] = values
        counts["unnamed"] += added.get("mentioned", []).count(False)
        inputs = rows.assign(prediction=added["prediction"])
        return replace(chunk, cells=cells, inputs=inputs, arrow_types=types), counts

    def encode_chunk(self, chunk: Chunk, has_header: bool) -> Any:
        if not self.is_parquet:
            return as_csv(chunk.cells, has_header).encode(errors="replace")
        from tickertone.tables.parquet import create_arrow_table  # slow to import

        return create_arrow_table(chunk.cells, chunk.arrow_types)


def check_mentions(rows: pd.DataFrame) -> list[bool | None]:
    """Return whether each headline names its company, or None where no company is given."""
    return [
        bool(find_mentions(headline, company)) if company.name else None
        for headline, company in targets_in(rows)
    ]


def get_unused_name(name: str, frame: pd.DataFrame) -> str:
    return get_unused_name(f"new_{name}", frame) if name in frame else name


def score_chunks(scorer: Scorer, chunks: Iterator[Chunk], worker_count: int) -> Generator[Encoded]:
    jobs = ((chunk, index == 0) for index, chunk in enumerate(chunks))
    return map_in_workers(_score_and_encode, scorer, jobs, worker_count)


def _score_and_encode(scorer: Scorer, chunk: Chunk, has_header: bool) -> Encoded:
    scored, counts = scorer.score_chunk(chunk)
    return scorer.encode_chunk(scored, has_header), counts


def _format_explanation(effects: list[tuple[str, float]]) -> str:
    ranked = sorted(effects, key=lambda pair: -abs(pair[1]))[:MAX_WORDS_SHOWN]
    return "; ".join(f"{word} ({effect:+.2f})" for word, effect in ranked if abs(effect) >= 0.005)
