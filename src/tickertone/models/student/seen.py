"""Digests of the labelled headlines that went into some weights. No text can be had from them."""

import hashlib
from collections.abc import Iterable

import numpy as np

from tickertone.text.repeats import headline_key


def digests_of(headlines: Iterable[str]) -> np.ndarray:
    hashes = (hashlib.blake2b(headline_key(x).encode(), digest_size=8).digest() for x in headlines)
    return np.frombuffer(b"".join(hashes), "<u8")
