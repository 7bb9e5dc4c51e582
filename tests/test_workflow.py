"""The whole workflow on a tiny study, with the real Snakemake and MLflow."""

import json
import random
import re
import socket
import subprocess
import sys
from contextlib import chdir
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import joblib
import numpy as np
import psutil
import pytest
import requests

from checks.outcome import files
from checks.project import free_port, rules_in
from tests.project import HOSTILE, Project
from tests.tiny_encoder import save_tiny_encoder
from tickertone import score
from tickertone.cli import main
from tickertone.experiment.fitting import cross_validate
from tickertone.experiment.prepared import load_prepared
from tickertone.experiment.records import load_embedding_runs, load_runs
from tickertone.models.saving import load_models
from tickertone.progress import Progress

CV = [f"cv_metric{number}" for number in (1, 2, 3)]
TEST = [f"test_metric{number}" for number in (1, 2, 3)]
NOTE = "mlflow.note.content"
VIEWS = {"report", "publish", "track"}
AFTER_A_FIT = {"ensemble", "predict_test", *VIEWS}
MODELS = {"svr", "svr_paper", "slstm", "elstm", "attention", "ensemble"}
HIDE_TORCH = """
from importlib.machinery import PathFinder
find = PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name == "torch" else find(name, *rest)
"""


def predictions(project):
    records = sorted(project.results.glob("records/*.json"))
    runs = load_runs(file for file in records if not file.name.startswith("embedding_"))
    return [(run.name, run.settings, run.out_of_fold, run.test_predictions) for run in runs]


def test_the_leaderboard_holds_the_scores_of_the_recorded_predictions(finished):
    board = finished.table("leaderboard").set_index("model")
    gold = load_prepared(finished.results / "data/gold.json")
    assert set(board.index) == MODELS | {"zeros", "mean", "ceiling"}
    for model, record in {"svr": "svr", "slstm": "slstm_cbow"}.items():
        [run] = load_runs([finished.results / f"records/{record}.json"])
        seeds = [
            list(score(gold["score"], x, gold["headline"]).values()) for x in run.test_predictions
        ]
        assert len(seeds) == 2
        assert board.loc[model, TEST].tolist() == pytest.approx(np.mean(seeds, axis=0), abs=1e-5)
    converged = finished.table("svr/sweep").query("converged")
    assert board.loc["svr", "cv_metric1"] == pytest.approx(converged["cv_metric1"].max())
    assert "selected" in board.loc["svr", "note"]
    for column in CV + TEST:
        assert board[column].between(board[f"{column}_low"], board[f"{column}_high"]).all()


@pytest.mark.parametrize(
    ("label", "folder"), [("svr", "svr"), ("ensemble", "ensemble"), ("attention", "attention_svd")]
)
def test_a_saved_model_gives_its_submission_file(finished, label, folder):
    rows = load_prepared(finished.results / "data/test.json")
    submitted = json.loads((finished.results / f"predictions/{label}.json").read_text())
    assert [row["id"] for row in submitted] == rows["id"].tolist()
    predicted = load_models(finished.results / "models" / folder).predict(rows)
    assert [row["sentiment score"] for row in submitted] == pytest.approx(predicted, abs=1e-5)


def test_a_sample_is_called_one_wherever_its_scores_appear(finished):
    names = ["leaderboard.csv", "leaderboard.md", "leaderboard.tex", "svr/sweep.csv", "report.html"]
    for name in [*names, "tables/ablations.csv"]:
        assert "a sample of fictional" in (finished.results / name).read_text(encoding="utf-8")
    assert "Leaderboard of tiny (a sample" in finished.output
    assert all(run.info.run_name.endswith("[sample]") for run in finished.runs().values())


