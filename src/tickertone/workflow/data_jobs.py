"""The jobs that make a study's rows, corpus and embeddings. Each method returns an output path."""

from functools import cached_property
from pathlib import Path

from tickertone.digests import digest
from tickertone.experiment.study_rows import StudyRows
from tickertone.models.settings import Needs
from tickertone.study.sources import Sources
from tickertone.tables.options import ReadOptions
from tickertone.workflow.job import Job
from tickertone.workflow.jobs import Jobs

DEFAULT_CHARACTERS = 400_000  # of a file of rows that is still to be downloaded
DEFAULT_MEGABYTES = 50  # of such a file of text
DEFAULT_GENERATED_HEADLINES = 60_000  # if a study has no corpus
SECONDS_PER_MEGABYTE = 2  # to train an embedding
ALL_THREADS = 32  # Snakemake lowers a rule's threads to the cores that it has


class DataJobs(Jobs):
    def __init__(self, sources: Sources, workflow_directory: Path, is_dated: bool) -> None:
        super().__init__(sources, workflow_directory)
        self.study, self.rows = sources.study, StudyRows(sources, is_dated)
        self.row_files: dict[str, Path] = {}  # by part
        self.vector_files: dict[str, Path] = {}  # by embedding

    def add_rows(self, part: str) -> Path:
        """`part` is train, test, gold, outside, dates or corpus."""
        if part not in self.row_files:
            name = "training_headlines.txt" if part == "corpus" else f"{part}.json"
            files = self.rows.files_behind(part)
            self.watch_files(filter(Path.is_file, files))
            job = Job("prepare", {"files": files}, {"part": part}, Needs(300, group="rows"))
            if self.sources.pinned(*files):  # a download cannot be read before it is fetched
                key: list = [self.hash_content(files), self.hash_code("prepare_rows")]
                key += [self.rows.describe_settings()]
            else:  # an edit to a file, a setting or the reader that gives the same rows is free
                job.params["content"], key = digest(self.rows.text(part)), []
            self.row_files[part] = self.add_job(job, "rows", key).directory / name
        return self.row_files[part]

    def add_column(self, label: str, options: ReadOptions) -> Path:
        """A job apart from the rows, so that adding such a baseline refits no other model."""
        files = list(filter(None, [self.study.data.test, self.study.data.train]))
        params = {
            "label": label,
            "study_options": self.study.data.reading.model_dump(mode="json"),
            "column_options": options.model_dump(mode="json"),
        }
        job = Job("column", {"files": files}, params, Needs(300, group="rows"))
        key = [self.hash_content(files), self.hash_code("read_column")]
        return self.add_job(job, "rows", key).directory / "scores.json"

    @cached_property
    def character_count(self) -> float:
        if not self.sources.copy_of(self.study.data.train):
            return DEFAULT_CHARACTERS
        return self.rows.train["headline"].map(len).sum()

    @cached_property
    def corpus_megabytes(self) -> float:
        """An estimate, once decompressed."""
        total = 4.0 if self.derived_corpus else 0.0
        for file in map(self.sources.copy_of, self.study.data.corpus):
            if file is None:
                total += DEFAULT_MEGABYTES
            else:
                total += file.stat().st_size * (1 if file.suffix == ".txt" else 4) / 1e6
        return total

    @cached_property
    def derived_corpus(self) -> list[Path]:
        """The corpus files that the workflow makes: generated and training headlines."""
        data, files = self.study.data, []
        if data.generated_headlines or not data.corpus:
            count = data.generated_headlines or DEFAULT_GENERATED_HEADLINES
            params = {"count": count, "seed": self.study.seed}
            job = Job("sample_corpus", params=params, needs=Needs(200))
            job = self.add_job(job, "corpus", self.hash_code("generate_corpus"))
            files.append(job.directory / "generated.txt")
        if not (data.generated_headlines or data.corpus):
            files.append(self.add_rows("corpus"))
        return files

    @cached_property
    def tokens(self) -> Path:
        files = self.study.data.corpus
        job = Job("tokens", {"files": files, "derived": self.derived_corpus})
        job.params = {"checksums": self.sources.pinned(*files)}
        job.seconds, job.threads = 1 + self.corpus_megabytes / 20, 8
        key = [self.hash_content(files), self.hash_code("tokenise_corpus")]
        return self.add_job(job, "corpus", key).directory / "tokens.txt"

    def add_vectors(self, name: str) -> Path:
        if name not in self.vector_files:
            self.vector_files[name] = self._add_embedding(name).directory / "vectors.bin"
        return self.vector_files[name]

    def _add_embedding(self, name: str) -> Job:
        study, embedding = self.study, self.study.embeddings[name]
        unused = {"file"} if embedding.rule == "word2vec" else {"file", "method"}
        settings = embedding.model_dump(mode="json", exclude=unused)
        job = Job(embedding.rule, params={"settings": settings}, needs=Needs(2000, 240))
        key: list = [self.hash_code(embedding.script)]
        if embedding.rule == "word2vec" or settings.get("format") == "keyedvectors":
            job.inputs["gensim"] = self.add_environment("gensim")
        if file := getattr(embedding, "file", None):
            job.inputs["file"], job.needs = file, Needs(1000 + file.stat().st_size // 200_000)
            return self.add_job(job, "embeddings", key + self.hash_content([file]))
        settings["seed"], job.inputs["tokens"], job.seconds = study.seed, self.tokens, 4
        if embedding.is_threaded:
            job.seconds += self.corpus_megabytes * SECONDS_PER_MEGABYTE
            job.threads = 1 if study.deterministic else ALL_THREADS
            key.append(study.deterministic)
        if embedding.counts_pairs:
            job.needs = Needs(2000 + study.cooccurrence_memory_mb, 240)
        return self.add_job(job, "embeddings", key)

    def add_description(self, name: str) -> Path:
        study, vectors = self.study, self.add_vectors(name)
        settings = study.embeddings[name].model_dump(mode="json")
        settings |= {"seed": study.seed, "probe_words": study.probe_words}
        job = Job("describe_embedding", needs=Needs(1000, group="descriptions"), seconds=2)
        job.inputs = {"vectors": vectors, "losses": vectors.with_name("losses.json")}
        job.inputs |= {"train": self.add_rows("train"), "benchmarks": self._word_benchmarks}
        job.params = {"name": name, "settings": settings}
        job.params["code"] = self.hash_code("describe_embedding")
        return self.add_job(job, "fits").directory / "record.json"

    @cached_property
    def _word_benchmarks(self) -> Path:
        job = Job("word_benchmarks", {"gensim": self.add_environment("gensim")})
        job = self.add_job(job, "embeddings", self.hash_code("copy_word_benchmarks"))
        return job.directory / "benchmarks.json"
