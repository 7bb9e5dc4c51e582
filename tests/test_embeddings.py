import gzip
import lzma
import tracemalloc
from collections import Counter

import numpy as np
import pytest

from tests.gensim_oracle import get_gensim_python, run_gensim
from tickertone.embeddings.cooccurrence import count_cooccurrences
from tickertone.embeddings.corpus import tokenise_corpus
from tickertone.embeddings.gensim_bridge import train_word2vec
from tickertone.embeddings.glove import factorise, train_glove
from tickertone.embeddings.svd import read_matrix
from tickertone.embeddings.vocabulary import build_vocabulary
from tickertone.errors import InputError

COUNTING = {"window": 5, "weight_by_distance": True, "memory_mb": 64}
GLOVE = {"learning_rate": 0.05, "x_max": 100, "alpha": 0.75, "target": "log", "seed": 0}
WORD2VEC = {"window": 5, "min_count": 5, "sample": 1e-3, "negatives": 5, "seed": 0}


def count(folder, text, min_count=1, **settings):
    (folder / "tokens").write_text(text, encoding="utf-8")
    vocabulary = build_vocabulary(folder / "tokens", min_count)
    parts = count_cooccurrences(folder / "tokens", vocabulary, folder, **COUNTING | settings)
    return vocabulary.words, parts


def as_pairs(words, parts):
    cells = read_matrix(parts, len(words)).todok().items()
    return {(words[row], words[column]): value for (row, column), value in cells}


def test_the_lectures_matrix(tmp_path):
    text = "I enjoyed the research project .\nI like Deep Learning .\nI enjoyed NLP .\n"
    words, parts = count(tmp_path, text, window=1)
    once = "I-like enjoyed-the enjoyed-NLP the-research research-project project-. like-Deep "
    once += "Deep-Learning Learning-. NLP-."
    upper = {("I", "enjoyed"): 2} | {tuple(pair.split("-")): 1 for pair in once.split()}
    assert len(words) == 10
    assert as_pairs(words, parts) == upper | {pair[::-1]: n for pair, n in upper.items()}


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(("memory_mb", "threads"), [(64, 1), (0.02, 2)], ids=["roomy", "cramped"])
def test_counts_match_a_plain_count(tmp_path, weighted, memory_mb, threads):
    random = np.random.default_rng(0)
    lines = [[f"é{n}" for n in random.zipf(1.5, random.integers(12))] for _ in range(400)]
    frequencies, expected = Counter(word for line in lines for word in line), Counter()
    for line in ([word for word in line if frequencies[word] >= 3] for line in lines):
        for here, word in enumerate(line):
            for there, other in enumerate(line):
                if 0 < abs(here - there) <= 5:
                    expected[word, other] += 1 / abs(here - there) if weighted else 1
    text = "".join(" ".join(line) + "\n" for line in lines)
    settings = {"weight_by_distance": weighted, "memory_mb": memory_mb, "threads": threads}
    assert as_pairs(*count(tmp_path, text, 3, **settings)) == pytest.approx(dict(expected))


