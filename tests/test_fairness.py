"""Scores that cannot flatter: repeats, honest intervals, and what is ranked."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from tests.defaults import default_run
from tests.paths import ROOT
from tickertone import score
from tickertone.companies.duplicates import refuse_if_all_repeated, repeated_rows
from tickertone.errors import InputError
from tickertone.experiment import bootstrap as resampling
from tickertone.experiment.bootstrap import Part, bootstrap, by_seed, paired_tests
from tickertone.experiment.comparison import Comparison
from tickertone.experiment.folds import hold_out, make_folds
from tickertone.experiment.manifest import Manifest
from tickertone.experiment.prepared import as_prepared
from tickertone.experiment.records import Run, load_runs, save_runs
from tickertone.experiment.results import Results
from tickertone.experiment.study_rows import StudyRows
from tickertone.prediction.catalogue import read_catalogue
from tickertone.report.drawing import as_links
from tickertone.report.figures import all_figures
from tickertone.report.findings import verdict
from tickertone.report.leaderboard import leaderboard
from tickertone.report.page import render_page
from tickertone.report.tables import all_tables
from tickertone.study.loading import load_study
from tickertone.study.plan import Plan
from tickertone.study.sources import Sources
from tickertone.text.repeats import headline_key
from tickertone.tracking.entries import history_entries, study_entries
from tickertone.workflow.closing import closing
from tickertone.workflow.steps import fit, report

FORMS = [
    *["UPDATE 1-{}", "UPDATE1-{}", "update 12 - {}", "RPT-{}", "CORRECTED-{}", "REFILE-{}"],
    *["WRAPUP 2-{}", "BRIEF-{}", "EXCLUSIVE-{}", "Exclusive: {}", "RPT-UPDATE 2-{}"],
    *["CORRECTED - CORRECTED-(OFFICIAL)-{}", "(Reuters) - {}", "RT @desk: {}", "{} - Reuters"],
    *["{} | Market Courier", "{} - Market Courier", "{}- FT", "{} -WSJ", "{} (Reuters)."],
    *["{} By Investing.com", "{} \N{EM DASH} The Times of India", "{} - example.com"],
    *["{}: sources", "{} via @desk https://example.com/a1", "UPDATE 3-{} - report | Reuters"],
]
FOLDS = {"count": 3, "scheme": "grouped", "seed": 0, "paired": False}
ABOUT = {"study": "s", "title": "s", "sample": False, "select_by": "metric1", "notes": []}


@pytest.mark.parametrize("form", FORMS)
def test_a_wire_repeat_is_its_headline(form):
    assert headline_key(form.format("3M wins Brill order")) == "3mwinsbrillorder"


@pytest.mark.parametrize(
    "pair",
    [
        ("Ostra - shares fall", "Ostra - shares rise"),
        ("Ostra | Shares Fall", "Ostra | Shares Rise"),
        ("Ostra reports its results | shares fall", "Ostra reports its results | shares rise"),
        ("Ostra Reports Results - Shares Fall Today", "Ostra Reports Results - Shares Rise Today"),
        ("Ostra Reports Results: Good News", "Ostra Reports Results: Bad News"),
        ("Notice of annual meeting - Ostra Plc", "Notice of annual meeting - Brill Plc"),
        ("Ostra Names Chief - Shares Fall On News", "Ostra Names Chief - Shares Rise On News"),
        ("OSTRA-Profit falls", "BRILL-Profit falls"),
        ("US STOCKS-Futures slip", "CANADA STOCKS-Futures slip"),
        ("A new look at Ostra (Upgrade)", "A new look at Ostra (Downgrade)"),
        ("Ostra sues Reuters", "Ostra sues Bloomberg"),
        ("UPDATE 1-", "UPDATE 2-"),
    ],
)
def test_different_headlines_stay_apart(pair):
    assert headline_key(pair[0]) != headline_key(pair[1])


@pytest.mark.parametrize("scheme", ["grouped", "company", "time"])
def test_no_split_parts_a_story(scheme):
    stories = np.random.default_rng(0).integers(100, size=200)
    headlines = [
        FORMS[n % len(FORMS)].format(f"Ostra wins order {x}") for n, x in enumerate(stories)
    ]
    rows = pd.DataFrame({"headline": headlines, "company": [f"c{n % 9}" for n in range(200)]})
    rows["date"] = pd.date_range("2020-01-01", periods=200).astype(str)
    for fitted, held in [*make_folds(rows, 3, scheme, 0), hold_out(rows, 0.2, 0, scheme)]:
        assert not set(stories[fitted]) & set(stories[held])


@pytest.mark.parametrize(
    ("train_company", "test_company", "expected"),
    [
        ("Brill", "Brill PLC", True),
        ("The Brill Co.", "BRILL AG", True),
        ("J Brill", "Brill", True),
        ("Brill Water Inc.", "Brill", True),
        ("Ostra", "Brill PLC", False),
        ("Kellan", "Varnok", False),
    ],
)
def test_rows_that_differ_in_the_spelling_of_the_company_are_duplicates(
    train_company, test_company, expected
):
    train = pd.DataFrame({"headline": ["Ostra sues Brill"], "company": [train_company]})
    test = pd.DataFrame(
        {"headline": ["Ostra sues Brill - Stock Lantern"], "company": [test_company]}
    )
    assert repeated_rows(train, test).tolist() == [expected]


def test_company_folds_group_the_spellings_of_a_company():
    names = ["Brill", "Ostra", "Kellan", "Varnok"]
    spellings = ["{}", "{} PLC", "The {} Co.", "{} Water"]
    rows = pd.DataFrame(
        {"company": x.format(name), "ticker": "" if x == "{}" else f"{name[0]}X", "issuer": name}
        for name in names
        for x in spellings
    )
    rows["headline"] = [f"Story {index}" for index in range(len(rows))]
    held_out = [rows["issuer"].iloc[held].tolist() for _, held in make_folds(rows, 4, "company", 0)]
    assert sorted(held_out) == [[name] * len(spellings) for name in sorted(names)]


def by_companies(random, companies, size):
    """Rows and predictions, in which each company has a mood and an error of its own."""
    company = random.integers(companies, size=size)
    true = random.normal(0, 0.15, companies)[company] + random.normal(0, 0.3, size)
    error = random.normal(0, 0.15, companies)[company] + random.normal(0, 0.15, size)
    rows = {"headline": np.arange(size).astype(str), "company": company.astype(str), "score": true}
    return pd.DataFrame(rows), 0.6 * true + error


@pytest.mark.parametrize("folds", [1, 5])
def test_intervals_by_company_cover_the_true_score(folds, monkeypatch):
    monkeypatch.setattr(resampling, "RESAMPLES", 500)
    variance = 0.15**2 + 0.3**2
    cosine = 0.6 * np.sqrt(variance / (0.36 * variance + 2 * 0.15**2))
    random, covered = np.random.default_rng(0), []
    for _ in range(100):
        rows, predicted = by_companies(random, 20, 400)
        fold = rows["company"].astype(int) % folds
        parts = [Part(held, predicted[held]) for held in rows.groupby(fold).indices.values()]
        ends = [bootstrap(rows, [parts], each)[0].interval()[:, 0] for each in (False, True)]
        covered.append([low <= cosine <= high for low, high in ends])
    by_headline, by_company = np.mean(covered, axis=0)
    assert by_headline < 0.85 and 0.9 <= by_company < 1


def test_wire_repeats_do_not_narrow_an_interval(unseen):
    predicted = np.random.default_rng(0).normal(unseen["score"], 0.4)
    twins = [unseen.assign(headline=unseen["headline"].map(form.format)) for form in FORMS[:3]]
    [once] = bootstrap(unseen, [by_seed([predicted])])
    [thrice] = bootstrap(pd.concat(twins), [by_seed([np.tile(predicted, 3)])])
    assert thrice.interval() == pytest.approx(once.interval())


def test_one_company_gives_no_interval_and_no_finding():
    rows, predicted = by_companies(np.random.default_rng(0), 1, 50)
    good, bad = bootstrap(rows, [by_seed([predicted]), by_seed([-predicted])], by_company=True)
    assert np.isnan(good.interval()).all()
    assert not paired_tests([({}, good - bad)])["significant"].any()


@pytest.mark.parametrize(("size", "family", "told"), [(25_000, 51, 0), (200, 400, 400)])
def test_a_corrected_test_can_pass(size, family, told):
    rows, predicted = by_companies(np.random.default_rng(0), 10, size)
    good, bad = bootstrap(rows, [by_seed([predicted]), by_seed([-predicted])], comparisons=told)
    assert paired_tests([({}, good - bad)] * family)["significant"].all()
    # With one row a headline, metric 2 is a mean of signs, whose interval has a formula.
    signs = np.sign(rows["score"] * predicted)
    assert np.ptp(good.interval()[:, 1]) == pytest.approx(2 * 1.96 * stats.sem(signs), rel=0.06)


def test_forward_in_time_vectors_see_no_headline_that_is_held_out(tmp_path):
    headlines = [*(f"Story {n}" for n in range(11)), "RPT-Story 0"]
    dates = [f"2020-{month:02}-01" for month in range(1, 13)]
    rows = pd.DataFrame({"headline": headlines, "date": dates, "score": [1, -1] * 6})
    rows[::-1].to_csv(file := tmp_path / "rows.csv")
    sources = Sources(load_study(ROOT, {"data": {"train": str(file), "test": str(file)}})[0])
    assert set(StudyRows(sources, True).text("corpus").splitlines()) == {"Story 1", "Story 2"}
    assert set(StudyRows(sources, False).text("corpus").splitlines()) == set(headlines)


def final(name, train, test, error, converged=True, **folds):
    """A run whose predictions are the true scores with this much noise."""
    random, folds = np.random.default_rng(0), FOLDS | folds
    predicted = random.normal(train["score"], error)
    return Run(
        **{"group": "final", "name": name, "label": name, "folder": name, "seed": 0, "refits": 1},
        files={} if name == "mean" else {"vectors": ""},
        **{"folds": folds, "converged": converged},
        settings={"value": "mean"} if name == "mean" else {"embedding": "cbow"},
        model="constant" if name == "mean" else "svr",
        baseline=name == "mean",
        digests={"train": "a", "test": "b"},
        out_of_fold=predicted.tolist(),
        fold_scores=[
            score(train["score"].iloc[held], predicted[held], train["headline"].iloc[held])
            for _, held in make_folds(train, **folds)
        ],
        test_predictions=[random.normal(test["score"], error).tolist()],
    )


@pytest.fixture(scope="module")
def mixed(train, unseen):
    """The two best models cannot be ranked, and the first ten test rows are training rows."""
    train = train[:90]
    twins = train[:10].assign(headline="RPT-" + train["headline"][:10])
    test = pd.concat([twins, unseen[:40]], ignore_index=True)
    runs = [
        final("elsewhere", train, test, 0.01, scheme="company"),
        final("unfinished", train, test, 0.02, converged=False),
        final("paired", train, test, 0.2, paired=True),
        final("plain", train, test, 0.5),
        final("mean", train, test, 2),
    ]
    return Results(**ABOUT, runs=runs, embeddings=[], train=train, test=test, gold=test)


def test_a_model_on_other_folds_or_unconverged_is_apart(mixed):
    tables = all_tables(mixed)
    board = tables["leaderboard"].set_index("model")
    assert list(board.index) == ["paired", "plain", "mean", "ceiling", "elsewhere", "unfinished"]
    assert list(board.index[board["chosen"]]) == ["paired", "plain"]
    assert "company folds" in board.loc["elsewhere", "note"]
    assert "did not converge" in board.loc["unfinished", "note"]
    assert board[["cv_metric1", "test_metric1_low"]].notna().all(axis=None)
    assert list(tables["ranks"]["model"]) == ["paired", "plain", "mean"]
    assert set(tables["model_tests"][["model", "against"]].stack()) == {"paired", "plain"}
    assert mixed.downstream("cbow").name == "paired"
    assert verdict(mixed, tables).startswith("The champion is paired:")


def test_a_study_by_company_resamples_companies():
    rows, predicted = by_companies(np.random.default_rng(0), 12, 600)
    test = rows.assign(headline="Later " + rows["headline"])
    run = final("mean", rows, test, 0, scheme="company")
    run.test_predictions = [predicted.tolist()]
    results = Results(**ABOUT, runs=[run], embeddings=[], train=rows, test=test, gold=test)
    [expected] = bootstrap(test, [by_seed([predicted])], by_company=True)
    assert Comparison(results).of(run, "test").interval() == pytest.approx(expected.interval())


def test_the_ensemble_stacks_only_ranked_models(mixed, tmp_path):
    save_runs(mixed.runs[:4], tmp_path / "members/record.json")
    (rows := tmp_path / "train.json").write_text(as_prepared(mixed.train))
    trial = replace(default_run("svr"), model="ensemble", settings={}, folds=FOLDS)
    members = [tmp_path / "members/record.json"]
    fit.Fit([trial], rows, "", "", tmp_path / "fits", members=members).run(tmp_path / "record.json")
    assert load_runs([tmp_path / "record.json"])[0].settings["members"] == ["paired", "plain"]
    study, _ = load_study(ROOT, {"pretrained": True, "models": {"svr": {"fold_scheme": "paper"}}})
    planned = Plan(study).finals["ensemble"].settings["members"]
    assert "transformer" in planned and not {"svr", "svr_paper"} & set(planned)


@pytest.mark.parametrize("champion", ["paired", None])
def test_what_is_not_ranked_or_scored_is_said_and_still_written(mixed, champion, tmp_path):
    home = tmp_path
    runs = mixed.runs if champion else [*mixed.runs[:2], mixed.runs[-1]]
    tables = report.write_findings(
        results := replace(mixed, runs=runs), {"licence": "", "uses_company": True}, home
    )
    Manifest(ABOUT, {}, {}, {}, results.left_out()).save(home / "study.json")
    folders = read_catalogue(home / "models").folders
    assert folders.get("champion") == champion and folders["elsewhere"] == "elsewhere"
    assert len(json.loads((home / "predictions/unfinished.json").read_text())) == 50
    for text in (
        render_page(
            results, tables, as_links(all_figures(results, tables), "", home / "drawn", "")
        ),
        closing(load_study(ROOT, {})[0], True, home, True),
    ):
        assert "10 of the 50 test rows repeat" in text
        assert "unfinished is not ranked, as it did not converge" in text
        assert ("no champion" in text) == (not champion)
    assert len(study_entries(replace(mixed, runs=runs))) == len(runs)


def test_repeated_test_rows_count_nowhere(mixed):
    fresh = mixed.test[10:]
    runs = [replace(run, test_predictions=[run.test_predictions[0][10:]]) for run in mixed.runs]
    without = replace(mixed, runs=runs, test=fresh, gold=fresh)
    board = leaderboard(Comparison(mixed))
    pd.testing.assert_frame_equal(board, leaderboard(Comparison(without)))
    expected = score(fresh["score"], runs[2].test_predictions[0], fresh["headline"])["metric1"]
    assert board["test_metric1"][0] == pytest.approx(expected)
    assert study_entries(mixed)[-1].metrics["test_metric1"] == pytest.approx(expected)
    # Which test rows an earlier run was trained on is unknown, if its training rows were others.
    [earlier] = history_entries(
        mixed, [replace(mixed.runs[2], digests={"train": "c", "test": "b"})]
    )
    assert "test_metric1" not in earlier.metrics


def test_a_repeat_has_the_headline_and_the_company():
    def rows(*pairs):
        return pd.DataFrame(pairs, columns=["headline", "company"])

    train = rows(("Ostra buys Brill", "Ostra"), ("Alder gains", ""))
    test = rows(
        ("UPDATE 1-Ostra buys Brill", "OSTRA"),
        ("Ostra buys Brill", ""),
        ("Alder gains - Reuters", "Alder"),
        ("Ostra buys Brill", "Brill"),
        ("Ostra sells Brill", "Ostra"),
    )
    assert repeated_rows(train, test).tolist() == [True, True, True, False, False]
    refuse_if_all_repeated(train, test)
    with pytest.raises(InputError, match="All 3 test rows repeat"):
        refuse_if_all_repeated(train, test[:3])
