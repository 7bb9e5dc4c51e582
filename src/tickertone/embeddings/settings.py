"""The settings of each way to make word vectors."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, FilePath

from tickertone.settings import Count, NonNegative, Positive, Section

Dimensions = Annotated[Count, Field(le=4096)]


class Method(Section):
    rule: ClassVar[str]
    script: ClassVar[str]  # in rules/scripts/
    is_threaded: ClassVar[bool] = False
    counts_pairs: ClassVar[bool] = False  # of words, within a limit of memory


class Trained(Method):
    is_threaded = True

    dimensions: Dimensions
    window: Annotated[Count, Field(le=1000)]
    min_count: Count


class Word2Vec(Trained):
    rule, script = "word2vec", "train_word2vec"

    method: Literal["cbow", "skipgram"]
    sample: NonNegative
    negatives: Count
    epochs: Count


class Glove(Trained):
    rule, script, counts_pairs = "glove", "train_glove", True

    method: Literal["glove"]
    weight_by_distance: bool
    target: Literal["log", "log1p"]
    x_max: Positive
    alpha: NonNegative
    learning_rate: Positive
    epochs: Count


class Svd(Trained):
    rule, script, counts_pairs = "svd", "train_svd", True

    method: Literal["svd"]
    weight_by_distance: bool
    transform: Literal["raw", "log1p", "ppmi"]
    kept_share: Annotated[Positive, Field(le=1)] | None = None


class Random(Method):
    rule, script = "random_vectors", "draw_random_vectors"

    method: Literal["random"]
    dimensions: Dimensions
    min_count: Count


class Pretrained(Method):
    rule, script = "pretrained_vectors", "import_vectors"

    method: Literal["pretrained"]
    file: FilePath
    format: Literal["text", "binary", "keyedvectors"]


Embedding = Annotated[Word2Vec | Glove | Svd | Random | Pretrained, Field(discriminator="method")]
