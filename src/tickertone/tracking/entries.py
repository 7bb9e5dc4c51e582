"""What MLflow should show for a study: a view of its run records."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tickertone.digests import digest
from tickertone.experiment.records import EmbeddingRun, Run, best_run
from tickertone.experiment.results import Results
from tickertone.report.changes import without_changes
from tickertone.report.effects import axes_by_effect
from tickertone.report.names import METHODS
from tickertone.study.trial import FINAL, describe

RECORD = "tickertone.record"  # a run's own fingerprint, which the gold scores do not change
BEST = "best"
# MLflow shows a page in a sandbox, which blocks links to the page's own sections.
SCROLLING = """<script>
for (const link of document.querySelectorAll("nav a")) link.onclick = event => {
  event.preventDefault();
  document.getElementById(link.hash.slice(1)).scrollIntoView();
};
</script>
</body>"""


@dataclass(kw_only=True)
class Entry:
    name: str
    fingerprint: str
    description: str
    seconds: float = 0  # of its fits, which MLflow shows as its duration
    params: dict[str, Any] = field(default_factory=dict)
    metrics: dict[str, float] = field(default_factory=dict)
    tags: dict[str, str]
    curves: dict[str, list[float]] = field(default_factory=dict)
    artifacts: dict[str, Any] = field(default_factory=dict)  # each is logged as JSON
    texts: dict[str, str] = field(default_factory=dict)  # by the name of their file
    children: list[Entry] = field(default_factory=list)

    @property
    def status(self) -> str:
        return "FAILED" if "failure" in self.tags else "FINISHED"

    @property
    def milliseconds(self) -> int:
        return round(1000 * self.seconds)

    def points(self) -> list[tuple[str, float, int]]:
        """The name, value and step of each metric, and of each point of a curve."""
        points = [(name, value, 0) for name, value in self.metrics.items()]
        for name, values in self.curves.items():
            points += [(name, value, step) for step, value in enumerate(values, 1)]
        return points


def study_entries(results: Results) -> list[Entry]:
    """In the order of logging: the most wanted last, as MLflow lists the newest first."""
    axes = axes_by_effect(results)
    entries = [_sweep(results, x, axes.get(label, [])) for label, x in results.sweeps().items()]
    entries += [_ablation(results, runs) for runs in results.ablations().values()]
    entries += [_embedding(results, embedding) for embedding in results.embeddings]
    finals = [*results.finals(), *results.apart(), *results.failed_finals()]
    return entries + [run_entry(results, run) for run in reversed(finals)]


def history_entries(results: Results, earlier: list[Run | EmbeddingRun]) -> list[Entry]:
    """The study's earlier runs. One of other training or test rows gets no test scores."""
    current = {run.fingerprint for runs in (results.runs, results.embeddings) for run in runs}
    rows = {(name, _first_model(results).digests[name]) for name in ("train", "test")}
    unscored = replace(results, gold=None)
    return [
        run_entry(results if rows <= run.digests.items() else unscored, run)
        if isinstance(run, Run)
        else _embedding(results, run)
        for fingerprint, run in {run.fingerprint: run for run in earlier}.items()
        if fingerprint not in current
    ]


def run_entry(results: Results, run: Run) -> Entry:
    digests, curves = dict(run.digests), dict(run.curves)
    if by_seed := results.test_scores(run):
        assert results.counted_gold is not None
        digests["gold"] = digest(results.counted_gold["score"].tolist())
        curves |= {f"test_seeds/{name}": [each[name] for each in by_seed] for name in by_seed[0]}
    return Entry(
        name=_named(results, run.name),
        fingerprint=digest([run.fingerprint, digests]),
        description=_description(run),
        seconds=run.seconds,
        params={
            **run.settings,
            "model": run.label,
            "folds": len(run.fold_scores),
            "fold_scheme": run.folds["scheme"],
            "seed": run.seed,
            **({"seeds": run.refits} if run.group == FINAL else {}),
        },
        metrics=results.summary(run),
        tags={
            "study": results.title,
            "group": run.group,
            "converged": str(run.converged).lower(),
            "fit_seconds": f"{run.seconds:.2f}",
            "mlflow.source.name": run.rule,
            **_provenance(run, digests),
        },
        curves=curves,
        artifacts=run.artifacts
        | ({"thresholds": {"cuts": run.thresholds}} if run.thresholds else {}),
    )


