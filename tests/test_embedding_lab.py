import gzip

import numpy as np
import pytest

from tests.gensim_oracle import get_gensim_python, run_gensim
from tickertone.embeddings import svd
from tickertone.embeddings.gensim_bridge import read_word_benchmarks
from tickertone.embeddings.given import read_pretrained
from tickertone.embeddings.quality import measure_coverage, score_benchmarks
from tickertone.embeddings.vectors import Embedding, read_vectors
from tickertone.errors import InputError

LECTURE = "I enjoyed the research project .\nI like Deep Learning .\nI enjoyed NLP .\n"
SVD = {"min_count": 1, "window": 1, "weight_by_distance": False, "seed": 0, "memory_mb": 64}


def lecture_svd(tmp_path, **settings):
    (tmp_path / "tokens").write_text(LECTURE)
    embedding = svd.train_svd(tmp_path / "tokens", **SVD, **settings)
    counts = np.zeros((10, 10))
    for line in LECTURE.splitlines():
        ids = [embedding.words.index(word) for word in line.split()]
        np.add.at(counts, (ids[:-1], ids[1:]), 1)
    return embedding, counts + counts.T


def ppmi(counts):
    expected = np.outer(counts.sum(0), counts.sum(1)) / counts.sum()
    return np.log(np.maximum(counts / expected, 1))


@pytest.mark.parametrize(
    ("transform", "plain"), [("raw", np.copy), ("log1p", np.log1p), ("ppmi", ppmi)]
)
def test_svd_matches_numpy(tmp_path, transform, plain):
    embedding, counts = lecture_svd(tmp_path, transform=transform, dimensions=10, kept_share=None)
    left, values, _ = np.linalg.svd(plain(counts))
    assert embedding.vectors @ embedding.vectors.T == pytest.approx(
        left * values @ left.T, abs=1e-4
    )
    assert 1 - np.array(embedding.losses) == pytest.approx(values.cumsum() / values.sum(), abs=1e-5)


def test_svd_takes_the_fewest_dimensions_that_keep_a_share(tmp_path):
    embedding, counts = lecture_svd(tmp_path, transform="raw", dimensions=10, kept_share=0.8)
    values, kept = np.linalg.svdvals(counts), embedding.vectors.shape[1]
    assert values[: kept - 1].sum() < 0.8 * values.sum() <= values[:kept].sum()
    with pytest.raises(InputError, match="kept_share"):
        lecture_svd(tmp_path, transform="raw", dimensions=2, kept_share=0.8)


def test_a_large_vocabulary_uses_the_squared_frobenius_norm(tmp_path, monkeypatch):
    monkeypatch.setattr(svd, "MOST_WORDS_FOR_WHOLE_SPECTRUM", 5)
    embedding, counts = lecture_svd(tmp_path, transform="raw", dimensions=4, kept_share=None)
    kept = np.cumsum(np.linalg.svdvals(counts) ** 2)[:4] / np.sum(counts**2)
    assert 1 - np.array(embedding.losses) == pytest.approx(kept, abs=1e-4)


@pytest.fixture(scope="module")
def gensim_files(tmp_path_factory):
    """A directory of three vectors as gensim saves them, named FORMAT-HEADER.SUFFIX."""
    run_gensim(
        """
keyed = KeyedVectors(2)
keyed.add_vectors(["Profit", "café", "profit"], np.array([[0.5, -1], [2, 3], [9, 9]]))
for suffix in ("", ".gz", ".bz2"):
    keyed.save(f"{directory}/keyedvectors-None{suffix}")
    for form, header in [("text", True), ("text", False), ("binary", True)]:
        file = f"{directory}/{form}-{header}{suffix}"
        keyed.save_word2vec_format(file, binary=form == "binary", write_header=header)
""",
        directory=(directory := tmp_path_factory.mktemp("vectors")),
    )
    return directory


@pytest.fixture(scope="module")
def benchmarks():
    return read_word_benchmarks(get_gensim_python())


@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2"])
@pytest.mark.parametrize(
    ("form", "header"), [("text", True), ("text", False), ("binary", True), ("keyedvectors", None)]
)
def test_pretrained_vectors_in_each_format(gensim_files, form, header, suffix):
    file = gensim_files / f"{form}-{header}{suffix}"
    embedding = read_pretrained(file, form, get_gensim_python())
    assert (embedding.words, embedding.vectors.tolist()) == (
        ["profit", "café"],
        [[0.5, -1], [2, 3]],
    )


def test_gloves_published_files_have_words_with_spaces(tmp_path):
    (file := tmp_path / "glove.txt.gz").write_bytes(
        gzip.compress(b"the 1 2\r\n. . . 3 4\r\nup 5 6\r\n")
    )
    assert read_pretrained(file, "text").vectors.tolist() == [[1, 2], [5, 6]]


@pytest.mark.parametrize("form", ["text", "binary", "keyedvectors"])
def test_a_file_of_another_kind_is_named(tmp_path, form):
    (tmp_path / "notes.txt").write_text("these are not vectors\n")
    with pytest.raises(InputError, match=r"notes\.txt"):
        read_pretrained(tmp_path / "notes.txt", form, get_gensim_python())


@pytest.mark.parametrize("form", ["text", "binary"])
def test_vectors_cut_anywhere_are_refused(gensim_files, tmp_path, form):
    file, whole = tmp_path / "words.vec", (gensim_files / f"{form}-True").read_bytes()
    for content in [*(whole[:end] for end in range(len(whole))), whole.replace(b"3 2", b"2 2")]:
        file.write_bytes(content)
        with pytest.raises(InputError, match=r"words\.vec"):
            read_pretrained(file, form)


def test_binary_vectors_with_the_c_tools_line_ends(tmp_path):
    rows = np.array([[0.5, -1], [2, 3]], "<f4")
    (file := tmp_path / "c.bin").write_bytes(b"2 2\nup %b\ndown %b\n" % tuple(map(bytes, rows)))
    embedding = read_pretrained(file, "binary")
    assert (embedding.words, embedding.vectors.tolist()) == (["up", "down"], rows.tolist())


def test_benchmark_scores_and_neighbours_match_gensims(vectors, benchmarks):
    expected, neighbours = run_gensim(
        """
keyed = KeyedVectors.load_word2vec_format(file, binary=True)
scores = {"analogies": keyed.evaluate_word_analogies(datapath("questions-words.txt"))[0]}
for name, pairs in {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}.items():
    _, spearman, unknown = keyed.evaluate_word_pairs(datapath(pairs))
    scores |= {name: spearman[0], f"{name}_covered": 1 - unknown / 100}
result = scores, dict(keyed.most_similar("profit", topn=20))
""",
        file=vectors,
    )
    ours = score_benchmarks(embedding := read_vectors(vectors), benchmarks)
    assert {name: ours[name] for name in expected} == pytest.approx(expected)
    found = embedding.find_neighbours("profit", 20)
    assert list(found) == list(neighbours) and found == pytest.approx(neighbours, abs=1e-6)
    assert measure_coverage(embedding, ["Profit zzzz", "sales, "]) == 0.75


def test_analogies_that_hold_exactly_are_all_right(benchmarks):
    words = {"boy": [1, 0, 1, 0], "girl": [0, 1, 1, 0], "king": [1, 0, 0, 1], "queen": [0, 1, 0, 1]}
    embedding = Embedding([*words, "other"], np.array([*words.values(), [1, 1, 1, 1]]))
    assert score_benchmarks(embedding, benchmarks)["analogies"] == 1
