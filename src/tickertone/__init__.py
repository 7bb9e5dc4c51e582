"""Experiments on the sentiment of financial headlines towards a company."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tickertone.api import load, results, run
    from tickertone.companies.matcher import mentions
    from tickertone.data.rows import read
    from tickertone.experiment.metrics import score
    from tickertone.text.tokenisers import tokenise

__all__ = ["load", "mentions", "read", "results", "run", "score", "tokenise"]
_HOMES = dict.fromkeys(["load", "results", "run"], "api")
_HOMES |= {"read": "data.rows", "score": "experiment.metrics", "tokenise": "text.tokenisers"}
_HOMES["mentions"] = "companies.matcher"


def __getattr__(name: str) -> Any:
    """Import on first use, so that the command line starts at once."""
    if name not in _HOMES:
        raise AttributeError(f"module 'tickertone' has no attribute {name!r}")
    return getattr(importlib.import_module(f"tickertone.{_HOMES[name]}"), name)
