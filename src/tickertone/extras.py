"""Optional dependencies: which extra installs a module, and the message when it is missing."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from tickertone.errors import InputError

MODULES_BY_EXTRA = {
    "study": """filelock markupsafe matplotlib mlflow numba platformdirs pooch psutil py3langid
        requests scipy sklearn skops snakemake sqlalchemy tensorflow keras tqdm uv yaml""".split(),
    "pretrained": ["huggingface_hub", "torch", "transformers"],
}


def describe_missing_module(feature: str, module: str) -> str:
    """Return the error message for `feature`, which needs the top-level `module` of an extra."""
    [extra] = (name for name, modules in MODULES_BY_EXTRA.items() if module in modules)
    return (
        f"{feature} needs {module}, which is in the `{extra}` extra. From the clone, run:\n"
        f"    pip install '.[{extra}]'"
    )


def require_module(feature: str, module: str) -> None:
    """Raise InputError with the install command unless `module` is installed."""
    if not find_spec(module):
        raise InputError(describe_missing_module(feature, module))


@contextmanager
def require_extras(feature: str) -> Iterator[None]:
    """Convert a failed import of an extra's module to an InputError with the install command."""
    try:
        yield
    except ModuleNotFoundError as error:
        module = (error.name or "").partition(".")[0]
        if not any(module in modules for modules in MODULES_BY_EXTRA.values()):
            raise
        raise InputError(describe_missing_module(feature, module)) from None
