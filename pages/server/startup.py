"""Starting the server: check what it was given, say where it is, and load the libraries.

It answers at once, and loads what the pages need while the browser is loading too.
"""

import asyncio
import os
import sys
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from lmcore import LabError
from pages.server import address, memory, tabs

QUIET_SECONDS = 4  # Compiling would compete with the first page for the GIL.

_loading = threading.Lock()


def check_options() -> None:
    """A bad memory budget or course folder stops the server, with the reason."""
    try:
        memory.budget()
        if os.environ.get("LMCORE_COURSE"):
            import_module("pages.teaching.course").check()
    except LabError as problem:
        sys.exit(f"Error: {problem}")


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    address.announce()
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    sweeping = asyncio.create_task(tabs.sweep())
    yield
    sweeping.cancel()


def load_libraries() -> None:
    """Each run waits for this: Plotly would crash on a half-imported pandas."""
    with _loading:
        import_module("pandas")
        import_module("pages.parts.frame")


def _warm_up() -> None:
    import pyarrow
    from threadpoolctl import threadpool_limits

    # Arrow then shares numpy's allocator, and `release_unused` hands back what either frees.
    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
    load_libraries()
    # A class shares the cores, and a BLAS that spread one product over all of them would stall it.
    threadpool_limits(1, user_api="blas")
    import_module("lmcore.text").load_sample("toy")  # The first text unpacks chardet's tables.
    time.sleep(QUIET_SECONDS)
    import_module("lmcore.word2vec").warm_up()
    import_module("lmcore.neural").warm_up()
    import_module("sklearn.manifold")  # It brings scipy, which has a BLAS of its own.
    threadpool_limits(1, user_api="blas")
