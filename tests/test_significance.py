import json

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from scipy import stats

from tickertone import score
from tickertone.cli import main
from tickertone.experiment.bootstrap import (
    Part,
    bootstrap,
    by_seed,
    compute_t_quantile,
    paired_tests,
)
from tickertone.report.claims import C_CLAIM, CONFIRMED, NOISE, REFUTED, verdict
from tickertone.report.formats import latex, markdown, write_csv


def noisy(rows, spread, seed):
    return rows["score"].to_numpy() + np.random.default_rng(seed).normal(0, spread, len(rows))


def test_intervals_match_scipys_bootstrap_of_headlines(unseen):
    true, predicted = unseen["score"].to_numpy(), noisy(unseen, 0.4, 0)
    sentences = list(unseen.groupby("headline").indices.values())

    def metrics(drawn):
        rows = np.concatenate([sentences[each] for each in drawn])
        copies = np.repeat(range(len(drawn)), [len(sentences[each]) for each in drawn])
        return np.array(list(score(true[rows], predicted[rows], copies).values()))

    numbers = np.arange(len(sentences))
    plain = stats.bootstrap([numbers], metrics, n_resamples=3000, method="percentile", rng=0)
    [ours] = bootstrap(unseen, [by_seed([predicted])])
    assert ours.value == pytest.approx(metrics(numbers))
    assert ours.interval() == pytest.approx(np.array(plain.confidence_interval), abs=0.011)


def test_repeating_a_headlines_rows_does_not_narrow_its_interval(unseen):
    predicted = noisy(unseen, 0.4, 0)
    [once] = bootstrap(unseen, [by_seed([predicted])])
    [thrice] = bootstrap(pd.concat([unseen] * 3), [by_seed([np.tile(predicted, 3)])])
    assert thrice.interval()[:, 0] == pytest.approx(once.interval()[:, 0])


def test_a_score_over_folds_is_their_mean(unseen):
    predicted, halves = noisy(unseen, 0.4, 0), np.array_split(np.arange(len(unseen)), 2)
    [estimate] = bootstrap(unseen, [[Part(half, predicted[half]) for half in halves]])
    each = [score(unseen["score"][h], predicted[h], unseen["headline"][h]) for h in halves]
    assert estimate.value == pytest.approx(pd.DataFrame(each).mean().to_numpy())


def test_paired_tests_find_a_real_gap_and_few_false_ones(train):
    systems = [by_seed([noisy(train, 0.4, seed)]) for seed in range(120)]
    better, *equals = bootstrap(train, [by_seed([noisy(train, 0.25, 999)]), *systems])
    pairs = zip(equals[::2], equals[1::2], strict=True)
    differences = [({"real": False, "pair": n}, x - y) for n, (x, y) in enumerate(pairs)]
    tests = paired_tests([*differences, ({"real": True}, better - equals[0])])
    assert 0.01 < (tests.query("not real")["p"] < 0.05).mean() < 0.12
    assert tests.query("real")["significant"].all()
    # One family in 20 still holds a false finding, and the three metrics tend to share it.
    assert tests.query("significant and not real")["pair"].nunique() <= 1
    assert (better - better).p_values().tolist() == [1, 1, 1]


@pytest.mark.parametrize(
    ("claim", "contrasts", "expected"),
    [
        ("any", [(0.03, True), (0.05, True)], CONFIRMED),
        ("any", [(0.03, True), (0.01, False)], NOISE),
        ("any", [(0.03, True), (-0.03, True)], REFUTED),
        (C_CLAIM, [(0.07, True)], CONFIRMED),
        (C_CLAIM, [(0.03, True)], REFUTED),
    ],
)
def test_verdicts(claim, contrasts, expected):
    tests = pd.DataFrame(contrasts, columns=["difference", "significant"])
    tests = tests.assign(claim=claim, metric="metric1").eval(
        "low = difference - 0.02\nhigh = difference + 0.02"
    )
    assert verdict(tests) == expected


def test_score_compares_files_whatever_their_order_of_rows(unseen, tmp_path, capsys):
    rows = unseen.assign(id=unseen.index // 2)  # repeated ids, as in SemEval's training file
    rows.to_json(tmp_path / "gold.json", orient="records")
    for name, spread in {"good": 0.1, "bad": 0.8}.items():
        predicted = pd.DataFrame({"id": rows["id"], "sentiment score": noisy(rows, spread, 0)})
        predicted = predicted.sort_values("id", ascending=False, kind="stable")
        predicted.to_json(tmp_path / f"{name}.json", orient="records")
    files = [str(tmp_path / f"{name}.json") for name in ("gold", "good", "bad")]
    main(["score", *files, "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["scores"][files[1]] == pytest.approx(
        score(rows["score"], noisy(rows, 0.1, 0), rows["headline"])
    )
    assert [test["significant"] and test["low"] > 0 for test in printed["comparisons"]] == [
        True
    ] * 3
    predicted[1:].to_json(files[2], orient="records")
    with pytest.raises(SystemExit, match=r"bad\.json do not match: 1 missing \(id 114\)"):
        main(["score", *files])


def test_text_stays_text_in_every_format(tmp_path):
    table = pd.DataFrame({"a_b": ["=1+1", r"R&D 5% <b>|\x", "@x"], "score": [-0.5, 0.1, 0.2]})
    write_csv(table, tmp_path / "table.csv")
    assert (tmp_path / "table.csv").read_text().splitlines()[1::2] == ["'=1+1,-0.5", "'@x,0.2"]
    assert r"| R\&D 5% \<b\>\|\\x | 0.1 " in markdown(table, "")
    escaped = r"R\&D 5\% \ensuremath{<}b\ensuremath{>}\textbar{}\textbackslash{}x & 0.1 \\"
    typeset = " ".join(latex(table, "5% up").split())
    assert escaped in typeset and r"a\_b & score" in typeset and r"\caption{5\% up}" in typeset


@pytest.mark.parametrize("degrees", [1, 1.5, 4, 37.2, 1999])
def test_the_t_quantile_is_scipys(degrees):
    expected = scipy.stats.t.ppf(0.975, degrees)
    assert compute_t_quantile(degrees, 0.975) == pytest.approx(expected, rel=1e-6)