def _description(run: Run) -> str:
    if run.group == FINAL:
        role = "It was cross-validated, and then fitted on all the training rows."
    elif run.is_cell:
        role = f"This is one combination of its grid, cross-validated: `{run.name}`."
    else:
        role = f"This is `{run.name}` in {run.group}, cross-validated."
    outcome = f"It failed. {run.failure}" if run.failure else ""
    return f"{run.label}: {run.typed().description()}. {role} {outcome}".strip()


def _sweep(results: Results, cells: list[Run], axes: list[str]) -> Entry:
    """A cell is named by what varies, the setting that matters most first."""
    best, children = best_run(cells, results.select_by), []
    for cell in sorted(
        cells, key=lambda x: (x is best, -9 if x.failure else x.cv(results.select_by))
    ):
        children.append(entry := run_entry(results, cell))
        entry.name = _named(results, describe(cell.values_of(axes)) or cell.name)
        entry.tags[BEST] = str(cell is best).lower()
    winner = f" The best is `{best.name}`." if best else ""
    said = f"The grid of {cells[0].label}, with its {len(cells):,} combinations below.{winner}"
    return _parent(results, best or cells[0], cells, said, children)


def _ablation(results: Results, runs: list[Run]) -> Entry:
    said = f"An ablation of {runs[0].label}: each run below changes it from `{runs[0].name}`."
    return _parent(results, runs[0], runs, said, [run_entry(results, run) for run in runs])


def _parent(
    results: Results, first: Run, runs: list[Run], description: str, children: list[Entry]
) -> Entry:
    """It was not scored itself, so it has no metrics."""
    seconds = sum(run.seconds for run in runs)
    return Entry(
        name=_named(results, first.group),
        fingerprint=digest([first.fingerprint, *(run.fingerprint for run in runs)]),
        description=description,
        seconds=seconds,
        tags=run_entry(results, first).tags
        | {
            RECORD: "",
            "fitted_at": max(x.fitted_at for x in runs),
            "fit_seconds": f"{seconds:.2f}",
        },
        children=children,
    )


def _embedding(results: Results, embedding: EmbeddingRun) -> Entry:
    return Entry(
        name=_named(results, f"embedding {embedding.name}"),
        fingerprint=embedding.fingerprint,
        description=f"Word vectors, {METHODS[embedding.settings['method']]}. `coverage` is the "
        "share of the training rows' words that have one. The other metrics are tests of general "
        "English, each beside the share of its items that it covered.",
        seconds=embedding.seconds,
        params={"embedding": embedding.name, **embedding.settings},
        metrics=embedding.scores,
        tags={"study": results.title, "group": "embedding"}
        | _provenance(embedding, embedding.digests),
        curves=embedding.curves,
        artifacts=embedding.artifacts,
    )


def report_entry(results: Results, folder: Path) -> Entry:
    """Without what changed since the last run, so that equal results are one run."""
    texts = {x: (folder / x).read_text("utf-8") for x in ("report.html", "leaderboard.csv")}
    page = without_changes(texts["report.html"])
    texts["report.html"] = page.replace("</body>", SCROLLING)
    best = run_entry(results, _first_model(results))
    return Entry(
        name=_named(results, "report"),
        fingerprint=digest([best.fingerprint, texts]),
        description="The study's report and leaderboard are under Artifacts.",
        tags=best.tags | {"group": "report", RECORD: "", "fit_seconds": "0"},
        texts=texts,
    )


def _first_model(results: Results) -> Run:
    """The champion, if any model is ranked."""
    return next(iter(results.usable().values()))


def _named(results: Results, name: str) -> str:
    return f"{name} [sample]" if results.sample else name


def _provenance(run: Run | EmbeddingRun, digests: dict[str, str]) -> dict[str, str]:
    return {
        RECORD: run.fingerprint,
        **({"failure": run.failure} if run.failure else {}),
        "fitted_at": run.fitted_at,
        "mlflow.source.git.commit": run.commit,
        **{f"digest.{name}": value for name, value in digests.items()},
    }
