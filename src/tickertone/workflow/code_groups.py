"""The source files and libraries that enter each kind of job's digest.

A test checks that each list covers the modules that its script imports.
"""

from functools import cache
from importlib.metadata import distributions
from pathlib import Path

from tickertone.code import PACKAGE
from tickertone.digests import files_in

VECTORS = ["embeddings/vectors.py"]
VOCABULARY = ["embeddings/vocabulary.py", *VECTORS]
COOCCURRENCE = ["embeddings/cooccurrence.py", "compiling.py", *VOCABULARY]
ROWS = ["data/*.py", "tables", "companies", "text", "study/sources.py", "models/student/seen.py"]
ROWS += ["models/settings.py"]
ROWS += [f"experiment/{name}.py" for name in "study_rows folds matching metrics prepared".split()]
MODELS = ["models/*.py", "models/neural", "companies", "text", "data/classes.py", *VECTORS]
MODELS += ["compiling.py", "study/trial.py"]
MODELS += [f"experiment/{name}.py" for name in ("prepared", "provenance", "records")]
FITTING = "calibration checkpoints fitting folds metrics thresholds validation".split()
FIT = [*MODELS, *(f"experiment/{name}.py" for name in FITTING)]
RESULTS = ["report", "experiment", "models/*.py", "models/*/__init__.py", "companies", "text"]
RESULTS += ["data/classes.py", "prediction/catalogue.py", "study/trial.py", "templates.py"]

# By the name of a script in rules/scripts/: paths and patterns within the package.
SOURCE_PATTERNS = {
    "prepare_rows": ROWS,
    "read_column": [*ROWS, "models/base.py", "models/column", "workflow/steps/column.py"],
    "generate_corpus": ["data/sample_corpus.py", "data/sample/phrases.yaml"],
    "tokenise_corpus": ["embeddings/corpus.py", "text/tokenisers.py"],
    "train_word2vec": ["embeddings/gensim_bridge.py", "embeddings/gensim_scripts", *VOCABULARY],
    "train_glove": ["embeddings/glove.py", *COOCCURRENCE],
    "train_svd": ["embeddings/svd.py", *COOCCURRENCE],
    "draw_random_vectors": ["embeddings/given.py", "embeddings/gensim_bridge.py", *VOCABULARY],
    "import_vectors": ["embeddings/given.py", "embeddings/gensim_bridge.py", *VOCABULARY],
    "copy_word_benchmarks": ["embeddings/gensim_bridge.py", *VOCABULARY],
    "describe_embedding": [
        *("workflow/steps/describe_embedding.py", "embeddings/quality.py", "text/tokenisers.py"),
        *("experiment/prepared.py", "experiment/provenance.py", "experiment/records.py", *VECTORS),
        *("models/settings.py", "study/trial.py"),
    ],
    "fit": ["workflow/steps/fit.py", *FIT],
    "fit_shard": ["workflow/steps/fit.py", *FIT],
    "pretrain": ["workflow/steps/pretrain.py", *FIT],
    "label_corpus": ["workflow/steps/lessons.py", "experiment/lessons.py", *MODELS],
    "predict_test": ["workflow/steps/predict_test.py", *MODELS],
    "write_report": ["workflow/steps/report.py", "models/ensemble", *RESULTS],
    "publish": ["workflow/steps/publish.py", "workflow/user_files.py", *RESULTS],
    "track": ["tracking"],
}
# Beyond its own directory in models/.
MODEL_PATTERNS = {
    "builtin": ["models/student"],
    "classifier": ["models/transformer", "tables"],
}

NUMERIC = ["numpy", "pandas", "scipy", "scikit-learn"]
LIBRARIES = {
    "prepare_rows": ["chardet", "pandas", "pyarrow", "python-calamine", "python-dateutil"],
    "generate_corpus": [],
    "tokenise_corpus": [],
    "train_word2vec": ["gensim"],
    "train_glove": ["numba", "numpy"],
    "train_svd": ["numba", *NUMERIC],
    "copy_word_benchmarks": [],
    "write_report": ["jinja2", "matplotlib", *NUMERIC],
    "track": ["mlflow"],
}
TORCH = ["tokenizers", "torch", "transformers"]
TENSORFLOW = ["keras", "numba", "tensorflow", "tensorflow-cpu"]
MODEL_LIBRARIES = {
    "vader": ["vadersentiment"],
    "slstm": ["numba"],
    "elstm": ["numba"],
    "transformer": TORCH,
    "classifier": TORCH,
}


def list_source_files(script: str, model: str = "") -> list[Path]:
    """Return the package's files that `script` runs, with those of the kind of model `model`."""
    patterns = SOURCE_PATTERNS[script]
    if model:
        patterns = [*patterns, f"models/{model}/*.py", *MODEL_PATTERNS.get(model, [])]
    return sorted({file for pattern in patterns for file in _expand_pattern(pattern)})


def get_library_versions(script: str, model: str = "", tensorflow: bool = False) -> list[str]:
    """Return `name==version` for each installed library that can change the job's result."""
    if model == "custom":  # a user's model may import any of them
        return _list_all_versions()
    names = [*LIBRARIES.get(script, NUMERIC), *MODEL_LIBRARIES.get(model, [])]
    return [_get_version(name) for name in [*names, *(TENSORFLOW if tensorflow else [])]]


@cache
def _expand_pattern(pattern: str) -> list[Path]:
    files = (file for match in PACKAGE.glob(pattern) for file in files_in(match))
    return [file for file in files if file.suffix not in (".pyc", ".nbi", ".nbc", ".md")]


@cache
def _get_version(name: str) -> str:
    return f"{name}=={next((found.version for found in distributions(name=name)), None)}"


@cache
def _list_all_versions() -> list[str]:
    return sorted({f"{found.name}=={found.version}" for found in distributions()})
