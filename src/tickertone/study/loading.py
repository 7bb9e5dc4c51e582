"""Reading and merging the layers of settings."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import yaml

from tickertone.code import PACKAGE
from tickertone.errors import InputError
from tickertone.settings import unknown, validate
from tickertone.study.settings import Study


def load_study(workflow_folder: Path, command_line: dict) -> tuple[Study, list[str]]:
    """The study, and a `key=value` line for each setting that the command line changes."""
    defaults = _read(workflow_folder / "config.yaml")
    command_line = _replace_in_strings(command_line, lambda text: None if text == "null" else text)
    name, study_file = select_study(workflow_folder, Path(), command_line)
    merged = before = defaults
    for layer in (_read(study_file), {**command_line, "study": name}):
        before = merged
        if isinstance(listed := layer.get("ablations"), list):
            known = (defaults["ablations"] or {}) | {
                key: x for key, x in (merged["ablations"] or {}).items() if x
            }
            merged, layer = (
                merged | {"ablations": {}},
                layer | {"ablations": _picked(listed, known)},
            )
        merged = merge(merged, layer)
    merged["data"] = _replace_in_strings(merged.get("data"), _find_in_package)
    in_files = dict(_flatten(before))
    changes = [
        f"{key}={value}"
        for key, value in _flatten(merged)
        if in_files.get(key, ...) != value
        and key.split(".")[0] not in ("study", "data", "downloads")
    ]
    return validate(Study, merged), changes


def select_study(workflow_directory: Path, project: Path, command_line: dict) -> tuple[str, Path]:
    """Return the name and the file of the study that a run in the directory `project` is of."""
    own = {file.stem: file for file in sorted(project.glob("studies/*.yaml"))}
    files = {file.stem: file for file in sorted(workflow_directory.glob("studies/*.yaml"))} | own
    # A directory that `tickertone init` made has its own study, and no config.yaml to name it.
    is_user_project = own and not workflow_directory.samefile(project)
    if "study" in command_line:
        name = command_line["study"]
    elif not is_user_project:
        name = _read(workflow_directory / "config.yaml").get("study")
    elif len(own) == 1:
        [name] = own
    else:
        raise InputError(f"study: add --config study=NAME, to choose from: {', '.join(own)}")
    if not isinstance(name, str) or name not in files:
        raise InputError(f"study: {unknown('study', name, files)}")
    return name, files[name]


def _picked(listed: list, known: dict) -> dict:
    """A list holds all the ablations that are wanted: by name, or written out."""
    picked: dict = {}
    for each in listed:
        if not (isinstance(each, dict) or str(each) in known):
            raise InputError(f"ablations: {unknown('ablation', each, known)}")
        picked |= each if isinstance(each, dict) else {each: known[each]}
    return picked


def merge(base: Any, changes: Any) -> Any:
    """Mappings merge key by key, and any other value replaces the old one.

    >>> merge({"folds": {"count": 10, "scheme": "grouped"}}, {"folds": {"count": 3}})
    {'folds': {'count': 3, 'scheme': 'grouped'}}
    """
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    return base | {key: merge(base.get(key), value) for key, value in changes.items()}


class _NoRepeatsLoader(yaml.SafeLoader):
    """PyYAML would keep only the last of two blocks with one key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                line = key.start_mark.line + 1
                raise yaml.YAMLError(f"line {line} repeats {key.value!r}. Join the two blocks.")
        return super().construct_mapping(node, deep)


def _read(file: Path) -> dict:
    try:
        values = yaml.load(file.read_bytes(), _NoRepeatsLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not valid YAML: {error}") from None
    if not isinstance(values, dict):
        raise InputError(f"{file} should hold settings, as lines of `key: value`.")
    return values


def _find_in_package(path: str) -> str:
    inside_project = PACKAGE.is_relative_to(Path.cwd())
    package = PACKAGE.relative_to(Path.cwd()) if inside_project else PACKAGE
    return path.replace("{package}", str(package))


def _replace_in_strings(value: Any, replace: Callable[[str], str | None]) -> Any:
    if isinstance(value, dict):
        return {key: _replace_in_strings(item, replace) for key, item in value.items()}
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return [replace(item) or item for item in value]
    return replace(value) if isinstance(value, str) else value


def _flatten(values: dict, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
