"""One table over several studies: models down, data sets across."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from tickertone.errors import InputError
from tickertone.experiment.results import Results
from tickertone.report.names import spoken
from tickertone.study.trial import CONSTANTS

Cell = tuple[float, float, float]  # a score, and the ends of its interval


@dataclass
class DataSet:
    """A published study, as a column."""

    name: str
    folder: Path
    results: Results
    metric: str

    @property
    def title(self) -> str:
        return f"{self.name} ({spoken(self.metric)})"

    def cells(self, split: str) -> dict[str, Cell]:
        """Of the ranked models, each on the embedding that cross-validation picks."""
        board = pd.read_csv(self.folder / "leaderboard.csv", converters={"model": str})
        column = f"{split}_{self.metric}"
        if self.metric not in self.results.metrics:
            raise InputError(
                f"The study {self.name} has no {self.metric}. "
                f"Choose from: {', '.join(self.results.metrics)}."
            )
        if board[column].isna().all():
            raise InputError(f"The study {self.name} has no {column}. Try --split cv.")
        ranked = board[board["ranked"] & ~board["model"].isin(CONSTANTS)].drop_duplicates("model")
        values = ranked[[column, f"{column}_low", f"{column}_high"]].itertuples(index=False)
        return dict(zip(ranked["model"], values, strict=True))


def as_numbers(columns: list[tuple[DataSet, dict[str, Cell]]]) -> pd.DataFrame:
    parts = [
        pd.DataFrame.from_dict(
            cells,
            "index",
            columns=[f"{each.name}_{each.metric}{part}" for part in ("", "_low", "_high")],
        )
        for each, cells in columns
    ]
    return pd.concat(parts, axis=1).loc[_in_order(columns)].rename_axis("model").reset_index()


def as_text(columns: list[tuple[DataSet, dict[str, Cell]]]) -> pd.DataFrame:
    """A dagger marks each study's champion."""

    def text(cell: Cell, is_champion: bool) -> str:
        interval = "" if pd.isna(cell[1]) else f" ({cell[1]:.3f}, {cell[2]:.3f})"
        return "" if pd.isna(cell[0]) else f"{cell[0]:.3f}{interval}" + " \N{DAGGER}" * is_champion

    table = {
        each.title: {
            model: text(cell, model == next(iter(each.results.chosen()), ""))
            for model, cell in cells.items()
        }
        for each, cells in columns
    }
    return pd.DataFrame(table).loc[_in_order(columns)].fillna("").rename_axis("Model").reset_index()


def _in_order(columns: list[tuple[DataSet, dict[str, Cell]]]) -> list[str]:
    """As the leaderboards have them, and then the champions, whose names alone have a space."""
    names = dict.fromkeys(name for _, cells in columns for name in cells)
    return sorted(names, key=lambda name: " " in name)
