"""word2vec (Mikolov et al., 2013). It runs in gensim's environment, without tickertone."""

import json
import logging
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from gensim_internals import (
    chances_kept,
    draw_negatives,
    lines_fit_batches,
    output_vectors,
    write_shares,
)
from scipy import sparse

LOSS_SAMPLE_LINES = 1000
LOSS_SAMPLE_LINE_BYTES = 300


def train_model(
    output_directory: Path,
    *,
    tokens: str,
    counts: dict[str, int],
    total: int,
    method: str,
    dimensions: int,
    window: int,
    sample: float,
    negatives: int,
    epochs: int,
    seed: int,
    threads: int,
) -> None:
    """Train on the file `tokens`, which has `total` tokens, for the words in `counts`."""
    model = Word2Vec(
        sg=method == "skipgram",
        vector_size=dimensions,
        window=window,
        min_count=1,
        sample=sample,
        negative=negatives,
        seed=seed,
    )
    model.build_vocab_from_freq(counts)
    loss = SampleLoss(model, file := Path(tokens))
    if threads == 1 and lines_fit_batches(model, file, total):
        corpus, model.workers = file, 1
    else:
        corpus = output_directory / "shares.txt"
        model.workers, total = write_shares(file, corpus, threads)
    model.train(corpus_file=str(corpus), total_words=total, epochs=epochs, callbacks=[loss])
    np.save(output_directory / "vectors.npy", model.wv.vectors)
    result = {"words": model.wv.index_to_key, "losses": loss.by_epoch}
    (output_directory / "result.json").write_text(json.dumps(result))


class SampleLoss(CallbackAny2Vec):
    """The negative-sampling loss on fixed examples. gensim's own is unreliable with threads."""

    def __init__(self, model: Word2Vec, tokens: Path) -> None:
        random = np.random.default_rng(model.seed)
        examples = list(_sample_examples(model, tokens, random))
        self.inputs = sparse.lil_array((len(examples), len(model.wv)), dtype=np.float32)
        for row, (context, _) in enumerate(examples):
            for word in context:
                self.inputs[row, word] += 1 / len(context)
        self.targets = [target for _, target in examples]
        self.negatives = draw_negatives(model, len(examples), random)
        self.by_epoch: list[float] = []

    def on_epoch_end(self, model: Word2Vec) -> None:
        hidden = self.inputs @ model.wv.vectors
        losses = np.logaddexp(0, -np.vecdot(hidden, output_vectors(model)[self.targets]))
        for words in self.negatives:
            losses += np.logaddexp(0, np.vecdot(hidden, output_vectors(model)[words]))
        self.by_epoch.append(float(losses.sum() / max(1, len(losses))))


def _sample_examples(
    model: Word2Vec, tokens: Path, random: np.random.Generator
) -> Iterator[tuple[list[int], int]]:
    """Input words and their target, drawn as training draws them."""
    chances = chances_kept(model)
    for line in _sample_lines(tokens, random):
        known = [model.wv.key_to_index[word] for word in line.split() if word in model.wv]
        kept = [i for i in known if chances[i] >= random.integers(2**32) / 2**32]
        for here, target in enumerate(kept):
            reach = random.integers(1, model.window + 1)
            if context := kept[max(0, here - reach) : here] + kept[here + 1 : here + 1 + reach]:
                yield [random.choice(context)] if model.sg else context, target


def _sample_lines(tokens: Path, random: np.random.Generator) -> Iterator[str]:
    with tokens.open("rb") as file:
        for offset in random.integers(tokens.stat().st_size, size=LOSS_SAMPLE_LINES):
            file.seek(offset)
            file.readline(LOSS_SAMPLE_LINE_BYTES)
            yield file.readline(LOSS_SAMPLE_LINE_BYTES).decode(errors="ignore")


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    train_model(Path(sys.argv[1]), **json.load(sys.stdin))
