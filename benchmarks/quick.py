"""The study that `tickertone init` writes, on 3,000 rows: `python -m benchmarks.quick DATA`.

DATA holds tfns/ and phrasebank/, of which the built-in model has seen neither.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

import tickertone
from benchmarks.builtin import TWEET_LABELS, run
from benchmarks.harness import timed
from tickertone.data.classes import names_of
from tickertone.text.repeats import get_deduplication_key

ROWS, FLIPPED, PICKED = 3_000, 0.05, 100
CLASSES = ["negative", "neutral", "positive"]


def data_sets(data: Path) -> dict[str, pd.DataFrame]:
    sets = {
        "tweets": tickertone.read(data / "tfns/sent_train.csv", labels=TWEET_LABELS),
        "phrasebank": tickertone.read(data / "phrasebank/Sentences_50Agree.txt"),
    }
    return {name: x[["headline"]].assign(label=names_of(x["score"])) for name, x in sets.items()}


def study_of(rows: pd.DataFrame, folder: Path) -> tuple[float, Path]:
    """The seconds of `init` and `run`, and the study's folder."""
    rows.to_csv(file := folder.with_suffix(".csv"), index=False)
    seconds = timed(run, "init", folder, "--train", file)[0]
    seconds += timed(run, "run", "--directory", folder)[0]
    return seconds, folder / "results" / folder.name


def measure(rows: pd.DataFrame, folder: Path) -> dict[str, float | str]:
    """The rows beyond the 3,000 make a second, larger test."""
    given = rows.sample(ROWS, random_state=0)
    rest = rows[
        ~rows["headline"]
        .map(get_deduplication_key)
        .isin(given["headline"].map(get_deduplication_key))
    ]
    seconds, study = study_of(given, folder)
    board = pd.read_csv(study / "leaderboard.csv").set_index("model")
    train = pd.read_json(study / "data/train.json")
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    plain = make_pipeline(words, LogisticRegression(alpha=0.1, class_weight="balanced"))
    plain.fit(train["headline"], names_of(train["score"]))
    ours = tickertone.load(study).table(rest, interval=True)
    rest.to_csv(file := folder / "rest.csv", index=False)
    run("predict", file, "--model", study, "--most-uncertain", str(PICKED), "-o", folder / "x.csv")
    picked = pd.read_csv(folder / "x.csv")
    likeliest, wider = pd.read_csv(study / "tables/coverage.csv")[:2].to_dict("records")
    return {
        "seconds": seconds,
        "champion": board.index[0],
        "test rows, champion": board["test_macro_f1"].iloc[0],
        "test rows, tfidf": board.loc["tfidf", "test_macro_f1"],
        "other rows": len(rest),
        "other rows, champion": f1_score(rest["label"], ours["label"], average="macro"),
        "other rows, scikit-learn": f1_score(
            rest["label"], plain.predict(rest["headline"]), average="macro"
        ),
        **{f"likeliest class, {x}": likeliest[x] for x in ("stated", "observed")},
        **{f"classes up to 90%, {x}": wider[x] for x in ("stated", "observed")},
        "wrong among other rows": (ours["label"] != rest["label"]).mean(),
        "wrong among the most uncertain": (picked["new_label"] != picked["label"]).mean(),
    }


def flip(rows: pd.DataFrame, folder: Path) -> dict[str, float]:
    """Each flipped label becomes one of the two other classes, at random."""
    given, random = rows.sample(ROWS, random_state=0), np.random.default_rng(0)
    is_flipped = random.permutation(ROWS) < FLIPPED * ROWS
    places = given["label"].map(CLASSES.index) + is_flipped * random.integers(1, 3, ROWS)
    _, study = study_of(given.assign(label=np.array(CLASSES)[places % 3]), folder)
    trained = is_flipped[pd.read_json(study / "data/train.json")["id"] - 1].sum()
    found = is_flipped[pd.read_csv(study / "tables/suspect_labels.csv")["id"] - 1]
    return {
        "flipped training labels": trained,
        "listed": len(found),
        "flipped and listed": found.sum(),
        "flipped among the first 50": found[:50].sum(),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=["scores", "flips"])
    options = parser.parse_args()
    for part, work in (("scores", measure), ("flips", flip)):
        if options.only in (None, part):
            with TemporaryDirectory() as scratch:
                sets = data_sets(options.data).items()
                table = {name: work(rows, Path(scratch, name)) for name, rows in sets}
            print(pd.DataFrame(table).to_string(float_format="{:.3f}".format))
