"""The SVR as a scikit-learn pipeline."""

from functools import cache
from pathlib import Path

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, normalize
from sklearn.svm import LinearSVR

from tickertone import tokenise
from tickertone.embeddings.vectors import read_vectors

NGRAM_RANGES = {"1": (1, 1), "2": (2, 2), "both": (1, 2)}


tokens_of = cache(tokenise)


@cache
def load_vectors(file: Path) -> pd.DataFrame:
    """Unit vectors, indexed by word."""
    embedding = read_vectors(Path(file))
    return pd.DataFrame(normalize(embedding.vectors), embedding.words)


class Replace(TransformerMixin, BaseEstimator):
    def __init__(self, settings: dict) -> None:
        self.settings = settings

    def fit(self, rows: pd.DataFrame, scores: object = None) -> Replace:
        settings = self.settings
        good = self._near([settings["positive_word"]], settings["positive"])
        bad = self._near([settings["negative_word"]], settings["negative"])
        names = {name.lower() for name in rows["company"]}
        names = [name for name in names if settings["multiword_companies"] or " " not in name]
        phrases = {}
        for word in {*good, *bad}:
            rank = [
                words.index(word) if word in words else len(good + bad) for words in (good, bad)
            ]
            if rank[0] != rank[1]:
                phrases[word] = "posword" if rank[0] < rank[1] else "negword"
        phrases |= dict.fromkeys(self._near(names, settings["company"]), "companyname")
        self.phrases_ = {tuple(self._tokens(text)): token for text, token in phrases.items()}
        self.longest_ = max(map(len, self.phrases_), default=1)
        return self

    def transform(self, rows: pd.DataFrame) -> pd.DataFrame:
        texts = [self._replace(self._tokens(headline)) for headline in rows["headline"]]
        return pd.DataFrame({"text": texts, "company": rows["company"].str.lower().tolist()})

    def _tokens(self, text: str) -> list[str]:
        return tokens_of(text, self.settings["tokeniser"])

    def _near(self, words: list[str], count: int | str) -> list[str]:
        if count == "off":
            return []
        vectors = load_vectors(self.settings["vectors"])
        known = [word for word in words if count and word in vectors.index]
        cosines = ((vectors @ vectors.loc[word]).drop(word) for word in known)
        return words + [near for each in cosines for near in each.nlargest(count).index]

    def _replace(self, tokens: list[str]) -> str:
        replaced = []
        while tokens:
            for length in range(min(self.longest_, len(tokens)), 0, -1):
                if (phrase := tuple(tokens[:length])) in self.phrases_:
                    break
            replaced.append(self.phrases_.get(phrase, tokens[0]))
            tokens = tokens[length:]
        return " ".join(replaced)


def plain_svr(settings: dict) -> Pipeline:
    ngrams = CountVectorizer(
        token_pattern=r"\S+",
        ngram_range=NGRAM_RANGES[settings["ngrams"]],
        binary=settings["counts"] == "binary",
    )
    aspect = OneHotEncoder(handle_unknown="ignore") if settings["aspect"] else "drop"
    features = ColumnTransformer([("ngrams", ngrams, "text"), ("aspect", aspect, ["company"])])
    svr = LinearSVR(
        C=settings["C"],
        epsilon=settings["epsilon"],
        tol=settings["tolerance"],
        max_iter=settings["max_iterations"],
        random_state=settings["seed"],
    )
    return Pipeline([("replace", Replace(settings)), ("features", features), ("svr", svr)])