def test_every_run_is_in_mlflow_with_its_metrics(finished):
    runs = finished.runs()
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=finished.folder, text=True)
    for run in runs.values():
        tags, metrics = run.data.tags, set(run.data.metrics)
        assert run.info.status == "FINISHED"
        assert (metrics >= set(CV)) == bool(metrics & set(CV)) == ("model" in run.data.params)
        assert tags["mlflow.note.content"]
        if "fit_seconds" in tags:
            took = (run.info.end_time - run.info.start_time) / 1000
            assert took == pytest.approx(float(tags["fit_seconds"]), abs=0.01)
        assert (metrics >= set(TEST)) == (tags["group"] == "final")
        assert tags["mlflow.source.git.commit"] == commit.strip() and tags["digest.train"]
    parent = finished.run_named("svr_sweep").info.run_id
    cells = [run for run in runs.values() if run.data.tags.get("mlflow.parentRunId") == parent]
    assert len({cell.info.run_name for cell in cells}) == 8
    [best] = (cell for cell in cells if cell.info.run_name.startswith("best: "))
    assert best.data.metrics["cv_metric1"] == max(x.data.metrics["cv_metric1"] for x in cells)
    assert "tokeniser" not in best.info.run_name and "ngrams=" in best.info.run_name
    assert {cell.data.tags["converged"] for cell in cells} <= {"true", "false"}
    assert sorted(cell.data.metrics["cv_metric1"] for cell in cells) == pytest.approx(
        sorted(finished.table("svr/sweep")["cv_metric1"]), abs=1e-5
    )


def test_curves_word_lists_and_the_report_are_in_mlflow(finished):
    client = finished.client()

    def run_id(name):
        return finished.run_named(name).info.run_id

    assert len(client.get_metric_history(run_id("embedding cbow"), "loss")) == 5
    assert len(client.get_metric_history(run_id("embedding svd"), "kept_share")) == 8
    assert len(client.get_metric_history(run_id("elstm on glove"), "validation_loss/fold1")) == 2
    for name, file in {
        "svr_paper": "replacements.json",
        "report": "report.html",
    }.items():
        assert file in [artifact.path for artifact in client.list_artifacts(run_id(name))]


def test_the_report_is_self_contained_and_keeps_headlines_as_text(finished):
    tags, links, texts = set(), [], []

    class Reader(HTMLParser):
        handle_data = staticmethod(texts.append)

        def handle_starttag(self, tag, attributes):
            tags.add(tag)
            links.extend(value for name, value in attributes if name in ("src", "href"))

    Reader().feed((finished.results / "report.html").read_text(encoding="utf-8"))
    assert HOSTILE in texts and not {"script", "svg"} & tags
    assert sum(link.startswith("data:image") for link in links) == 7
    assert all(link.startswith(("data:", "#")) for link in links)
    assert f"'{HOSTILE}" in finished.table("tables/worst_rows")["headline"].tolist()
    assert "not run" not in finished.table("tables/claims")["metric1"].tolist()


def test_a_grids_settings_are_ranked_by_the_span_of_their_means(finished):
    cells, effects = finished.table("svr/sweep"), finished.table("tables/sweep_effects")
    columns = {"ngrams": "ngrams", "C": "C", "sentiment_words": "positive"}
    spans = {x: np.ptp(cells.groupby(y)["cv_metric1"].mean()) for x, y in columns.items()}
    ranked = effects.drop_duplicates("setting").set_index("setting")["effect"]
    assert ranked.to_dict() == pytest.approx(spans, abs=1e-5) and ranked.is_monotonic_decreasing
    references = effects.query("is_reference").set_index("setting")["value"].to_dict()
    assert references == {"ngrams": "both", "C": "0.1", "sentiment_words": "10"}
    page = (finished.results / "report.html").read_text(encoding="utf-8")
    assert f"{ranked.index[0]} matters most" in page
    assert "CV metric 1" in (finished.results / "leaderboard.tex").read_text(encoding="utf-8")


