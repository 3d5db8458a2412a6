"""How numba compiles the inner loops."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba

# The loops allocate nothing, so they can do without numba's reference counting (`_nrt`).
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

inlined = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
"""Marks a step of a compiled loop. Calling it costs nothing, and only compiled code can."""


def compiled(function: Callable[..., Any]) -> Any:
    """Marks a loop that Python calls. It runs without the GIL, and its machine code is saved."""
    # numba saves code under the function's name, and notices changes to its own file only.
    folders = Path(__file__).parent, Path(function.__code__.co_filename).parent
    shared = b"".join(path.read_bytes() for at in folders for path in sorted(at.glob("*.py")))
    function.__qualname__ += f"_{zlib.crc32(shared):08x}"
    loop = numba.njit(nogil=True, **_OPTIONS)(function)
    # numba tries the package's folder, then the user's cache. If neither can be written to,
    # each process compiles for itself.
    with suppress(RuntimeError):
        loop.enable_caching()
    return loop
