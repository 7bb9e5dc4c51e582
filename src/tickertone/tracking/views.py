"""Saved views of the runs table, and the experiment's description, which links to them.

MLflow hides metric columns at first, and drops a view's columns on Back or a reload. So each view
has a link at the top of the page.
"""

import json
from dataclasses import dataclass, field
from urllib.parse import urlencode

from mlflow import MlflowClient
from mlflow.entities import Experiment

from tickertone.digests import digest
from tickertone.experiment.results import Results
from tickertone.report.effects import axes_by_effect
from tickertone.report.names import METRIC_MEANINGS
from tickertone.study.trial import FINAL, setting_behind, sweep_of

LANDING = "scores"
VIEW, NOTE, OUR_NOTE = "mlflow.sharedViewState.", "mlflow.note.content", "tickertone.note"
KIND = {"workflowType": "machine_learning"}  # else MLflow shows its pages for language models
CURRENT = "tags.superseded = 'false'"
SCORED = "params.model != ''"  # a parent run has no settings
NAME_WIDTH = 230  # pixels


@dataclass
class View:
    name: str
    runs: str  # a filter
    metrics: list[str]  # it is sorted by the first
    params: list[str] = field(default_factory=list)

    def as_tag(self, order: int) -> str:
        columns = [f"metrics.`{x}`" for x in self.metrics] + [f"params.`{x}`" for x in self.params]
        state = {
            "searchFilter": f"{self.runs} and {CURRENT}",
            "orderByKey": columns[0],
            "orderByAsc": False,
            "selectedColumns": columns,
            "columnOrder": columns,
            "columnWidths": {"tags.`mlflow.runName`": NAME_WIDTH},
        }
        return json.dumps({"name": self.name, "createdAt": order, "state": json.dumps(state)})


def runs_page(experiment: str, view: str = LANDING) -> str:
    query = KIND | {"viewStateShareKey": view}
    return f"#/experiments/{experiment}/runs?{urlencode(query)}"


def describe_experiment(
    client: MlflowClient, experiment: Experiment, results: Results, report_run: str | None
) -> None:
    """A description that a user has edited stays."""
    number, tags, views = experiment.experiment_id, experiment.tags, _views(results)
    wanted = {
        VIEW + key: view.as_tag((experiment.creation_time or 0) - place)
        for place, (key, view) in enumerate(views.items())
    }
    links = [f"[{view.name}]({runs_page(number, key)})" for key, view in views.items()]
    if report_run:
        page = f"#/experiments/{number}/runs/{report_run}/artifacts/report.html?{urlencode(KIND)}"
        links.insert(1, f"[Report]({page})")
    note = tags.get(NOTE, "")
    if note in ("", f"The study {results.title}.") or digest(note) == tags.get(OUR_NOTE):
        wanted |= {OUR_NOTE: digest(note := _description(results, links)), NOTE: note}
    for key, value in wanted.items():
        if tags.get(key) != value:
            client.set_experiment_tag(number, key, value)
    for key in tags.keys() - wanted.keys():
        if key.startswith(f"{VIEW}tickertone_"):
            client.delete_experiment_tag(number, key)


def _views(results: Results) -> dict[str, View]:
    metrics = list(dict.fromkeys([results.select_by, *results.leading_metrics[:3]]))
    splits = ["cv"] if results.counted_gold is None else ["cv", "test"]
    both, cv = [f"{x}_{name}" for name in metrics for x in splits], [f"cv_{x}" for x in metrics]
    views = {LANDING: View("Final models", f"tags.group = '{FINAL}'", both)}
    for label, axes in axes_by_effect(results).items():
        cells, model = (
            f"tags.group = '{sweep_of(label)}' and {SCORED}",
            results.sweeps()[label][0].model,
        )
        params = [setting_behind(model, axis) for axis in axes]
        views[f"tickertone_{label}_grid"] = View(f"Grid of {label}", cells, cv[:1], params)
    if results.ablations():
        variants = View("Ablations", f"tags.group LIKE 'ablation%' and {SCORED}", cv[:1], ["model"])
        views["tickertone_ablations"] = variants
    if results.embeddings:
        vectors = View("Word vectors", "tags.group = 'embedding'", ["coverage", "words"])
        views["tickertone_vectors"] = vectors
    return views


def _description(results: Results, links: list[str]) -> str:
    meanings = "\n".join(f"- `{x}`: {METRIC_MEANINGS[x]}." for x in results.leading_metrics)
    return f"""Show: {" · ".join(links)}

The study {results.title}. Its models score the sentiment of a financial headline, from -1 for \
very bad news to +1 for very good news. A metric that starts with `cv_` is from cross-validation, \
on training rows that were held out, and `cv_{results.select_by}` picks the champion. One that \
starts with `test_` is from the test rows, which choose nothing. Higher is better.

{meanings}

If the score columns go, a link above brings them back. Filters to type:

- `tags.group = '{FINAL}'`: the models that can be used.
- `params.model = '{next(iter(results.usable()))}'`: every run of one model.
- `tags.best = 'true'`: the best combination of each grid.
- `{CURRENT}`: only the runs of the study as it is now.
"""