def test_a_failed_job_shows_its_error_once_and_none_of_snakemakes_account(project):
    misspelt = ["models={svr: {positive_word: excelent}}", "ablations=null", "sweep=null"]
    output = project.snakemake(config=misspelt, succeeds=False, is_full=False)
    assert output.count("'excelent' is not in") == 1 and "logs/svr.log" in output
    assert "CalledProcessError" not in output and len(output.splitlines()) < 15


def test_pretraining_sees_none_of_the_studys_headlines(finished):
    [outside] = map(load_prepared, finished.folder.glob("results/_kept/rows/*/outside.json"))
    assert set(outside["score"]) == {0.5}
    assert outside["headline"].tolist() == ["Alder profit rises", "Alder sales jump"]


def test_only_the_transformer_asks_for_a_gpu_and_only_if_told_to(project):
    def asking(*config):
        output = project.snakemake("--dry-run", "--forceall", config=["pretrained=true", *config])
        return re.findall(r"^rule (\w+):\n(?: .*\n)*? +resources: .*gpu=1", output, re.MULTILINE)

    assert not asking()
    assert set(asking("gpus=1")) == {
        "transformer_fits",
        "pretrain_model",
        "predict_test_pretrained",
    }


def test_a_second_run_does_nothing_even_without_the_mirror(finished, project):
    assert "Nothing to be done" in project.snakemake()
    assert f"cpu_cores={joblib.cpu_count()}" in finished.output


def test_forcing_an_ablation_refits_it_alone_and_adds_no_run(finished, project):
    before, stamp = project.runs(), project.run_named("ngrams=1").data.tags["fitted_at"]
    assert rules_in(project.snakemake("--forcerun", "ablation_ngrams")) == {
        "ablation_ngrams",
        *VIEWS,
    }
    assert project.runs().keys() == before.keys()
    assert project.run_named("ngrams=1").data.tags["fitted_at"] > stamp
    assert files(project) == files(finished)


def test_a_changed_setting_supersedes_runs_and_deletes_nothing(project):
    client, old = project.client(), project.run_named("C=1").info
    client.set_tag(old.run_id, "mine", "kept")
    client.set_tag(noted := project.run_named("svr_paper").info.run_id, NOTE, "My note")
    client.set_experiment_tag(old.experiment_id, NOTE, "Mine too")
    own = client.create_run(old.experiment_id, run_name="my own").info.run_id
    client.delete_run(deleted := project.run_named("ngrams=2").info.run_id)
    before = project.runs()
    output = project.snakemake(config=["ablations={c: {vary: {C: [0.01, 0.1, 0.5]}}}"])
    after = project.runs()
    assert rules_in(output) == {"ablation_c", *VIEWS}
    added = {after[run].info.run_name for run in after.keys() - before.keys()}
    assert added == {"C=0.5 [sample]", "ablation_c [sample]", "report [sample]"}
    assert after.keys() >= before.keys() and after[noted].data.tags[NOTE] == "My note"
    assert client.get_experiment(old.experiment_id).tags[NOTE] == "Mine too"
    assert after[old.run_id].data.tags.items() >= {"superseded": "true", "mine": "kept"}.items()
    assert after[old.run_id].info.run_name == "C=1 [sample] (superseded)"
    assert "The ablation c: C=0.5 added; C=1 removed." in output
    assert [after[run].data.tags for run in (own, deleted)] == [
        before[run].data.tags for run in (own, deleted)
    ]
    assert len(list(project.results.glob("records/history/ablation_c.*"))) == 2
    assert rules_in(project.snakemake()) == {"publish", "track"}  # going back refits nothing
    assert project.runs().keys() == after.keys()
    assert project.run_named("C=1").data.tags["superseded"] == "false"


@pytest.mark.parametrize(
    ("module", "rules"),
    [
        ("models/slstm/estimator.py", {"slstm_cbow", *AFTER_A_FIT}),
        (
            "embeddings/glove.py",
            {"glove", "describe_embedding", "elstm_glove", "ablation_embedding", *AFTER_A_FIT},
        ),
        ("report/figures.py", VIEWS),
    ],
)
def test_editing_a_module_reruns_what_depends_on_it(project, module, rules):
    with (project.folder / "src/tickertone" / module).open("a") as file:
        file.write("EDITED = True\n")
    assert project.would_run() == rules


