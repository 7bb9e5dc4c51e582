"""The wheel on the latest Python, outside the checkout: scoring alone, and then a study."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
import yaml
from uv import find_uv_bin

from checks.project import rules_in
from tests.manual import write_files
from tests.paths import ROOT
from tickertone.cli import main
from tickertone.experiment.prepared import load_prepared
from tickertone.study.loading import merge
from tickertone.workflow.environments import resolve_python

LATEST_PYTHON = "3.15"
QUICK = {
    "seeds": 1,
    "folds": {"count": 2, "scheme": "time"},
    "embeddings": {"cbow": {"dimensions": 8, "min_count": 2, "epochs": 1}}
    | dict.fromkeys(["skipgram", "glove", "svd", "random"]),
    "models": {
        "builtin": None,
        "vader": None,
        "tfidf": None,
        "slstm": None,
        "elstm": None,
        "attention": {"embedding": "cbow"},
        "tuned": {"estimator": "builtin", "epochs": 1},
    },
    "sweep": {"tokeniser": "unitok", "ngrams": 1, "sentiment_words": 10, "epsilon": 0.1},
    "ablations": ["c", "aspect"],
}


def install_wheel(directory, extras, *options):
    """Return a function that runs `tickertone` in a new environment that has the wheel."""

    def run_uv(*arguments):
        subprocess.run([find_uv_bin(), "--quiet", *arguments], cwd=directory, check=True)

    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", directory]
    subprocess.run(build, cwd=ROOT, check=True)
    run_uv("venv", "--no-project", "--python", resolve_python(LATEST_PYTHON), ".venv")
    [wheel] = directory.glob("*.whl")
    run_uv("pip", "install", "--python", ".venv", *options, f"{wheel}{extras}")

    def run(*arguments, cwd, succeeds=True, program="tickertone"):
        command = [directory / ".venv/bin" / program, *arguments]
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stderr
        return done

    run.environment = directory / ".venv"
    return run


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    constraints = ["--constraint", ROOT / "envs/requirements.lock"]
    return install_wheel(tmp_path_factory.mktemp("study"), "[study]", *constraints)


def test_the_base_install_is_small_and_scores(finished, tmp_path):
    run = install_wheel(tmp_path, "", "--only-binary", ":all:", "--compile-bytecode")
    files = filter(Path.is_file, (run.environment / "lib").rglob("*"))
    assert sum(file.stat().st_blocks * 512 for file in files) < 500e6
    write_files(tmp_path)
    for command in (
        "check my.csv",
        "predict my.csv -o predicted.csv",
        "score my.csv predicted.csv",
        "predict feed.csv --watchlist companies.csv -o scored.csv",
        "signal scored.csv --prices prices.csv -o signal",
    ):
        run(*command.split(), cwd=tmp_path)
    assert len(pd.read_csv(tmp_path / "signal/daily.csv")) > 50
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['fcntl', 'resource', 'pwd', 'grp']))\n"
        "import tickertone; study = tickertone.results()\n"
        "for name in ['svr', 'slstm', 'attention', 'ensemble']:\n"
        "    scores = tickertone.load(name).predict(study.predictions)\n"
        "    print(abs(scores - study.predictions[name]).max() < 1e-5)"
    )
    assert run("-c", code, cwd=finished.folder, program="python").stdout == "True\n" * 4
    for command in ("run", "init new", "export -o model", "ui", "restore", "clean"):
        message = run(*command.split(), cwd=tmp_path, succeeds=False).stderr
        assert "pip install '.[study]'" in message and "Traceback" not in message


def test_a_dated_file_with_no_company_no_test_file_and_no_corpus(installed, train, tmp_path):
    rows = train.drop_duplicates("headline")[:200]
    labels = pd.cut(rows["score"], [-2, -0.1, 0.1, 2], labels=["Negative", "Neutral", "Positive"])
    dates = pd.date_range("2024-01-01", periods=len(rows))[::-1]
    pd.DataFrame({"Date": dates, "Sentence": rows["headline"], "Label": labels}).to_excel(
        tmp_path / "my.xlsx", index=False
    )
    assert (
        "scheme: time"
        in installed("init", "my news", "--train", "my.xlsx", "--full", cwd=tmp_path).stdout
    )
    folder = tmp_path / "my news"
    study = folder / "studies/my_news.yaml"
    study.write_text(yaml.safe_dump(yaml.safe_load(study.read_text()) | QUICK))
    manual = (ROOT / "docs/adding-a-model.md").read_text()
    (folder / "mymodels.py").write_text(manual.split("```python")[1].split("```")[0])
    settings, added = (
        yaml.safe_load(study.read_text()),
        yaml.safe_load(manual.split("```yaml")[1].split("```")[0]),
    )
    study.write_text(yaml.safe_dump(merge(settings, added)))
    output = installed("run", "--cores", "2", "--verbose", cwd=folder).stderr
    assert f"Snakefile: {installed.environment}" in output
    assert not list(installed.environment.glob("lib/*/site-packages/tensorflow"))
    assert "ablation_aspect" not in rules_in(output)
    page = (folder / "results/my_news/report.html").read_text(encoding="utf-8")
    for note in ("no company column", "the latest, are held out", "There is no corpus"):
        assert note in output and note in page
    tested = load_prepared(folder / "results/my_news/data/test.json")
    assert tested["headline"].tolist() == rows["headline"][:40].tolist()
    board = pd.read_csv(folder / "results/my_news/leaderboard.csv")
    assert set(board["model"]) == {
        "svr",
        "svr_paper",
        "ridge",
        "tuned",
        "ensemble",
        "zeros",
        "mean",
        "ceiling",
    }
    assert board[["cv_metric1", "cv_mae", "test_metric1"]][:-1].notna().all(axis=None)
    predicted = installed("predict", "--headline", "Profit soars", cwd=folder)
    *_, prediction, label = predicted.stdout.strip().split(",")
    assert abs(float(prediction)) <= 1 and label in ("negative", "neutral", "positive")
    assert not predicted.stderr


def test_init_overwrites_nothing_and_checks_the_rows(tmp_path):
    (file := tmp_path / "my.csv").write_text("title,score\nProfit up,4\n")
    with pytest.raises(SystemExit, match=r"row 2: .*data\.scale"):
        main(["init", str(tmp_path / "new"), "--train", str(file)])
    with pytest.raises(SystemExit, match="would overwrite"):
        main(["init", str(tmp_path / "new"), "--name", "new"])


def test_init_can_be_retried_after_a_full_disk(tmp_path, monkeypatch):
    def fail_midway(source, target):
        Path(target).write_text("partial")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patched, pytest.raises(SystemExit, match="No space left"):
        patched.setattr(shutil, "copyfile", fail_midway)
        main(["init", str(tmp_path)])
    main(["init", str(tmp_path), "--name", "retried"])
    assert (tmp_path / "studies/retried.yaml").exists()