def test_counting_keeps_to_its_memory_limit(tmp_path):
    words = np.random.default_rng(0).zipf(1.3, (40_000, 25)) % 5000
    text = "".join(" ".join(map(str, line)) + "\n" for line in words.tolist())
    count(tmp_path, "a b\n")  # compiles
    (tmp_path / "tokens").write_text(text)
    vocabulary = build_vocabulary(tmp_path / "tokens", 1)
    tracemalloc.start()
    settings = COUNTING | {"memory_mb": 8, "window": 10}  # held whole, the sightings take 60 MB
    count_cooccurrences(tmp_path / "tokens", vocabulary, tmp_path, **settings, threads=2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 8 * 2**20


@pytest.mark.parametrize(("target", "function"), [("log", np.log), ("log1p", np.log1p)])
def test_glove_fits_its_objective(tmp_path, tokens, target, function):
    words, parts = count(tmp_path, tokens.read_text(encoding="utf-8"), min_count=200)
    matrix = read_matrix(parts, len(words)).tocoo()
    fit = factorise(parts, len(words), dimensions=20, epochs=25, **GLOVE | {"target": target})
    (word, context), (rows, columns) = fit.vectors, matrix.coords
    fitted = (word @ context.T + fit.biases[0][:, None] + fit.biases[1])[rows, columns]
    weights = np.minimum(1, (matrix.data / 100) ** 0.75)
    loss = np.mean(weights * (function(matrix.data) - fitted) ** 2) / 2
    assert fit.losses[-1] == pytest.approx(loss, rel=0.25)  # one is taken while learning
    assert loss < fit.losses[0] / 4


def test_threads_do_not_change_glove(tokens):
    settings = {"min_count": 20, "dimensions": 8, "epochs": 2, **COUNTING, **GLOVE}
    alone, shared = (train_glove(tokens, **settings, threads=threads) for threads in (1, 3))
    np.testing.assert_array_equal(alone.vectors, shared.vectors)
    assert not list(tokens.parent.glob("cooccurrence-*"))


@pytest.mark.parametrize("method", ["cbow", "skipgram"])
def test_word2vec_learns_and_gensim_loads_it(tmp_path, tokens, method):
    embedding = train_word2vec(
        get_gensim_python(), tokens, method=method, dimensions=24, epochs=4, **WORD2VEC
    )
    embedding.save(tmp_path / "vectors.bin", tmp_path / "losses.json")
    words, vectors, similar, dissimilar = run_gensim(
        "keyed = KeyedVectors.load_word2vec_format(file, binary=True)\n"
        "cosines = [float(keyed.similarity('excellent', x)) for x in ('strong', 'appoints')]\n"
        "result = keyed.index_to_key, keyed.vectors.tolist(), *cosines",
        file=tmp_path / "vectors.bin",
    )
    untrained_loss = 6 * np.log(2)
    assert len(embedding.losses) == 4
    assert embedding.losses[-1] < embedding.losses[0] < untrained_loss
    assert similar > dissimilar and words == embedding.words
    np.testing.assert_array_equal(vectors, embedding.vectors)


def uneven_lines(length):
    """Each word once: short ones first, and then long ones."""
    words = [f"w{n}" for n in range(35_000)] + [f"{n:040}" for n in range(10_000)]
    return "".join(" ".join(words[n : n + length]) + "\n" for n in range(0, len(words), length))


@pytest.mark.parametrize(("threads", "length"), [(1, 25_000), (3, 7), (32, 1)])
def test_word2vec_reads_each_word_once_an_epoch(tmp_path, capfd, threads, length):
    (tmp_path / "tokens").write_text(uneven_lines(length))
    settings = WORD2VEC | {"method": "cbow", "dimensions": 4, "min_count": 1, "sample": 0}
    settings |= {"epochs": 2, "threads": threads}
    trained = train_word2vec(get_gensim_python(), tmp_path / "tokens", **settings)
    assert capfd.readouterr().err.count("(45000 effective words)") == 2
    if length > 1:
        untrained = run_gensim(
            "model = Word2Vec(vector_size=4, min_count=1, seed=0)\n"
            "model.build_vocab_from_freq(dict.fromkeys(words, 1))\n"
            "result = model.wv.vectors.tolist()",
            words=trained.words,
        )
        assert not (trained.vectors == untrained).all(axis=1).any()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_corpus_as_people_save_it(tmp_path, threads):
    files = [tmp_path / name for name in ("a.txt", "b.txt.gz", "c.txt.xz")]
    files[0].write_bytes("\ufeffSales, up\r\n\r\nNo line end".encode())
    files[1].write_bytes(gzip.compress("Café\n".encode()))
    files[2].write_bytes(lzma.compress(b"Last\n"))
    tokenise_corpus(files, tmp_path / "tokens", threads)
    assert (tmp_path / "tokens").read_bytes().decode() == "sales , up\n\nno line end\ncafé\nlast\n"


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", b"caf\xe9 x"), ("a.xz", lzma.compress(b"x" * 99)[:-9])]
)
def test_an_unreadable_corpus_file_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=name):
        tokenise_corpus([tmp_path / name], tmp_path / "tokens")


@pytest.mark.parametrize("text", ["", "one two three\n"])
def test_a_corpus_too_small_for_its_minimum_count(tmp_path, text):
    with pytest.raises(InputError, match="min_count"):
        count(tmp_path, text, min_count=2)