def test_shuffling_the_test_labels_changes_no_prediction_and_no_choice(finished, project):
    rows = json.loads((project.folder / "data/gold.json").read_text())
    labels = random.Random(0).sample([row["sentiment"] for row in rows], len(rows))
    shuffled = [row | {"sentiment": label} for row, label in zip(rows, labels, strict=True)]
    for name in ("test", "gold"):
        (project.folder / f"data/{name}.json").write_text(json.dumps(shuffled))
    assert rules_in(project.snakemake()) == {"prepare", *VIEWS}
    assert predictions(project) == predictions(finished)
    before, after = finished.table("leaderboard"), project.table("leaderboard")
    assert after[["model", "embedding", "chosen", *CV]].equals(
        before[["model", "embedding", "chosen", *CV]]
    )
    assert not after[TEST].equals(before[TEST])
    for model, shown in after.query("chosen").set_index("model")["test_metric1"].items():
        run = project.runs()[project.client().get_model_version_by_alias("tiny", model).run_id]
        assert run.data.tags["superseded"] == "false"
        assert run.data.metrics["test_metric1"] == pytest.approx(shown, abs=1e-5)


def test_without_gold_it_writes_submissions_and_says_where_the_gold_goes(project):
    assert project.would_run(config=["score_test=false"]) == VIEWS
    (project.folder / "data/gold.json").unlink()
    output = project.snakemake()
    assert rules_in(output) == VIEWS
    assert "save the gold scores as data/gold.json" in output
    assert project.table("leaderboard")[TEST].isna().all(axis=None)
    assert {file.stem for file in project.results.glob("predictions/*")} == MODELS


def test_a_model_that_leaves_the_study_is_marked_and_a_new_licence_is_registered(project):
    client = project.client()
    client.set_registered_model_alias(
        "tiny", "mine", client.get_model_version_by_alias("tiny", "attention").version
    )
    project.snakemake(config=["models={attention: null}", "data={licence: MIT}"])
    assert [file.name for file in project.results.glob("predictions/*/*")] == ["attention.json"]
    attention, svr = (client.get_model_version_by_alias("tiny", x) for x in ("mine", "svr"))
    assert (attention.tags["superseded"], svr.tags["superseded"]) == ("true", "false")
    champion = client.get_model_version_by_alias("tiny", "champion")
    assert champion.version == max(x.version for x in client.search_model_versions())
    assert re.match(r"CV 0\.\d{3}, test ", champion.description)
    assert attention.aliases == ["mine"] and svr.tags["licence"] == "MIT"


def test_the_tracking_uri_is_honoured_and_a_lost_store_is_filled_again(project):
    count = len(project.runs())
    project.snakemake(environment={"MLFLOW_TRACKING_URI": "sqlite:///team.db"})
    assert len(project.runs("team.db")) == count
    (project.folder / "team.db").unlink()
    assert project.would_run(environment={"MLFLOW_TRACKING_URI": "sqlite:///team.db"}) == {"track"}


def test_the_transformer_joins_a_study_and_retrains_nothing_else(project, train):
    save_tiny_encoder(project.folder / "encoder", train["headline"])
    ran = rules_in(project.snakemake(config=["pretrained=true"]))
    assert ran - {"transformer"} == {
        "pretrain_model",
        "transformer_fits",
        "predict_test_pretrained",
        "ensemble",
        *VIEWS,
    }
    assert "transformer" in project.table("leaderboard")["model"].tolist()
    assert project.would_run() == {"publish", "track"}
    forced = project.would_run("--forcerun", "transformer", config=["pretrained=true"])
    assert {"transformer", "transformer_fits"} <= forced and not any(
        "pretrain_" in x for x in forced
    )

    [shared] = load_runs([project.results / "records/transformer.json"])
    rows = load_prepared(project.results / "data/train.json")
    with chdir(project.folder):
        cross_validate([alone := replace(shared, out_of_fold=[])], rows, Progress("", 0))
    assert shared.out_of_fold == pytest.approx(alone.out_of_fold, abs=1e-6)
    weights = project.results / "models/transformer/seed0/model.safetensors"
    assert any(map(weights.samefile, project.folder.glob("mlruns/**/model.safetensors")))
    assert weights.stat().st_size < 0.6 * (project.folder / "encoder" / weights.name).stat().st_size


