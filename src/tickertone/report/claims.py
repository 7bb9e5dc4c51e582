"""Moore and Rayson's claims, each as differences that should be positive."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from tickertone.digests import digest
from tickertone.experiment.bootstrap import Estimate, paired_tests
from tickertone.experiment.comparison import Comparison
from tickertone.experiment.metrics import METRICS

CONFIRMED, REFUTED, NOISE, NOT_RUN = "confirmed", "not confirmed", "within noise", "not run"
C_CLAIM = "C = 0.1 beats C = 0.01 by about 8 points"
ABOUT_8_POINTS = (0.06, 0.10)  # of metric 1
PAPERS_BEST = {
    "tokeniser": "unitok",
    "ngrams": "both",
    "C": 0.1,
    "epsilon": 0.01,
    "aspect": True,
    "company": 0,
    "positive": 10,
    "negative": 10,
    "counts": "binary",
}


def claim_tests(comparison: Comparison) -> pd.DataFrame:
    """A claim is left out unless the study ran all that it needs."""
    differences = []
    for claim, contrasts in _claims(comparison).items():
        try:
            differences += [({"claim": claim, "contrast": k}, x) for k, x in contrasts().items()]
        except KeyError:
            continue
    return paired_tests(differences)


def verdicts(comparison: Comparison, tests: pd.DataFrame) -> pd.DataFrame:
    found = dict(list(tests.groupby(["claim", "metric"]))) if len(tests) else {}
    rows = [
        {"claim": claim} | {metric: verdict(found.get((claim, metric))) for metric in METRICS}
        for claim in _claims(comparison)
    ]
    return pd.DataFrame(rows)


def verdict(tests: pd.DataFrame | None) -> str:
    """On one claim and metric. Every contrast must hold, and one that fails refutes the claim."""
    if tests is None:
        return NOT_RUN
    first = tests.iloc[0]
    if (first["claim"], first["metric"]) == (C_CLAIM, "metric1"):
        least, most = ABOUT_8_POINTS
        if first["high"] < least or first["low"] > most:
            return REFUTED
    if (tests["significant"] & (tests["difference"] < 0)).any():
        return REFUTED
    return CONFIRMED if tests["significant"].all() else NOISE


def _claims(comparison: Comparison) -> dict[str, Callable[[], dict[str, Estimate]]]:
    results = comparison.results

    def svr(**changes: Any) -> Estimate:
        """The ablations' run at the paper's best setting, but for these changes."""
        paper = results.usable().get("svr_paper") or results.usable()["svr"]
        runs = {digest([run.settings, run.folds]): run for run in results.runs if run.out_of_fold}
        return comparison.of(runs[digest([paper.settings | PAPERS_BEST | changes, paper.folds])])

    def tokeniser_gain(ngrams: str) -> Estimate:
        return svr(ngrams=ngrams) - svr(ngrams=ngrams, tokeniser="whitespace")

    def blstms_lead(split: str) -> dict[str, Estimate]:
        chosen = results.chosen()
        rival = comparison.of(chosen["svr"], split)
        return {
            f"{name} - svr": comparison.of(chosen[name], split) - rival
            for name in ("slstm", "elstm")
        }

    return {
        "Unigrams plus bigrams are best": lambda: {
            f"both - {n}": svr() - svr(ngrams=n) for n in ("1", "2")
        },
        "The tokeniser always helps": lambda: {
            f"unitok - whitespace, ngrams={n}": tokeniser_gain(n) for n in ("1", "2", "both")
        },
        "The tokeniser helps bigrams most": lambda: {
            f"its gain for 2 - for {n}": tokeniser_gain("2") - tokeniser_gain(n)
            for n in ("1", "both")
        },
        C_CLAIM: lambda: {"0.1 - 0.01": svr() - svr(C=0.01)},
        "The target aspect helps": lambda: {"on - off": svr() - svr(aspect=False)},
        "Replacements help": lambda: {
            "all - none": svr() - svr(company="off", positive="off", negative="off")
        },
        "Replacements are best at N = 10": lambda: {
            f"10 - {n}": svr() - svr(positive=n, negative=n) for n in (20, 50)
        },
        "BLSTMs beat the SVR in cross-validation": lambda: blstms_lead("cv"),
        "BLSTMs beat the SVR on the test set": lambda: blstms_lead("test"),
    }
