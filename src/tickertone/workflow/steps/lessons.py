"""Have a saved model score headlines of the corpus, for a student to learn from."""

import logging
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import smart_open

from tickertone.experiment.lessons import choose_lessons
from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.records import load_runs
from tickertone.models.base import Model
from tickertone.models.saving import load_models
from tickertone.progress import Progress
from tickertone.text.repeats import get_deduplication_key

CHUNK_ROWS = 10_000
COLUMNS = ["headline", "company", "ticker", "aliases", "score", "is_labelled"]

logger = logging.getLogger(__name__)


def label_corpus(
    record: Path, teacher: Path, rows: list[Path], corpus: list[Path], count: int, seed: int
) -> pd.DataFrame:
    """The study's training rows keep their labels. Outside rows get the teacher's scores."""

    def lines() -> Iterator[str]:
        for file in corpus:
            with smart_open.open(file, encoding="utf-8-sig") as text:
                yield from text

    lessons = pd.DataFrame(columns=COLUMNS)
    if not load_runs([record])[0].failure:  # else the student fails, and says why
        own = {file.stem: load_prepared(file).assign(is_labelled=True) for file in rows}
        taken = {get_deduplication_key(x) for each in own.values() for x in each["headline"]}
        chosen = choose_lessons(lines, count, taken, seed).assign(is_labelled=False)
        if len(chosen) < count:
            logger.warning(
                "The corpus gave only %d of the %d headlines for the teacher to score. "
                "A student needs a data.corpus of real news about companies.",
                len(chosen),
                count,
            )
        lessons = pd.concat([chosen, own.get("outside")]).filter(COLUMNS).fillna("")
        lessons["score"] = _scores(load_models(teacher).members[0], lessons).round(4)
        lessons = pd.concat([lessons, own["train"]]).filter(COLUMNS).fillna("")
    return lessons


def _scores(model: Model, lessons: pd.DataFrame) -> np.ndarray:
    scores, progress = [np.empty(0)], Progress("The teacher's scores", len(lessons))
    for start in range(0, len(lessons), CHUNK_ROWS):
        scores.append(model.predict(lessons.iloc[start : start + CHUNK_ROWS]))
        progress.update(len(scores[-1]))
    return np.concatenate(scores)
