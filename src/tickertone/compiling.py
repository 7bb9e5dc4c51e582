"""Compiling loops with numba, wherever the package is installed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable)


def compiler(**options: Any) -> Callable[[Function], Function]:
    """A decorator. The compiled function releases the GIL, and is cached on disk if it can be."""

    def compile_lazily(function: Function) -> Function:
        try:
            return cast(Function, njit(nogil=True, cache=True, **options)(function))
        except RuntimeError:  # neither the installation nor the home folder can be written to
            return cast(Function, njit(nogil=True, **options)(function))

    return compile_lazily
