"""Stores that several people or studies share."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from checks.outcome import tracked
from checks.project import free_port, rules_in
from tests.project import SVR_ONLY, Project
from tests.team_server import PASSWORD, mlflow_server, postgresql
from tickertone.errors import InputError
from tickertone.tracking.location import tracking_uri

HEADLINE = ["--headline", "Ostra profit soars", "--company", "Ostra"]


@pytest.fixture(scope="module")
def database():
    with postgresql() as uri:
        yield uri


def files_holding(secret, project):
    made = (file for file in project.folder.rglob("*") if file.is_file())
    return [file for file in made if secret.encode() in file.read_bytes()]


def test_training_outlasts_a_server_that_is_down_and_the_next_run_logs_it(
    finished, project, database, tmp_path
):
    port = free_port()
    server = f"http://127.0.0.1:{port}"
    team = {"MLFLOW_TRACKING_URI": server.replace("//", f"//ann:{PASSWORD}@")}
    for store in project.folder.glob("mlflow.db*"):
        store.unlink()
    down = project.snakemake("--forcerun", "ablation_c", environment=team, succeeds=False)
    assert rules_in(down) == {"ablation_c", "report", "publish", "track"}
    ending = down.rpartition("\nError: ")[2]
    assert ending.startswith(f"MLflow at {server} could not be used")
    assert "Run the same command again" in ending and "Traceback" not in down
    assert project.table("leaderboard").equals(finished.table("leaderboard"))
    with mlflow_server(database, port, tmp_path):
        up = project.snakemake(environment=team)
        assert rules_in(up) == {"track"}
        assert tracked(project, server) == tracked(finished)
        said = project.tickertone("ui", "--no-browser", environment=team)
        assert f"The runs: {server}/#/experiments/" in said
        (scratch := tmp_path / "scratch").mkdir()
        registered = ["predict", *HEADLINE, "--model", "models:/tiny@svr"]
        served = project.tickertone(*registered, environment=team | {"TMPDIR": str(scratch)})
        assert not list(scratch.iterdir())
        assert project.tickertone("predict", *HEADLINE, "--model", "svr") in served
        logged = str(list(project.runs(server).values()))
    assert PASSWORD not in down + up + said + served + logged
    assert not files_holding(PASSWORD, project)
    assert not (project.folder / "mlflow.db").exists()


def test_a_databases_password_is_never_shown(project, database):
    wrong = {"MLFLOW_TRACKING_URI": database.replace(PASSWORD, f"{PASSWORD}-old")}
    output = project.snakemake(environment=wrong, succeeds=False)
    assert "password authentication failed" in output
    assert PASSWORD not in output and not files_holding(PASSWORD, project)


@pytest.mark.parametrize(
    "uri", ["ann:SECRET@host", *(f"http://ann:SECRET{sign}1@host" for sign in "/@?#[] \u2100")]
)
def test_a_login_that_libraries_would_misread_is_refused_unquoted(uri, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_URI", uri)
    with pytest.raises(InputError, match="percent codes") as refusal:
        tracking_uri()
    assert "SECRET" not in str(refusal.value)


def test_two_studies_at_once_share_a_new_store(tmp_path):
    first = Project.create(tmp_path)
    first.settings += (*SVR_ONLY, "sweep={ngrams: [1]}")
    (tmp_path / "mirror").rename(tmp_path / "data")
    (tmp_path / "studies/twin.yaml").write_text((tmp_path / "studies/tiny.yaml").read_text())
    studies = [first, replace(first, study="twin")]
    first.snakemake("report")  # a job that both have yet to run would refuse the second
    with ThreadPoolExecutor() as pool:
        list(pool.map(Project.snakemake, studies))
    assert len(list(tmp_path.glob("results/_kept/embeddings/*/vectors.bin"))) == 1
    assert tracked(studies[0]) == tracked(studies[1])
    assert {run.info.status for run in first.runs().values()} == {"FINISHED"}
    assert first.run_named("svr (best cell)").data.metrics["cv_metric1"] == pytest.approx(
        first.table("svr/sweep")["cv_metric1"].max(), abs=1e-5
    )
