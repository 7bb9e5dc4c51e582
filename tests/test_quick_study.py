"""The study that `init` writes, on classes, as the manual takes a user through it."""

import io
import json
import re
import shutil

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

import tickertone
from tests.conftest import made_once
from tests.manual import blocks, shell, write_files
from tests.paths import ROOT, SAMPLE
from tickertone.cli import main
from tickertone.errors import InputError
from tickertone.study.loading import merge

CLASSES = ["negative", "neutral", "positive"]
FOREIGN = {
    "de": "Der Gewinn von Ostra ist im Quartal {} deutlich gestiegen",
    "es": "Las acciones de Ostra suben tras los resultados del trimestre {}",
    "zh": "奥斯特拉公司第{}季度净利润大幅增长",
}


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    """The folder of the manual's study, and what its first commands printed."""

    def make(folder):
        write_files(folder)
        return shell(blocks("docs/own-data.md", "sh")[0], folder)

    folder, output = made_once(tmp_path_factory, "quick", make)
    return folder / "mystudy", output


def table(project, name, study="mystudy"):
    return pd.read_csv(project / f"results/{study}/{name}.csv")


def printed(capsys, *arguments):
    main(list(map(str, arguments)))
    return capsys.readouterr().out


def test_it_says_how_long_it_will_take_and_prints_little(quick):
    before, _, run = quick[1].partition("Study: mystudy")
    assert re.search(r"It will take about \d+ (seconds|minutes)", before)
    assert len(run.splitlines()) < 45 and "_kept" not in run and "macro-F1" in run
    assert re.search(r"^\[#+\.+\] +\d+%  about \d+ \w+ left  \w+", run, re.MULTILINE)
    assert len(shell("tickertone run --help", quick[0]).splitlines()) < 20


def test_the_leaderboard_predict_and_score_agree_with_scikit_learn(quick, tmp_path, capsys):
    board = table(quick[0], "leaderboard").set_index("model")
    assert set(board.index[board["chosen"]]) == set(
        "vader tfidf builtin tuned svr ensemble".split()
    )
    assert board.query("ranked")["cv_macro_f1"].is_monotonic_decreasing
    assert (
        board["test_macro_f1"]
        .between(board["test_macro_f1_low"], board["test_macro_f1_high"])
        .all()
    )
    gold, home = quick[0] / "results/mystudy/data/gold.json", quick[0] / "results/mystudy"
    true = tickertone.read(gold)["score"].map(dict(zip([-1, 0, 1], CLASSES, strict=True)))
    for model in ("ensemble", "tfidf"):
        printed(
            capsys, "predict", gold, "--model", home / "models" / model, "-o", tmp_path / "x.csv"
        )
        labels = pd.read_csv(tmp_path / "x.csv")["label"]
        expected = [accuracy_score(true, labels), f1_score(true, labels, average="macro")]
        assert board.loc[model, ["test_accuracy", "test_macro_f1"]].tolist() == pytest.approx(
            expected, abs=1e-5
        )
        for file in (tmp_path / "x.csv", home / f"predictions/{model}.json"):
            scores = json.loads(printed(capsys, "score", gold, file, "--json"))
            assert [scores["accuracy"], scores["macro_f1"]] == pytest.approx(expected)
        counts = table(quick[0], "tables/confusion").query("model == @model and split == 'test'")
        assert counts["rows"].tolist() == confusion_matrix(true, labels).ravel().tolist()
    assert table(quick[0], "svr/sweep")["cv_macro_f1"].notna().all()
    assert "macro_f1" in set(table(quick[0], "tables/model_tests")["metric"])


def test_the_report_explains_itself_and_shows_only_what_the_study_has(quick):
    page = (quick[0] / "results/mystudy/report.html").read_text(encoding="utf-8")
    page = re.sub(r'src="[^"]*"', "", page)
    for said in ("its sentiment", "Confusion matrix", "By class", "By company", "By period"):
        assert said in page
    assert page.index("each class&#39;s F1") < page.index("The champion is")
    assert not re.search("paper.*claims|WordSim|not run|None in this study|SVD", page)
    worst = table(quick[0], "tables/worst_rows").query("model == 'tfidf'")
    assert set(worst["label"]) == set(CLASSES)
    assert table(quick[0], "tables/by_period")["rows"].sum() == len(table(quick[0], "data/folds"))


