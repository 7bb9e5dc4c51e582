"""Runs that are stopped, starved of disk or moved, with the real Snakemake and MLflow."""

import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from checks.kills import FINISHED, UNLOCK, WAYS, Moment, finish, stop_in_turn
from checks.outcome import files, outcome, tracked
from checks.project import rules_in
from tests.paths import ROOT
from tests.project import Project
from tickertone.tracking.relocation import LOGGED

HELD = ["models={held: {estimator: 'own_models:Held'}}"]
HEADLINE = ["--headline", "Ostra profit soars", "--company", "Ostra"]
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def test_a_study_that_is_stopped_four_times_ends_as_an_undisturbed_one(finished, tmp_path):
    """Each stop comes as a job ends, with others still to run, however fast the machine is."""
    project = Project.create(tmp_path)
    project.settings, project.cores = (*project.settings, "mirror=mirror"), 2
    jobs = len(FINISHED.findall(finished.output))
    moments = [Moment(jobs * number // 6, 0, way) for number, way in enumerate(WAYS, start=1)]
    *_, attempts = stop_in_turn(project, moments)
    assert not finish(project, attempts, outcome(finished))
    assert [each.stopped and not each.succeeded for each in attempts] == [True] * 4


def wait_until_held(project, process):
    while not (project.folder / "waiting").exists():
        assert process.poll() is None, process.stdout.read()
        time.sleep(0.02)


def kill_after_a_fit(project):
    """The model waits in its second fit. The checkpoints' last line is then cut short."""
    (project.folder / "hold").touch()
    with project.start(project.command(config=HELD)) as process:
        wait_until_held(project, process)
        assert "is running here" in project.tickertone("clean", "--all", "--yes", succeeds=False)
        for each in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
            each.send_signal(signal.SIGKILL)
    for mark in ("hold", "waiting"):
        (project.folder / mark).unlink()
    with (project.results / "unfinished/held/checkpoints/fits.jsonl").open("a") as fits:
        fits.write('{"cut sh')


def test_a_killed_job_goes_on_from_its_fits(finished, project):
    shutil.copy(ROOT / "tests/own_models.py", project.folder)
    kill_after_a_fit(project)
    [told] = UNLOCK.findall(project.snakemake(config=HELD, succeeds=False))
    assert shlex.split(told) == [*project.command(config=HELD), "--unlock"]
    project.run(shlex.split(told))
    assert "going on from 1 saved fits" in project.snakemake("held", config=HELD)
    assert files(project) == files(finished)
    assert not list(project.results.glob("unfinished/*/"))


def test_a_job_whose_code_is_edited_while_it_runs_stores_nothing(project):
    shutil.copy(ROOT / "tests/own_models.py", project.folder)
    (project.folder / "hold").touch()
    with project.start(project.command("held", config=HELD)) as process:
        wait_until_held(project, process)
        with (project.folder / "src/tickertone/experiment/folds.py").open("a") as file:
            file.write("EDITED = True\n")
        (project.folder / "hold").unlink()
        assert "folds.py changed while the study ran" in process.stdout.read()
    assert not list(project.folder.glob("results/_kept/fits/held-*/record.json"))


@pytest.mark.parametrize(
    ("full", "rule"), [("results/tiny/unfinished", "svr_paper"), ("store", "track")]
)
def test_a_full_disk_is_named_and_loses_nothing(finished, project, full, rule):
    if not shutil.which("unshare") or subprocess.run([*OWN_MOUNTS, "true"]).returncode:
        pytest.skip("needs a mount namespace, in which to make a small disk")
    (project.folder / full).mkdir(exist_ok=True)
    store = {"MLFLOW_TRACKING_URI": "sqlite:///store/mlflow.db"} if rule == "track" else {}
    command = shlex.join(project.command("--forcerun", rule))
    small_disk = f"mount -t tmpfs -o size=16k tmpfs {full} && {command}"
    output = project.run([*OWN_MOUNTS, "sh", "-c", small_disk], store, succeeds=False)
    assert f"Error: The disk is full, so {rule}" in output and "Traceback" not in output
    assert files(project) == files(finished)
    project.snakemake(environment=store)
    assert outcome(project, "store/mlflow.db" if store else "mlflow.db") == outcome(finished)


def test_a_moved_project_retrains_nothing_and_keeps_what_users_added(finished, project):
    project.client().set_tag(run_id := project.run_named("svr_paper").info.run_id, "mine", "kept")
    project.folder = project.folder.rename(project.folder.with_name("moved, it's"))
    assert rules_in(project.snakemake()) == {"track"}
    assert tracked(project) == tracked(finished)
    assert project.runs()[run_id].data.tags["mine"] == "kept"
    for run in project.runs().values():
        assert Path(run.info.artifact_uri).is_relative_to(project.folder)
    registered = project.tickertone("predict", *HEADLINE, "--model", "models:/tiny@svr")
    assert project.tickertone("predict", *HEADLINE, "--model", "svr") in registered


def test_one_command_refills_a_deleted_store_with_superseded_runs_too(project):
    project.snakemake(config=["ablations={c: {vary: {C: [0.01, 0.1, 0.5]}}}"])
    shutil.move(project.folder / "mlflow.db", project.folder / "before.db")
    before = tracked(project, "before.db")
    for lost in ("mlruns", ".snakemake", "data", "studies"):
        shutil.rmtree(project.folder / lost)
    project.tickertone("restore")
    after = tracked(project)
    assert "run /C=1 [sample] (superseded)" in after
    assert {name: x for name, x in after.items() if "superseded" not in name} == {
        name: x for name, x in before.items() if "superseded" not in name
    }


def test_lost_artifacts_come_back_to_the_same_runs(finished, project):
    shutil.rmtree(project.folder / "mlruns")
    project.snakemake()
    assert tracked(project) == tracked(finished)
    assert project.runs().keys() == finished.runs().keys()


def test_a_damaged_store_stops_no_training(project):
    os.truncate(project.folder / "mlflow.db", 20_000)
    output = project.snakemake("--forcerun", "ablation_c", succeeds=False)
    assert "report" in rules_in(output) and "Move it aside" in output


def test_a_store_that_holds_other_results_is_logged_to_again(project):
    client = project.client()
    client.set_experiment_tag(client.get_experiment_by_name("tiny").experiment_id, LOGGED, "older")
    assert project.would_run() == {"track"}


def test_records_that_no_longer_match_the_report_are_not_logged(project):
    record = project.results / "records/svr.json"
    record.write_text(record.read_text()[:-9])
    assert "svr.json is missing, or has changed" in project.tickertone("restore", succeeds=False)
    assert project.would_run() == {"publish", "track"}
