"""Running a user's code apart from other modules of its name: from the project, or as saved."""

import builtins
import io
import json
import os
import shutil
import sys
import sysconfig
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

from tickertone.models.custom.dependencies import dependency_log, trace_file_access
from tickertone.models.custom.source import SEARCH_DIRECTORIES, Source

CODE_DIRECTORY, INDEX_FILE = "code", "code.json"
_process_state_lock = threading.RLock()  # sys.modules, sys.path and the working directory


class Importer(ABC):
    def __init__(self, root: Path) -> None:
        self.root = root
        self.search_path = [str(root / directory) for directory in SEARCH_DIRECTORIES]
        self.modules: dict[str, ModuleType] = {}

    @abstractmethod
    def is_user_file(self, path: Path) -> bool: ...

    @abstractmethod
    def intercept_files(self) -> AbstractContextManager: ...

    def list_top_level_names(self) -> set[str]:
        return {name.partition(".")[0] for name in self.modules}

    @contextmanager
    def activate_modules(self) -> Iterator[None]:
        """Make the user's modules importable, after the standard library's, and only within."""
        with _process_state_lock, patch.object(sys, "dont_write_bytecode", True):
            names, original_path = self.list_top_level_names(), list(sys.path)
            shadowed = [name for name in list(sys.modules) if name.partition(".")[0] in names]
            hidden = {name: sys.modules.pop(name) for name in shadowed}
            initial_names = set(sys.modules)
            sys.modules.update(self.modules)
            index = _find_end_of_standard_library()
            sys.path[index:index] = self.search_path
            try:
                with self.intercept_files():
                    try:
                        yield
                    finally:
                        self._take_modules(sys.modules.keys() - initial_names)
            finally:
                self.search_path = [path for path in sys.path if path not in original_path]
                for path in self.search_path:  # a relative path means another directory next time
                    if not Path(path).is_absolute():
                        sys.path_importer_cache.pop(path, None)
                sys.path[:] = original_path
                sys.modules.update(hidden)

    def _take_modules(self, names: set[str]) -> None:
        locations = {name: _get_location(sys.modules[name]) for name in names}
        for name, location in locations.items():
            if name in self.modules or (location and self.is_user_file(location)):
                self.modules[name] = sys.modules.pop(name)


class ProjectImporter(Importer):
    """Runs the project's own files, and records which of them the model reads."""

    def __init__(self, source: Source, estimator: str) -> None:
        super().__init__(source.project)
        self.source, self.estimator = source, estimator
        self.files: set[Path] = set()

    def is_user_file(self, path: Path) -> bool:
        return self.source.get_saved_name(path) is not None

    def list_top_level_names(self) -> set[str]:
        own = {self.estimator.replace(":", ".").partition(".")[0]} if self.source.main_file else ()
        return super().list_top_level_names().union(own)

    @contextmanager
    def intercept_files(self) -> Iterator[None]:
        try:
            with trace_file_access(self._record_access):
                yield
        finally:  # a module with cached bytecode is imported without opening its source
            for file in self._list_module_files().values():
                self._record_access(file, is_write=False)

    def save_files(self, directory: Path) -> None:
        """Copy the files that the model has read, but for hidden ones, which may hold secrets."""
        names = {file: self.source.get_saved_name(file) or Path() for file in self.files}
        for file, name in names.items():
            if file.is_file() and not any(part.startswith(".") for part in name.parts):
                (copy := directory / CODE_DIRECTORY / name).parent.mkdir(
                    parents=True, exist_ok=True
                )
                shutil.copyfile(file, copy)
        modules = {module: names[file] for module, file in self._list_module_files().items()}
        index: dict = {"modules": {module: name.as_posix() for module, name in modules.items()}}
        if set(names.values()) - set(modules.values()):
            index["project"] = str(self.root)
        (directory / INDEX_FILE).write_text(json.dumps(index, sort_keys=True))

    def _list_module_files(self) -> dict[str, Path]:
        locations = {name: _get_location(module) for name, module in self.modules.items()}
        return {name: path for name, path in locations.items() if path and path.is_file()}

    def _record_access(self, path: Path, is_write: bool) -> None:
        if path == self.root or not self.is_user_file(path):
            return
        key = str(path.relative_to(self.root) if path.is_relative_to(self.root) else path)
        if is_write:
            dependency_log.add_write(key)
            return
        if path == self.source.main_file:
            key += f"::{self.estimator.partition(':')[2]}"
        self.files.add(path)
        dependency_log.add_read(key)


class SavedImporter(Importer):
    """Runs the copies that a model was saved with, whatever has since been edited."""

    def __init__(self, directory: Path) -> None:
        super().__init__((directory / CODE_DIRECTORY).resolve())
        index_file = directory / INDEX_FILE  # format 1 may have only the directory
        index = json.loads(index_file.read_text()) if index_file.exists() else {}
        self.module_files: dict[str, str] = index.get("modules", {})
        self.project: str | None = index.get("project")  # if the model opens data files

    def is_user_file(self, path: Path) -> bool:
        return path.is_relative_to(self.root)

    def list_top_level_names(self) -> set[str]:
        saved = self.module_files or [
            file.relative_to(self.root).parts[0] for file in self.root.rglob("*.py")
        ]
        return super().list_top_level_names() | {name.partition(".")[0] for name in saved}

    @contextmanager
    def intercept_files(self) -> Iterator[None]:
        with ExitStack() as stack:
            stack.enter_context(patch.object(sys, "meta_path", [self, *sys.meta_path]))
            if self.project:
                self.root.mkdir(exist_ok=True)
                stack.enter_context(chdir(self.root))
                for module in (builtins, io):
                    stack.enter_context(patch.object(module, "open", self._open_saved_copy))
            yield

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """The import system's hook: a saved module wins, whatever its code adds to sys.path."""
        if name in self.module_files:
            return spec_from_file_location(name, self.root / self.module_files[name])
        for module, file in self.module_files.items():
            if module.startswith(f"{name}."):  # a namespace package
                spec = ModuleSpec(name, None, is_package=True)
                directory = next(x for x in Path(file).parents if x.name == name.split(".")[-1])
                spec.submodule_search_locations = [str(self.root / directory)]
                return spec
        return None

    def _open_saved_copy(
        self, file: Any, *arguments: Any, _open: Any = open, **options: Any
    ) -> Any:
        """Redirect an absolute path into the project, which an estimator may have stored."""
        if (
            self.project
            and isinstance(file, str | Path)
            and Path(file).is_relative_to(self.project)
        ):
            copy = self.root / Path(file).relative_to(self.project)
            file = copy if copy.is_file() else file
        return _open(file, *arguments, **options)


def _find_end_of_standard_library() -> int:
    standard = {sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED")}
    indices = [i for i, x in enumerate(sys.path) if x in standard or x.endswith("lib-dynload")]
    return max(indices, default=-1) + 1


def _get_location(module: ModuleType) -> Path | None:
    """Return a module's file, or a namespace package's first directory."""
    spec = getattr(module, "__spec__", None)
    if not isinstance(spec, ModuleSpec):
        return None
    paths = [spec.origin] if spec.has_location else list(spec.submodule_search_locations or [])
    return Path(os.path.normpath(Path.cwd() / str(paths[0]))) if paths else None
