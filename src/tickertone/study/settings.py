"""The settings of a whole study."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, DirectoryPath, Field, field_validator, model_validator

from tickertone.embeddings.settings import Embedding
from tickertone.settings import AS_LIST, Count, FoldScheme, Name, OneOrMore, Section, Share, Whole
from tickertone.tables.options import ReadOptions

Grid = dict[str, OneOrMore[Any] | None]
Files = Annotated[list[Path], AS_LIST, BeforeValidator(lambda value: value or [])]


class Data(ReadOptions):
    train: Path
    test: Path | None = None
    gold: Path | None = None
    hold_out: Annotated[Share, Field(gt=0)] = 0.2
    pretraining: Files = Field(default_factory=list)
    corpus: Files = Field(default_factory=list)
    generated_headlines: Whole = 0
    licence: str = "not stated"

    @property
    def reading(self) -> ReadOptions:
        return ReadOptions(**{key: getattr(self, key) for key in ReadOptions.model_fields})

    @model_validator(mode="after")
    def _check_gold(self) -> Self:
        if self.gold and not self.test:
            raise ValueError("gold holds the scores of a test file, so it needs `test` too")
        return self


class Download(Section):
    url: str
    files: dict[Path, str]  # each with the SHA-256 of its uncompressed bytes
    unpack: Literal["reuters"] | None = None


class Folds(Section):
    count: Annotated[Count, Field(ge=2)]
    scheme: FoldScheme
    used: Count | None = None  # only so many of them are run

    @model_validator(mode="after")
    def _check_used(self) -> Self:
        if self.used and self.used >= self.count:
            raise ValueError("used should be less than count. Leave it out to use every fold")
        return self


class Ablation(Section):
    model: str
    base: dict[str, Any] = Field(default_factory=dict)
    vary: dict[str, OneOrMore[Any]] = Field(default_factory=dict)
    combine: list[dict[str, Any]] = Field(default_factory=list)


class Study(Section):
    study: Name
    sample: bool = False
    data: Data
    downloads: list[Download] = Field(default_factory=list)
    mirror: DirectoryPath | None
    score_test: bool
    pretrained: bool
    deterministic: bool
    gpus: Annotated[Whole, Field(le=1)]
    select_by: Literal["metric1", "metric2", "metric3", "accuracy", "macro_f1", "weighted_f1"]
    seed: Annotated[Whole, Field(lt=2**30)]
    seeds: Count
    folds: Folds
    cooccurrence_memory_mb: Annotated[Count, Field(ge=16)]
    embeddings: dict[Name, Embedding]
    probe_words: list[str]
    models: dict[Name, dict[str, Any] | bool | None]
    sweep: Grid | None
    ablations: dict[Name, Ablation]

    @property
    def title(self) -> str:
        note = " (a sample of fictional, model-labelled headlines)" if self.sample else ""
        return self.study + note

    @field_validator("embeddings", "ablations", mode="before")
    @classmethod
    def _drop_nulls(cls, entries: Any) -> Any:
        """Merging cannot remove a key, so null does."""
        if not isinstance(entries, dict):
            return {} if entries is None else entries
        return {name: entry for name, entry in entries.items() if entry is not None}