def test_a_plainly_wrong_label_is_suspect(quick):
    suspects = table(quick[0], "tables/suspect_labels")
    assert suspects["chance_of_label"].is_monotonic_increasing and len(suspects) < 60
    assert suspects[:8].set_index("id").loc[400, ["label", "suggested"]].tolist() == CLASSES[::2]


def test_probabilities_unknown_words_and_the_rows_to_label_next(quick, tmp_path, capsys, caplog):
    rows = tickertone.read(SAMPLE / "test.json")[["headline", "company"]]
    rows.loc[0, "headline"], rows.loc[1, "headline"] = FOREIGN["zh"], "Zrkx plorft qwib vantu"
    pd.concat([rows, rows]).to_csv(file := tmp_path / "news.csv", index=False)
    command = ["predict", file, "--model", quick[0]]
    scored = pd.read_csv(io.StringIO(printed(capsys, *command, "--interval")))[: len(rows)]
    chances = scored[[f"p_{name}" for name in CLASSES]]
    assert chances.sum(axis=1).to_numpy() == pytest.approx(1, abs=1e-3)
    assert scored.index[scored["unknown_words"]].tolist() == [0, 1]
    from_python = tickertone.load(quick[0]).table(rows, interval=True)
    pd.testing.assert_frame_equal(from_python, scored[from_python.columns], atol=1e-3)
    picked = pd.read_csv(io.StringIO(printed(capsys, *command, "--most-uncertain", 15)))
    doubts = np.sort(1 - chances.max(axis=1))[::-1][:15]
    assert picked["uncertainty"].tolist() == pytest.approx(doubts, abs=1e-3)
    assert not picked.duplicated(["headline", "company"]).any()
    assert "unknown to the model" not in caplog.text
    printed(capsys, "predict", "--headline", FOREIGN["zh"], "--model", "builtin")
    assert "unknown to the model" in caplog.text


def test_a_graded_models_ranges_hold_as_its_table_says(finished):
    gold = tickertone.read(finished.folder / "data/gold.json")
    scored = tickertone.load(finished.results / "models/svr").table(gold, interval=True)
    stated = finished.table("tables/coverage").set_index("model").loc["svr"]
    assert gold["score"].between(scored["low"], scored["high"]).mean() == stated["observed"] > 0.7
    assert "label" not in scored
    with pytest.raises(InputError, match="learnt from labelled rows"):
        tickertone.load("builtin").table(gold, interval=True)


def test_a_rerun_adds_a_vendor_and_a_users_model_and_says_what_changed(quick, tmp_path):
    project = shutil.copytree(quick[0], tmp_path / "mystudy", symlinks=True)
    (project / "mymodels.py").write_text(blocks("docs/adding-a-model.md", "python")[0])
    settings = yaml.safe_load((study := project / "studies/mystudy.yaml").read_text())
    settings = merge(settings, yaml.safe_load(blocks("docs/adding-a-model.md", "yaml")[0]))
    [vendor] = (x for x in blocks("docs/own-data.md", "yaml") if "vendor" in x)
    settings["models"]["vendor"] = yaml.safe_load(vendor)["models"]["vendor"]
    settings["models"]["tfidf"] = {"terms": "characters"}
    study.write_text(yaml.safe_dump(settings))
    output = shell(blocks("docs/adding-a-model.md", "sh")[0], project)
    said = (project / "results/mystudy/changes.txt").read_text()
    assert "The model tfidf: terms was words, and is characters." in said
    assert "The model vendor was added." in said and "tuned's" not in said
    assert "svr" not in said
    before, after = (table(x, "leaderboard").set_index("model") for x in (quick[0], project))
    moved = (f"{x.loc['tfidf', 'cv_macro_f1']:.3f}" for x in (before, after))
    sentence = r"macro-F1 went from {} to {} in cross-validation \(\w+ noise".format(*moved)
    for text in (output, (project / "results/mystudy/report.html").read_text(encoding="utf-8")):
        assert "Since the last run" in text and re.search(sentence, text)
    logs = [x / "results/mystudy/logs/tuned.log" for x in (quick[0], project)]
    assert logs[0].stat().st_mtime == logs[1].stat().st_mtime  # a column refits no other model
    gold = tickertone.read(project / "results/mystudy/data/gold.json")
    given = pd.read_csv(project / "data/train.csv")["vendor_score"][gold["id"] - 1] / 50 - 1
    expected = tickertone.score(gold["score"], given, gold["headline"])["metric1"]
    assert after.loc["vendor", "test_metric1"] == pytest.approx(expected, abs=1e-5)
    assert "vendor" in set(table(project, "tables/model_tests")["against"])
    assert (
        "vendor"
        not in tickertone.results(project).runs.set_index("name").loc["ensemble", "members"]
    )


