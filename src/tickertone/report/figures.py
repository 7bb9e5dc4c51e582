"""The study's figures."""

import math
from collections.abc import Iterator
from functools import partial

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tickertone.experiment.records import EmbeddingRun
from tickertone.experiment.results import Results
from tickertone.report.drawing import GREY
from tickertone.report.names import heading, spoken
from tickertone.report.word_maps import draw_words

BLUE, ORANGE = "#1f5fa8", "#d9730d"
WIDTH = 10.8  # inches
MOST_TICKS, LONGEST_TICK = 6, 12
Metrics = tuple[str, ...]
matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 9.5,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "text.parse_math": False,  # a dollar sign is money here
        "axes.formatter.use_mathtext": False,
        "svg.fonttype": "none",
        "svg.hashsalt": "tickertone",  # so that the same results give the same file
    }
)


def all_figures(results: Results, tables: dict[str, pd.DataFrame]) -> dict[str, partial[Figure]]:
    """Each is still to be drawn, and is given only what it shows."""
    runs, metrics, figures = results.usable().values(), results.leading_metrics[:3], {}
    if not results.classes:
        predictions = [(run.label, np.array(run.out_of_fold)) for run in runs]
        figures["fit"] = partial(fit, results.train["score"].to_numpy(), predictions)
    if results.champion():
        board = tables["leaderboard"].filter(regex="^(model|chosen|cv_.*|test_.*)$")
        figures["leaderboard"] = partial(leaderboard, board, metrics)
    if len(tables["ablation_tests"]):
        figures["ablations"] = partial(ablations, tables["ablation_tests"], metrics)
    for label, values in tables["sweep_effects"].groupby("model", sort=False):
        figures[f"effects {label}"] = partial(effects, values, results.select_by)
    if curves := [(run.name, run.curves) for run in runs if run.curves]:
        figures["curves"] = partial(learning_curves, curves)
    if trained := [each for each in results.embeddings if any(each.curves.values())]:
        figures["embedding_curves"] = partial(embedding_curves, trained)
    usable = [each for each in results.embeddings if not each.failure]
    if mapped := [each for each in usable if each.artifacts["map"]["words"]]:
        learnt = [each for each in mapped if each.settings["method"] != "random"]
        figures["maps"] = partial(word_maps, learnt or mapped)
    return figures


def leaderboard(board: pd.DataFrame, metrics: Metrics) -> Figure:
    board = board[board["chosen"]]
    figure, panels = _by_metric(board["model"].tolist(), metrics, row_height=0.3)
    for metric, axes in panels:
        for split, label, colour, shift in (
            ("cv", "cross-validation", BLUE, -0.15),
            ("test", "test rows", ORANGE, 0.15),
        ):
            value, low, high = (board[f"{split}_{metric}{part}"] for part in ("", "_low", "_high"))
            if value.notna().any():
                axes.hlines(np.arange(len(board)) + shift, low, high, colour)
                axes.plot(value, np.arange(len(board)) + shift, "o", color=colour, label=label)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def ablations(tests: pd.DataFrame, metrics: Metrics) -> Figure:
    variants = tests[tests["metric"] == metrics[0]]
    labels = variants["model"] + ": " + variants["variant"]
    figure, panels = _by_metric(labels.tolist(), metrics, 0.2)
    for metric, axes in panels:
        rows = tests[tests["metric"] == metric]
        colours, places = [BLUE if real else GREY for real in rows["significant"]], range(len(rows))
        axes.axvline(0, color="black", linewidth=0.6)
        axes.hlines(places, 100 * rows["low"], 100 * rows["high"], colours)
        axes.scatter(100 * rows["difference"], places, 16, colours, zorder=3)
        axes.set_xlabel("points above the reference")
    return figure


