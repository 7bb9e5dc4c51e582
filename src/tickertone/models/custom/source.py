"""Finding a user's module without running it."""

import re
import sys
from dataclasses import dataclass
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

from tickertone.code import PACKAGE, hash_source
from tickertone.digests import digest, short_checksum
from tickertone.errors import InputError
from tickertone.libraries import list_local_packages

SEARCH_DIRECTORIES = (".", "studies")
LIBRARY_DIRECTORIES = {"site-packages", "dist-packages"}
IGNORED_DIRECTORIES = {"__pycache__", ".snakemake", "_kept", "unfinished", *LIBRARY_DIRECTORIES}


@dataclass(frozen=True)
class Source:
    project: Path
    main_file: Path | None  # none for a library's estimator
    external_roots: tuple[Path, ...]  # the user's packages outside the project
    digest: str

    def get_saved_name(self, path: Path) -> Path | None:
        """Return the relative path under which a file is saved, or None if it is not the user's."""
        if "__pycache__" in path.parts:
            return None
        for root in self.external_roots:
            if path.is_relative_to(root):
                return path.relative_to(root.parent)
        if not path.is_relative_to(self.project) or path.is_relative_to(PACKAGE):
            return None
        name = path.relative_to(self.project)
        prefixes = [
            Path(x) for x in (sys.prefix, sys.base_prefix) if self.project in Path(x).parents
        ]
        is_python = any(map(path.is_relative_to, prefixes))
        return None if is_python or IGNORED_DIRECTORIES.intersection(name.parts) else name


def find_source(estimator: str) -> Source:
    """Locate the module of `module:name`: in the project, in studies/, or installed."""
    return _find_source(estimator, Path.cwd())


@cache
def _find_source(estimator: str, project: Path) -> Source:
    if not re.fullmatch(r"\w+(\.\w+)*:\w+", estimator):
        raise InputError(f"The estimator {estimator!r} should be like mymodels:ridge.")
    module, name = estimator.split(":")
    top_level, *submodules = module.split(".")
    if top_level in sys.stdlib_module_names:
        raise InputError(
            f"The estimator {estimator}: {top_level} is a module of Python's standard library. "
            f"Rename {top_level}.py."
        )
    search_path = [str(project / directory) for directory in SEARCH_DIRECTORIES]
    spec = PathFinder.find_spec(top_level, search_path) or find_spec(top_level)
    locations = list(spec.submodule_search_locations or filter(None, [spec.origin])) if spec else []
    roots = tuple(list_local_packages())
    for location in map(Path, locations[:1]):
        if location.parent.name in LIBRARY_DIRECTORIES and location not in roots:
            files = sorted(location.rglob("*.py")) or [location]
            return Source(project, None, roots, digest(list(map(short_checksum, files))))
        if not location.is_relative_to(project):
            roots += (location,)
        path = location.joinpath(*submodules)
        for file in filter(Path.is_file, [path / "__init__.py", path.with_suffix(".py")]):
            return Source(project, file, roots, hash_source(file, name))
    raise InputError(
        f"There is no module {module!r} for the estimator {estimator}: neither {module}.py in the "
        "study's folder, nor an installed one."
    )
