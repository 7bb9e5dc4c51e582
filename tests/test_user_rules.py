"""A user's rule on a published file, as docs/rules.md shows it."""

import json
import shutil

import pytest

from checks.project import rules_in
from tests.manual import blocks
from tests.project import Project

STUDY = """
data: {train: mirror/train.json, test: mirror/test.json}
seeds: 1
folds: {count: 2}
embeddings: null
ablations: null
sweep: null
models: {vader: null, tfidf: null, builtin: null, slstm: null, elstm: null, attention: null,
         svr: {embedding: null, positive: off, negative: off}}
"""


def test_a_rule_on_a_published_file_follows_the_study_and_its_own_command(tmp_path):
    project = Project.create(tmp_path)
    (tmp_path / "studies/mystudy.yaml").write_text(STUDY)
    (tmp_path / "signal.py").write_text("raise SystemExit('The project shadowed the stdlib.')")
    (snakefile := tmp_path / "my.smk").write_text(blocks("docs/rules.md", "python")[0])

    def run(*options):
        arguments = ["--snakefile", "my.smk", "-p", "most_negative.txt", *options]
        return project.tickertone("run", *arguments)

    def check_output():
        rows = json.loads((tmp_path / "results/mystudy/predictions/svr.json").read_text())
        lowest = min(row["sentiment score"] for row in rows)
        assert float((tmp_path / "most_negative.txt").read_text()) == pytest.approx(lowest)
        return lowest

    run()
    first = check_output()
    assert "Nothing to be done" in run()
    shutil.rmtree(tmp_path / ".snakemake")  # so that no recorded input or parameter can tell
    assert "sentiment_svr" in rules_in(run("--config", "models={svr: {C: 0.001}}"))
    assert check_output() != first
    assert "sentiment_svr" not in rules_in(run())
    assert check_output() == first
    snakefile.write_text(snakefile.read_text().replace("min(", "max("))
    assert rules_in(run("--dry-run")) == {"most_negative"}
    forced = rules_in(run("sentiment_all", "--dry-run", "--forcerun", "sentiment_svr"))
    assert forced >= {"sentiment_svr", "sentiment_track"}


def test_every_published_file_is_a_target(project):
    listing = json.loads((project.results / "made.json").read_text())
    targets = [f"results/tiny/{name}" for name in listing["sizes"]]
    changed = ["ablations={c: {vary: {C: [0.5]}}}"]
    output = project.snakemake("--dry-run", *targets, config=changed)
    assert output.count("rule published_file:") == len(targets) > 100
    assert rules_in(output) == {"ablation_c", "report", "publish", "published_file"}
    assert "publish" in project.would_run("results/tiny/models/svr", config=changed)
