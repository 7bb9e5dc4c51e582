"""A final model on disk: a folder with its settings, its vectors and each seed's weights."""

import json
from collections.abc import Iterable
from pathlib import Path

from tickertone.durable import link
from tickertone.errors import InputError
from tickertone.extras import require_extras
from tickertone.models.average import Average
from tickertone.models.base import Model, model_class
from tickertone.models.settings import settings_class
from tickertone.stored import read_versioned
from tickertone.text.known import words_of

FORMAT_VERSION = 1
DESCRIPTION = "model.json"
VECTORS = "vectors.bin"
WORDS = "words.txt"


def describe_models(
    members: list[Model], folder: Path, fingerprint: str, parts: dict[str, str]
) -> None:
    """Complete a folder that holds each member's weights.

    `parts` are the folders beside it from which an ensemble predicts, with their fingerprints.
    """
    model = members[0]
    settings = model.get_params(deep=False)
    vectors, _, _ = (settings.pop(key) for key in ("vectors", "seed", "start"))
    if model.predicts_from_vectors:
        link(vectors.resolve(), folder / VECTORS)
    description = {
        "format": FORMAT_VERSION,
        "model": type(model).__name__.lower(),
        "seeds": [member.seed for member in members],
        "settings": settings,
        "fingerprint": fingerprint,
        "parts": parts,
    }
    (folder / DESCRIPTION).write_text(json.dumps(description, indent=2))


def load_models(folder: Path) -> Average:
    description = _description(folder)
    for part, fingerprint in description["parts"].items():
        beside = folder.parent / part
        if (
            not (beside / DESCRIPTION).exists()
            or _description(beside)["fingerprint"] != fingerprint
        ):
            raise InputError(
                f"{folder} was fitted on another {part} than the one beside it. "
                "Finish the study's run first."
            )
    with require_extras(f"The model in {folder}"):
        kind = model_class(description["model"])
    settings = settings_class(description["model"]).unrecorded | description["settings"]
    settings["vectors"] = folder / VECTORS
    members = [kind(**settings, seed=seed) for seed in description["seeds"]]
    return Average(members=members, seed=members[0].seed).read(folder)


def save_words(headlines: Iterable[str], folder: Path) -> None:
    """Those of its training rows, in no order that could give a headline back."""
    words = sorted({word for headline in headlines for word in words_of(headline)})
    (folder / WORDS).write_text("\n".join(words), encoding="utf-8")


def saved_words(folder: Path) -> set[str]:
    file = folder / WORDS
    return set(file.read_text(encoding="utf-8").split()) if file.is_file() else set()


def parts_of(folder: Path) -> list[str]:
    return list(_description(folder)["parts"])


def _description(folder: Path) -> dict:
    return read_versioned(folder / DESCRIPTION, FORMAT_VERSION, folder)
