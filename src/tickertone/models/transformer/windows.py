"""Texts as windows of tokens, and those in batches. Only a very long text needs several windows."""

from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from transformers import PreTrainedModel, PreTrainedTokenizerBase

LONGEST_WINDOW = 512  # tokens
BATCHES_SORTED_TOGETHER = 32
PREDICTION_TOKENS = 768  # a batch
Windows = tuple[list[list[int]], list[int]]  # their tokens, and the row of each


def in_windows(
    texts: list[str], tokeniser: PreTrainedTokenizerBase, encoder: PreTrainedModel
) -> Windows:
    if not texts:
        return [], []
    windows = tokeniser(
        texts,
        max_length=window_size(tokeniser, encoder),
        truncation=True,
        return_overflowing_tokens=True,
        split_special_tokens=True,  # a headline that holds "</s>" is still only text
    )
    return windows["input_ids"], windows["overflow_to_sample_mapping"]


def window_size(tokeniser: PreTrainedTokenizerBase, encoder: PreTrainedModel) -> int:
    """The most tokens to read at once. Many tokenisers do not know their encoder's limit."""
    positions = getattr(encoder.config, "max_position_embeddings", None) or 0
    table = getattr(getattr(encoder.base_model, "embeddings", None), "position_embeddings", None)
    if (padding := getattr(table, "padding_idx", None)) is not None:
        positions -= padding + 1  # RoBERTa and its kin count from just after the padding's index
    return min(x for x in (LONGEST_WINDOW, tokeniser.model_max_length, positions) if x > 0)


def training_batches(
    texts: list[list[int]], size: int, random: np.random.Generator
) -> Iterator[list[int]]:
    """Shuffled batches of rows of like length, which need little padding."""
    order, batches = random.permutation(len(texts)).tolist(), []
    for start in range(0, len(order), size * BATCHES_SORTED_TOGETHER):
        pool = order[start : start + size * BATCHES_SORTED_TOGETHER]
        pool.sort(key=lambda row: len(texts[row]))
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    return (batches[number] for number in random.permutation(len(batches)))


def predict_rows(windows: Windows, score: Callable[[list[list[int]]], np.ndarray]) -> np.ndarray:
    """A batch has windows of one length, so that padding cannot change a score."""
    (texts, owners), by_length = windows, defaultdict(list)
    for place, text in enumerate(texts):
        by_length[len(text)].append(place)
    scores = np.empty(len(texts))
    for length, places in by_length.items():
        size = max(1, PREDICTION_TOKENS // length)
        for batch in (places[start : start + size] for start in range(0, len(places), size)):
            scores[batch] = score([texts[place] for place in batch])
    sizes = np.array([len(text) for text in texts])
    return np.bincount(owners, sizes * scores) / np.bincount(owners, sizes)
