"""How good a set of vectors is, by word similarity, analogies and coverage."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from tickertone.embeddings.vectors import Embedding, find_nearest_words
from tickertone.text.tokenisers import tokenise

SIMILARITY_SETS = ("wordsim353", "simlex999")
ANALOGY_WORDS = 30_000  # the most frequent, as in word2vec's own evaluation
MIN_COVERED_FRACTION = 0.02
NEIGHBOUR_COUNT = 8
Items = list[list[str]]


def score_benchmarks(embedding: Embedding, benchmarks: dict[str, Items]) -> dict[str, float]:
    """Each score is over the items whose words are all known, and comes with their fraction."""
    scores, unit, indices = {}, embedding.unit_vectors, embedding.indices
    for name in SIMILARITY_SETS:
        pairs = pd.DataFrame(
            (unit[indices[first]] @ unit[indices[second]], float(rating))
            for first, second, rating in benchmarks[name]
            if first in embedding and second in embedding
        )
        scores[f"{name}_covered"] = len(pairs) / len(benchmarks[name])
        if scores[f"{name}_covered"] > MIN_COVERED_FRACTION:
            scores[name] = float(np.nan_to_num(pairs.corr("spearman").iloc[0, 1]))
    is_correct = answer_analogies(embedding, benchmarks["analogies"])
    scores["analogies_covered"] = len(is_correct) / len(benchmarks["analogies"])
    return scores | ({"analogies": float(is_correct.mean())} if len(is_correct) else {})


def answer_analogies(embedding: Embedding, questions: Items) -> np.ndarray:
    """For each a : b :: c : d with known words, return whether d is nearest to b - a + c."""
    unit = embedding.unit_vectors[:ANALOGY_WORDS]
    ids = np.array([[embedding.indices.get(word, len(unit)) for word in x] for x in questions])
    ids = ids[(ids < len(unit)).all(axis=1)]
    is_correct = []
    for a, b, c, d in (batch.T for batch in np.array_split(ids, len(ids) // 500 + 1)):
        similarities = (unit[b] - unit[a] + unit[c]) @ unit.T
        np.put_along_axis(similarities, np.stack([a, b, c], axis=1), -np.inf, axis=1)
        is_correct.append(similarities.argmax(axis=1) == d)
    return np.concatenate(is_correct)


def measure_coverage(embedding: Embedding, headlines: Iterable[str]) -> float:
    """Return the fraction of the headlines' tokens that have a vector."""
    return float(np.mean([token in embedding for each in headlines for token in tokenise(each)]))


def probe_words(embedding: Embedding, words: Iterable[str]) -> dict[str, tuple[str, ...]]:
    known = (word for word in words if word in embedding)
    return {word: find_nearest_words(embedding, word, NEIGHBOUR_COUNT) for word in known}


def project_words(embedding: Embedding, neighbours: dict[str, tuple[str, ...]]) -> list[dict]:
    """Return the probe words and their neighbours, on their first two principal components."""
    probes = {word: centre for centre, near in neighbours.items() for word in near}
    probes |= {centre: centre for centre in neighbours}
    if min(len(probes), embedding.vectors.shape[1]) < 2:
        return []
    vectors = embedding.unit_vectors[[embedding.indices[word] for word in probes]]
    left, values, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    return [
        {"word": word, "probe": centre, "x": x, "y": y}
        for (word, centre), (x, y) in zip(
            probes.items(), (left * values)[:, :2].tolist(), strict=True
        )
    ]