def effects(values: pd.DataFrame, metric: str) -> Figure:
    """A panel for each setting, all on one scale, the one that matters most first."""
    settings = list(values.groupby("setting", sort=False))
    figure, panels = _grid(len(settings), 4, 2.3)
    for (setting, rows), axes in zip(settings, panels, strict=True):
        places = np.arange(len(rows))
        axes.plot(places, rows["mean"], "o-", color=BLUE, label="mean")
        axes.plot(places, rows["best"], "_", color=ORANGE, ms=12, mew=2, label="best")
        every = math.ceil(len(rows) / MOST_TICKS)
        labels = [x if len(x) <= LONGEST_TICK else f"…{x[-LONGEST_TICK:]}" for x in rows["value"]]
        axes.set_xticks(places[::every], labels[::every])
        axes.set(title=f"{setting}: {100 * rows['effect'].iloc[0]:.1f} points", xmargin=0.2)
        if axes is not panels[0]:
            axes.sharey(panels[0])
    panels[0].set_ylabel(f"CV {spoken(metric)}")
    panels[0].legend()
    return figure


def learning_curves(runs: list[tuple[str, dict]]) -> Figure:
    figure, panels = _grid(len(runs), 4, 2.5)
    for (title, curves), axes in zip(runs, panels, strict=True):
        lines = {}
        for name, values in curves.items():
            if "/fold" in name:
                label, colour = (
                    ("validation", ORANGE) if "validation" in name else ("training", BLUE)
                )
                [lines[label]] = axes.plot(
                    *_by_step(values), ".-", color=colour, ms=2, linewidth=0.8, alpha=0.6
                )
        axes.set(title=title, xlabel="epoch", ylabel="loss", ylim=0)
        axes.locator_params(axis="x", integer=True)
        axes.legend(lines.values(), lines)
    return figure


def fit(true: np.ndarray, runs: list[tuple[str, np.ndarray]]) -> Figure:
    figure, panels = _grid(len(runs), 4, 2.5)
    for (title, predicted), axes in zip(runs, panels, strict=True):
        axes.axline((0, 0), slope=1, color=GREY, linewidth=0.8)
        for rows, colour in ((true * predicted >= 0, BLUE), (true * predicted < 0, ORANGE)):
            axes.plot(
                true[rows], predicted[rows], ".", color=colour, ms=3, alpha=0.4, rasterized=True
            )
        axes.set(title=title, xlabel="true", ylabel="predicted", xlim=(-1, 1), ylim=(-1, 1))
        axes.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    return figure


def embedding_curves(embeddings: list[EmbeddingRun]) -> Figure:
    figure, panels = _grid(len(embeddings), 4, 2.3)
    for embedding, axes in zip(embeddings, panels, strict=True):
        [(name, values)] = embedding.curves.items()
        axes.plot(*_by_step(values), color=BLUE)
        axes.locator_params(axis="x", integer=True)
        step = "epoch" if name == "loss" else "dimensions"
        axes.set(title=embedding.name, xlabel=step, ylabel=name.replace("_", " "))
    return figure


def word_maps(embeddings: list[EmbeddingRun]) -> Figure:
    figure, panels = _grid(len(embeddings), 2, 3.9)
    for embedding, axes in zip(embeddings, panels, strict=True):
        draw_words(axes, pd.DataFrame(embedding.artifacts["map"]["words"]))
        axes.set_title(embedding.name)
    return figure


def _by_metric(
    labels: list[str], metrics: Metrics, row_height: float
) -> tuple[Figure, Iterator[tuple[str, Axes]]]:
    """A panel for each metric, with a labelled row for each thing compared."""
    figure, panels = _grid(len(metrics), 3, 1 + row_height * len(labels))
    for metric, axes in zip(metrics, panels, strict=True):
        axes.set(title=heading(metric), ylim=(len(labels) - 0.5, -0.5), yticks=[])
        axes.grid(axis="x", color="#e6e9ed")
    panels[0].set_yticks(range(len(labels)), labels)
    return figure, zip(metrics, panels, strict=True)


def _grid(count: int, columns: int, height: float) -> tuple[Figure, list[Axes]]:
    rows = math.ceil(count / columns)
    figure = Figure((WIDTH, height * rows), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def _by_step(values: list[float]) -> tuple[range, list[float]]:
    return range(1, len(values) + 1), values
