"""How numba compiles the inner loops."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba

# The loops allocate nothing, so they can do without numba's reference counting (`_nrt`).
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

inlined = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
"""Marks a step of a compiled loop. Calling it costs nothing, and only compiled code can."""


def compiled(function: Callable[..., Any]) -> Any:
    """Marks a loop that Python calls. It runs without the GIL, and its machine code is saved."""
    loop = numba.njit(nogil=True, **_OPTIONS)(function)
    # numba tries the package's folder, then the user's cache. If neither can be written to,
    # each process compiles for itself.
    with suppress(RuntimeError):
        loop.enable_caching()
    return loop
