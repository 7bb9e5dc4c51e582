"""A model or an embedding that diverges is reported as failed, and the others go on."""

import pytest

from checks.outcome import files
from tests.defaults import default_run
from tests.project import SVR_ONLY
from tickertone.experiment.fitting import cross_validate
from tickertone.experiment.records import best_run
from tickertone.progress import Progress

WILD = ["models={slstm: {learning_rate: 1000000}}", "embeddings={glove: {learning_rate: 1000000}}"]


@pytest.fixture(scope="module")
def diverged(finished, tmp_path_factory):
    project = finished.copy(tmp_path_factory.mktemp("diverged") / "copy")
    project.output = project.snakemake(config=WILD)
    return project


def test_they_are_named_and_never_ranked(diverged):
    board = diverged.table("leaderboard").set_index("model")
    assert set(board.index[-2:]) == {"slstm", "elstm"}
    assert board[-2:].filter(like="metric").isna().all(axis=None)
    assert board[-2:]["note"].str.startswith("failed: ").all()
    assert not {"slstm", "elstm"} & set(diverged.table("tables/ranks")["model"])
    page = (diverged.results / "report.html").read_text(encoding="utf-8")
    for name in ("slstm on cbow", "elstm on glove", "The embedding glove"):
        assert all(f"{name} failed and is not ranked" in text for text in (page, diverged.output))


def test_mlflow_shows_them_failed_and_without_scores(diverged):
    for name in ("slstm on cbow", "elstm on glove", "embedding glove"):
        run = diverged.run_named(name)
        assert (run.info.status, run.data.metrics) == ("FAILED", {})
        assert "diverged" in run.data.tags["failure"]


def test_nothing_predicts_with_them(diverged):
    assert not (diverged.results / "predictions/slstm.json").exists()
    refusal = diverged.tickertone("predict", "--headline", "Up", "--model", "slstm", succeeds=False)
    assert "slstm" in refusal and "Traceback" not in refusal
    assert "slstm" not in diverged.client().get_registered_model("tiny").aliases
    assert "slstm" not in diverged.run_named("ensemble").data.params["members"]


def test_the_other_models_are_as_they_were(finished, diverged):
    before, after = files(finished), files(diverged)
    for model in ("svr", "svr_paper", "attention"):
        assert after[f"predictions/{model}.json"] == before[f"predictions/{model}.json"]


def test_one_run_of_a_job_fails_alone(vectors, train):
    wild, calm = runs = [
        default_run("attention", vectors, epochs=1, learning_rate=rate) for rate in (1e30, 1e-3)
    ]
    for run in runs:
        run.folds["count"] = 2
    cross_validate(runs, train[:100], Progress("", 0))
    assert "diverged" in wild.failure and not (wild.fold_scores or wild.out_of_fold)
    assert len(calm.fold_scores) == 2 and best_run(runs, "metric1") is calm


def test_when_every_model_fails_the_earlier_study_stays(diverged, tmp_path):
    project = diverged.copy(tmp_path / "copy")
    alone = "models={slstm: null, elstm: null, attention: null, svr: {embedding: glove}}"
    reading_vectors = "sweep={sentiment_words: [10], ngrams: [1]}"
    config = [alone, reading_vectors, WILD[1], SVR_ONLY[-1]]
    output = project.snakemake(config=config, succeeds=False)
    assert "No model has a result" in output
    assert "svr (best cell) failed and is not ranked. The embedding diverged" in output
    assert files(project) == files(diverged)
