"""Where a study's files come from."""

from functools import cached_property
from pathlib import Path

from tickertone.data.rows import find_roles
from tickertone.errors import InputError
from tickertone.models.settings import ModelSettings
from tickertone.study.entries import read_entries
from tickertone.study.settings import Study

DATA_FOLDER = Path("data")


class Sources:
    """Only a missing file is ever a rule's output, so Snakemake cannot delete a user's copy."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.checksums = {
            str(file): checksum
            for download in study.downloads
            for file, checksum in download.files.items()
        }
        data = study.data
        for file in (data.train, data.test, *data.pretraining, *data.corpus):
            if file and not self._can_have(file):
                raise InputError(f"data: there is no file {file}")
        self.has_company = self._has_company(data.train)
        if self.has_company and data.test and not self._has_company(data.test):
            raise InputError(
                f"data.test: {data.test} has no company column, though {data.train} has."
            )
        gold = data.gold if data.test else data.train  # a hold-out's scores are the training file's
        if (
            not gold
            and (copy := self.copy_of(data.test))
            and "score" in find_roles(copy, data.reading, "score")
        ):
            gold = data.test
        self.gold = gold if study.score_test and gold and self._can_have(gold) else None

    @cached_property
    def trained(self) -> list[ModelSettings]:
        """The kinds of model in the study that come with weights, and so have seen some rows."""
        kinds = {entry.kind for entry in read_entries(self.study, self.has_company).values()}
        return [kind() for kind in kinds if kind.has_seen is not ModelSettings.has_seen]

    def missing(self) -> dict[str, dict]:
        """What to fetch: a job for each download, and one for each other file in the mirror."""
        data = self.study.data
        unpinned = [
            {"url": None, "unpack": None, "files": {str(file): None}}
            for file in dict.fromkeys(
                [data.train, data.test, self.gold, *data.pretraining, *data.corpus]
            )
            if file and str(file) not in self.checksums
        ]
        sources = [download.model_dump(mode="json") for download in self.study.downloads] + unpinned
        for source in sources:
            source["files"] = {
                file: {"sha256": checksum, "mirrored": self._mirrored(Path(file))}
                for file, checksum in source["files"].items()
                if not Path(file).exists()
            }
        return {f"fetch_{n}": each for n, each in enumerate(sources, start=1) if each["files"]}

    def pinned(self, *files: Path | None) -> dict[str, str]:
        return {str(f): self.checksums[str(f)] for f in files if str(f) in self.checksums}

    def _has_company(self, file: Path) -> bool:
        """A file that is still to be downloaded is taken to have one, unless the study says not."""
        if copy := self.copy_of(file):
            return "company" in find_roles(copy, self.study.data.reading, "company")
        return self.study.data.columns.get("company") != ""

    def copy_of(self, file: Path | None) -> Path | None:
        if file is None or file.is_file():
            return file
        return Path(mirrored) if (mirrored := self._mirrored(file)) else None

    def _can_have(self, file: Path) -> bool:
        return self.copy_of(file) is not None or str(file) in self.checksums

    def _mirrored(self, file: Path) -> str | None:
        if not self.study.mirror or not file.is_relative_to(DATA_FOLDER):
            return None
        copy = self.study.mirror / file.relative_to(DATA_FOLDER)
        return str(copy) if copy.is_file() else None
