"""Opening a pretrained encoder. transformers makes up what one lacks, so it is checked here."""

import logging
import math
import re
from functools import cache
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from transformers import AutoModel, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase
from transformers.utils.logging import disable_progress_bar

from tickertone.errors import InputError

LONGEST_WINDOW = 512  # tokens

logger = logging.getLogger(__name__)


@cache
def pinned(encoder: str) -> str:
    """A folder as it is, and a Hub's `ID` or `ID@REVISION` as `ID@COMMIT`.

    The Hub is asked only if its cache has no answer, so a branch stays put from job to job.
    """
    if Path(encoder).is_dir():
        return encoder
    name, _, revision = encoder.partition("@")
    try:
        config = try_to_load_from_cache(name, "config.json", revision=revision or None)
        if not isinstance(config, str):
            config = hf_hub_download(name, "config.json", revision=revision or None)
    except Exception as error:  # the Hub's client passes on its HTTP library's errors too
        raise InputError(
            f"The encoder {encoder!r} is no folder, and cannot be had from Hugging Face: {error}"
        ) from None
    commit = Path(config).parent.name
    if commit != revision:
        logger.info("To keep this version of %s, write it as %s@%s", encoder, name, commit)
    return f"{name}@{commit}"


def open_encoder(
    source: str, kind: Any = AutoModel
) -> tuple[PreTrainedTokenizerBase, PreTrainedModel]:
    """`source` is a folder, or `ID@COMMIT`."""
    name, _, commit = (source, "", "") if Path(source).is_dir() else source.partition("@")
    disable_progress_bar()
    try:
        tokeniser = AutoTokenizer.from_pretrained(name, revision=commit or None)
        encoder, loading = kind.from_pretrained(
            name, revision=commit or None, dtype=torch.float32, output_loading_info=True
        )
        _check_weights(loading["missing_keys"], loading["unexpected_keys"])
        _check_tokeniser(tokeniser, encoder)
    except Exception as error:  # each kind of damaged file has its own
        raise InputError(f"Cannot load the encoder {source!r}: {error}") from None
    return tokeniser, encoder


def freeze(encoder: PreTrainedModel, layers: int) -> None:
    """Its word vectors always. With layers, also all else below them, so gradients stop there."""
    encoder.get_input_embeddings().requires_grad_(False)
    for name, weight in encoder.named_parameters() if layers else ():
        number = re.search(r"\.(\d+)\.", name)
        if int(number[1]) < layers if number else "embeddings" in name:
            weight.requires_grad_(False)


def _check_weights(missing: set[str], unexpected: set[str]) -> None:
    """We never use the pooler, which a masked language model is published without."""
    if needed := sorted(name for name in missing if "pooler" not in name):
        others = f" It has others, such as {min(unexpected)}." if unexpected else ""
        raise ValueError(
            f"it lacks {len(needed)} of the weights that its config.json calls for, "
            f"such as {needed[0]}.{others}"
        )


def _check_tokeniser(tokeniser: PreTrainedTokenizerBase, encoder: PreTrainedModel) -> None:
    ordinary = tokeniser.get_vocab().keys() - tokeniser.get_added_vocab().keys()
    if not any(map(str.isalnum, "".join(ordinary - set(tokeniser.all_special_tokens)))):
        raise ValueError(
            "its tokeniser knows no words. Save the tokeniser's files beside the weights, "
            "with its save_pretrained."
        )
    if tokeniser.pad_token is None:
        raise ValueError("its tokeniser has no padding token.")
    if not tokeniser.is_fast:
        raise ValueError("its tokeniser has no fast version, which reading in windows needs.")
    if tokeniser.vocab_size > (known := getattr(encoder.config, "vocab_size", math.inf)):
        raise ValueError(
            f"its tokeniser has {tokeniser.vocab_size:,} tokens and its weights only {known:,}, "
            "so they are not of one model."
        )