def test_without_torch_only_the_transformer_is_refused(project):
    (project.folder / "src/sitecustomize.py").write_text(HIDE_TORCH)
    (project.folder / "encoder").mkdir()
    output = project.snakemake(config=["pretrained=true"], succeeds=False)
    assert "pip install '.[pretrained]'" in output
    project.snakemake("attention_svd", "--force")


def test_bad_settings_and_bad_rows_stop_before_any_training(tmp_path):
    project = Project.create(tmp_path)
    assert "Did you mean 'folds'" in project.snakemake(config=["foldz=3"], succeeds=False)
    (tmp_path / "mirror/train.json").write_text(
        '[{"id": 1, "title": "A", "company": "A", "sentiment": 4}]'
    )
    output = project.snakemake(config=["mirror=mirror"], succeeds=False)
    assert "row 1: the score 4 is outside" in output and "Traceback" not in output
    assert not rules_in(output) & {"word2vec", "glove", "svd"}


def test_a_download_that_no_job_reads_is_left_alone(tmp_path):
    project = Project.create(tmp_path)
    unread = f"downloads=[{{url: 'http://127.0.0.1/a', files: {{data/a.txt: {'a' * 64}}}}}]"
    fetches = [
        {rule for rule in project.would_run(config=[unread, *more]) if rule.startswith("fetch")}
        for more in (["mirror=mirror"], ["mirror=mirror", "data={corpus: [data/a.txt]}"])
    ]
    assert fetches[1] - fetches[0] == {"fetch_1"}


def test_snakemakes_own_report(project):
    project.snakemake("--report", "provenance.html")
    assert "leaderboard.csv" in (project.folder / "provenance.html").read_text(encoding="utf-8")


def test_neighbours(finished, monkeypatch, capsys):
    monkeypatch.chdir(finished.folder)
    main(["neighbours", "Excellent", "--embedding", "svd", "-n", "3"])
    printed = [line.split()[1] for line in capsys.readouterr().out.splitlines()[1:]]
    [svd] = load_embedding_runs([finished.results / "records/embedding_svd.json"])
    assert printed == svd.artifacts["neighbours"]["excellent"][:3]
    with pytest.raises(SystemExit, match="Try: excellent"):
        main(["neighbours", "excelent"])


def test_the_ui_serves_the_runs_and_stops_with_its_command(finished):
    port = free_port()
    command = [
        Path(sys.executable).with_name("tickertone"),
        "ui",
        "--no-browser",
        "--port",
        str(port),
    ]
    with subprocess.Popen(command, cwd=finished.folder, stdout=subprocess.PIPE, text=True) as ui:
        try:
            link = next(line for line in ui.stdout if line.startswith("The runs"))
            [experiment] = re.findall(
                rf"127.0.0.1:{port}/#/experiments/(\d+)/runs\?workflowType=machine", link
            )
            address = f"http://127.0.0.1:{port}/api/2.0/mlflow/runs/search"
            served = requests.post(
                address, json={"experiment_ids": [experiment]}, timeout=60
            ).json()
            servers = psutil.Process(ui.pid).children(recursive=True)
            sockets = [each for server in servers for each in server.net_connections()]
        finally:
            ui.terminate()
    assert len(served["runs"]) == len(finished.runs())
    assert {each.laddr for each in sockets if each.status == "LISTEN"} == {("127.0.0.1", port)}
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.1", port)) != 0
