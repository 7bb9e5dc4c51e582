"""The rows whose labels would teach a model most: those with the highest uncertainty."""

from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing

import pandas as pd

from tickertone.companies.names import normalise_name
from tickertone.data.chunks import Chunk
from tickertone.prediction.predictor import require_calibration
from tickertone.prediction.streaming import Encoded, Scorer, get_unused_name
from tickertone.prediction.workers import map_in_workers
from tickertone.text.repeats import get_deduplication_key


def select_most_uncertain(
    scorer: Scorer, chunks: Iterator[Chunk], row_count: int, worker_count: int
) -> Generator[Encoded]:
    """Yield `row_count` rows, the most uncertain first, with each story once, in bounded memory."""
    calibration, total = require_calibration(scorer.model_directory), Counter[str]()
    cells = inputs = pd.DataFrame()
    with closing(map_in_workers(Scorer.score_chunk, scorer, zip(chunks), worker_count)) as results:
        for chunk, counts in results:
            is_scored = chunk.inputs["prediction"].notna().to_numpy()
            new_cells, new_inputs = chunk.cells[is_scored], chunk.inputs[is_scored]
            uncertainty = calibration.uncertainty(new_inputs["prediction"].to_numpy(float))
            new_cells[get_unused_name("uncertainty", new_cells)] = uncertainty.round(4)
            cells = pd.concat([cells, new_cells] if cells.size else [new_cells], ignore_index=True)
            new_inputs["uncertainty"] = uncertainty
            inputs = pd.concat([inputs, new_inputs], ignore_index=True)
            ranked = inputs.sort_values("uncertainty", ascending=False, kind="stable")
            selected = _select_distinct_stories(ranked, row_count)
            cells, inputs = cells.loc[selected], inputs.loc[selected]
            total.update(counts)
    total["rows"] = len(cells)
    types = chunk.arrow_types | {len(cells.columns) - 1: "double"}
    yield scorer.encode_chunk(Chunk(cells, inputs, arrow_types=types), True), total


def _select_distinct_stories(rows: pd.DataFrame, row_count: int) -> list[int]:
    first_indices: dict[tuple[str, str], int] = {}
    for index, headline, company in rows[["headline", "company"]].itertuples():
        if len(first_indices) == row_count:
            break
        first_indices.setdefault((get_deduplication_key(headline), normalise_name(company)), index)
    return list(first_indices.values())