def test_studies_are_compared_and_no_champion_is_scored_on_its_own_training_rows(
    quick, finished, tmp_path, capsys
):
    text = printed(capsys, "compare", quick[0], finished.results, "--cross", "-o", tmp_path)
    numbers = pd.read_csv(tmp_path / "compare.csv").set_index("model")
    for board, column, own in (
        (table(quick[0], "leaderboard"), "mystudy_macro_f1", "test_macro_f1"),
        (finished.table("leaderboard"), "tiny_metric1", "test_metric1"),
    ):
        best = board.query("chosen").set_index("model")
        for part in ("", "_low", "_high"):
            assert numbers.loc[best.index, column + part].tolist() == best[own + part].tolist()
    gold = tickertone.read(finished.folder / "data/gold.json")
    expected = tickertone.score(
        gold["score"], tickertone.load(quick[0]).predict(gold), gold["headline"]
    )
    assert numbers.loc["mystudy's champion", "tiny_metric1"] == pytest.approx(
        expected["metric1"], abs=1e-5
    )
    ids = tickertone.read(quick[0] / "results/mystudy/data/gold.json")["id"]
    shared = sum(ids.between(2, 150))  # with the tiny study's training rows
    assert f"tiny's champion was trained on {shared} of the {len(ids)}" in text
    typeset = (tmp_path / "compare.tex").read_text(encoding="utf-8")
    assert typeset.isascii() and "mystudy (macro-F1)" in typeset and typeset.count(r"\dag") == 2
    with pytest.raises(SystemExit, match="tiny has no macro_f1"):
        main(["compare", str(finished.results), "--metric", "macro_f1"])


@pytest.mark.parametrize("language", FOREIGN)
def test_another_language_gets_the_models_that_can_read_it(tmp_path, capsys, language):
    rows = {"headline": list(map(FOREIGN[language].format, range(30))), "label": CLASSES * 10}
    pd.DataFrame(rows).to_csv(file := tmp_path / "news.csv", index=False)
    assert "not English" in printed(capsys, "init", tmp_path / "a", "--train", file)
    models = yaml.safe_load((tmp_path / "a/studies/a.yaml").read_text())["models"]
    assert models["builtin"] is models["vader"] is None and "tuned" not in models
    assert (models["svr"] is None) == (language == "zh")


def test_the_builtin_model_knows_english_only(unseen):
    model = tickertone.load("builtin")
    assert all(
        model.unknown(pd.DataFrame({"headline": list(FOREIGN.values()), "company": "Ostra"}))
    )
    assert not any(model.unknown(unseen))


def test_init_adds_a_study_and_leaves_out_a_model_that_has_seen_its_rows(tmp_path, capsys):
    written = ROOT / "src/tickertone/data/written/rows.tsv"
    printed(capsys, "init", tmp_path, "--full", "--name", "first")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*.*")}
    said = printed(capsys, "init", tmp_path, "--train", written)
    assert "so it is left out" in said and "--config study=rows" in said
    assert all(file.read_bytes() == content for file, content in before.items())
    first, added = (
        yaml.safe_load((tmp_path / f"studies/{x}.yaml").read_text()) for x in ("first", "rows")
    )
    assert first["embeddings"] and added["embeddings"] is added["models"]["builtin"] is None
    assert added["data"]["train"] == "data/rows/train.tsv" and "select_by" not in added
