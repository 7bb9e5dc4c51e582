"""Columns, metrics and tests as a reader would say them."""

import re
from collections.abc import Sequence

SPLITS = {"cv": "in cross-validation", "test": "on the test rows"}
METHODS = {
    "cbow": "from word2vec, predicting a word from its neighbours",
    "skipgram": "from word2vec, predicting a word's neighbours",
    "glove": "from GloVe, fitted to counts of words that occur together",
    "svd": "factored from counts of words that occur together",
    "random": "drawn by chance, as a baseline",
    "pretrained": "from your file",
}
METRIC_MEANINGS = {
    "metric1": "how well the predictions follow the true scores over all rows, as a cosine: "
    "1 is perfect and 0 is no relation. SemEval-2017 Task 5 was ranked by it",
    "metric2": "the same cosine for each headline, averaged. It mostly counts right signs, "
    "and a row whose true score is 0 earns nothing",
    "metric3": "like metric 2, but a right sign earns more the closer the prediction is",
    "accuracy": "the share of rows that get the right class",
    "macro_f1": "the mean of each class's F1, which is high only if most of the class is found "
    "and little else is taken for it. Rare classes count as much as common ones",
    "weighted_f1": "the same mean, with each class counting by its number of rows",
}
PROPER = {
    "cv": "CV",
    "mae": "MAE",
    "f1": "F1",
    "pearson": "Pearson's r",
    "wordsim353": "WordSim-353",
    "simlex999": "SimLex-999",
}


def spoken(name: str) -> str:
    """
    >>> spoken("cv_metric1"), spoken("test_macro_f1")
    ('CV metric 1', 'test macro-F1')
    """
    words = re.sub(r"metric(\d)", r"metric_\1", name).split("_")
    return " ".join(PROPER.get(word, word) for word in words).replace("macro F1", "macro-F1")


def heading(name: str) -> str:
    return spoken(name)[:1].upper() + spoken(name)[1:]


def p_value(value: float) -> str:
    """
    >>> p_value(0.0002), p_value(0.034)
    ('p < 0.001', 'p = 0.034')
    """
    return "p < 0.001" if value < 0.001 else f"p = {value:.3f}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
