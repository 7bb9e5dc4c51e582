import os

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.gensim_oracle import get_gensim_python
from tests.paths import MIRROR, SAMPLE
from tests.project import Project
from tickertone.data.rows import read_rows
from tickertone.data.sample_corpus import generate_headlines
from tickertone.embeddings.corpus import tokenise_corpus
from tickertone.embeddings.gensim_bridge import train_word2vec

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None)
settings.load_profile("quick")
os.environ.pop("MLFLOW_TRACKING_URI", None)  # never write to a developer's own store
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of a thousand jobs compiles its source
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR.is_dir():
        pytest.skip(f"needs the SemEval files, which are not ours to ship, in {MIRROR}")
    return MIRROR


@pytest.fixture(scope="session")
def train():
    return read_rows(SAMPLE / "train.json")


@pytest.fixture(scope="session")
def unseen():
    return read_rows(SAMPLE / "test.json")


@pytest.fixture(scope="session")
def tokens(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "text.txt").write_text("\n".join(generate_headlines(20_000, 0)), encoding="utf-8")
    tokenise_corpus([folder / "text.txt"], folder / "tokens.txt")
    return folder / "tokens.txt"


@pytest.fixture(scope="session")
def vectors(tokens):
    """A file of small skip-gram vectors, the same on every run."""
    file = tokens.with_name("vectors.bin")
    settings = {"window": 5, "min_count": 2, "sample": 1e-3, "negatives": 5, "epochs": 3}
    settings |= {"method": "skipgram", "dimensions": 24, "seed": 0}
    embedding = train_word2vec(get_gensim_python(), tokens, **settings)
    embedding.save(file, tokens.with_name("losses.json"))
    return file


def made_once(tmp_path_factory, name, make):
    """A folder that the test processes share, and what making it printed."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    with FileLock(shared / f"{name}.lock"):
        if not (output := shared / f"{name}.txt").exists():
            output.write_text(make(shared / name))
    return shared / name, output.read_text()


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """A project whose tiny study has run. For reading only."""
    folder, output = made_once(
        tmp_path_factory, "project", lambda x: Project.create(x).snakemake(config=["mirror=mirror"])
    )
    project = Project(folder)
    project.output = output
    return project


@pytest.fixture
def project(finished, tmp_path):
    return finished.copy(tmp_path / "copy")
