"""`tickertone init`: a study of one's own, in a new folder or beside others."""

import re
import shutil
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

import jinja2
import pandas as pd
import yaml
from joblib import cpu_count

from tickertone.code import PACKAGE
from tickertone.commands.check import describe_file
from tickertone.commands.suiting import Suited
from tickertone.companies.duplicates import refuse_if_all_repeated, repeated_rows
from tickertone.data.rows import parse_file
from tickertone.errors import InputError
from tickertone.experiment.study_rows import check_labels_differ
from tickertone.settings import Name, validate
from tickertone.tables.files import COMPRESSED
from tickertone.tables.options import ReadOptions
from tickertone.workflow.home import MAX_CORES, get_workflow_directory
from tickertone.workflow.progress_estimate import estimate_duration, format_duration
from tickertone.workflow.study_jobs import StudyJobs

SAMPLE = PACKAGE / "data/sample"


def run(
    folder: Path,
    train: Path | None,
    test: Path | None,
    corpus: list[Path],
    full: bool,
    name: str | None,
    reading: ReadOptions,
) -> None:
    if test and not train:
        raise InputError("--test needs --train.")
    chosen = [train, test] if train else [SAMPLE / "train.json", SAMPLE / "test.json"]
    given = {role: file for role, file in zip(("train", "test"), chosen, strict=True) if file}
    for file in [*given.values(), *corpus]:
        if not file.is_file():
            raise InputError(f"There is no file {file}.")
    has_others = any(folder.glob("studies/*.yaml"))
    usual = given["train"].name.partition(".")[0] if has_others else folder.resolve().name
    name = validate(Name, name, "--name") if name else _as_name(usual)
    study, data = folder / f"studies/{name}.yaml", Path("data", name * has_others)
    copies = {role: data / (role + _suffixes(file)) for role, file in given.items()}
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder.")
    for taken in filter(Path.exists, [study, *(folder / copy for copy in copies.values())]):
        advice = "Give the new study a --name." if has_others else "Choose another folder."
        raise InputError(f"{folder} is in use: init would overwrite {taken}. {advice}")
    created = [study, *(folder / copy for copy in copies.values())]
    with _remove_on_os_error(created):
        for role, copy in copies.items():
            (folder / copy).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(given[role], folder / copy)

    def write(suited: Suited) -> None:
        with _remove_on_os_error(created):
            study.parent.mkdir(exist_ok=True)
            study.write_text(_settings(suited, copies, corpus, reading, sample=not train), "utf-8")
        print(f"Wrote {study}.")

    command = f"cd {folder} && tickertone run" + f" --config study={name}" * has_others
    try:
        rows = _check({role: folder / copy for role, copy in copies.items()}, reading, study)
    except InputError as error:
        write(Suited.to_unreadable(given["train"], reading, full or bool(corpus), error))
        raise InputError(f"{error}\nMend that file or {study}, then: {command}") from None
    write(suited := Suited.to(rows, full or bool(corpus)))
    print(*suited.sentences(), _wait(folder, name), f"Next: {command}", sep="\n")


@contextmanager
def _remove_on_os_error(files: list[Path]) -> Iterator[None]:
    """Leave none of `files` after a full disk or a read-only directory, so init can be retried."""
    try:
        yield
    except OSError:
        for file in filter(Path.exists, files):
            file.unlink()
        raise


def _wait(folder: Path, name: str) -> str:
    with chdir(folder):
        try:
            jobs = StudyJobs(get_workflow_directory(), {"study": name})
        except InputError as error:
            return f"It cannot run yet. {error}"
    cores = min(MAX_CORES, cpu_count())
    seconds = estimate_duration(jobs.by_digest.values(), cores)
    return f"It will take about {format_duration(seconds)} on {cores} core{'s' * (cores > 1)}."


def _as_name(text: str) -> str:
    name = re.sub(r"[^A-Za-z0-9]+", "_", text).strip("_")
    return name if name[:1].isalpha() else f"study_{name}"


def _suffixes(file: Path) -> str:
    return "".join(file.suffixes[-2:]) if file.suffix.lower() in COMPRESSED else file.suffix


def _settings(
    suited: Suited, files: dict[str, Path], corpus: list[Path], reading: ReadOptions, sample: bool
) -> str:
    template = (PACKAGE / "commands/study.yaml.jinja").read_text()
    declared = reading.model_dump(mode="json", exclude_defaults=True)
    return jinja2.Template(template, trim_blocks=True).render(
        suited=suited,
        files=files,
        corpus=[str(file.resolve()) for file in corpus],
        sample=sample,
        reading=yaml.safe_dump(declared, default_flow_style=False) if declared else "",
    )


def _check(files: dict[str, Path], reading: ReadOptions, study: Path) -> pd.DataFrame:
    """The training rows."""
    train = parse_file(files["train"], reading, ["headline", "score"], ["date"])
    print(describe_file(files["train"], train))
    check_labels_differ(train.get_retained_rows(), files["train"])
    if "test" in files:
        test = parse_file(files["test"], reading, ["headline"], ["score"])
        print(describe_file(files["test"], test))
        refuse_if_all_repeated(train.get_retained_rows(), test.get_retained_rows())
        if count := repeated_rows(train.get_retained_rows(), test.get_retained_rows()).sum():
            print(f"Test rows that repeat a training row, and will not be scored: {count:,}.")
    if "date" in train.columns:
        print(f"The rows have dates. To validate forward in time, set `scheme: time` in {study}.")
    return train.get_retained_rows()
