"""What the server does between clicks: warming up, and clearing away closed tabs."""

import asyncio
import gc
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module

import pyarrow as pa
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

FIRST_PAGE_SECONDS = 4  # how long the kernel waits for the first page to be served
FIRST_PAGE_NEEDS = ("pandas", "pages.smoothing_panels.results", "pages.smoothing_panels.heatmaps")

_last_connected: dict[str, float] = {}
_page_served = threading.Event()


@contextmanager
def visit() -> Iterator[None]:
    """Surrounds each run of a page."""
    if context := get_script_run_ctx():
        _last_connected[context.session_id] = time.monotonic()
    import_module("pandas")  # Plotly crashes if another thread is halfway through importing it.
    yield
    _page_served.set()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


def _warm_up() -> None:
    for module in FIRST_PAGE_NEEDS:  # while the browser is still loading
        import_module(module)
    _page_served.wait(FIRST_PAGE_SECONDS)  # Compiling would compete with it for the GIL.
    import_module("lmcore.word2vec").warm_up()


async def _sweep() -> None:
    """Left alone, Streamlit keeps a closed tab's upload and runs until another tab closes."""
    server, lifetime = runtime.get_instance(), st.get_option("server.disconnectedSessionTTL")
    while True:
        await asyncio.sleep(min(lifetime / 20, 2))
        now, closed = time.monotonic(), False
        for tab, then in list(_last_connected.items()):
            if server.is_active_session(tab):
                _last_connected[tab] = now
            elif now - then > 0.9 * lifetime:  # Once it has expired, it can't be found to close.
                server.close_session(tab)
                del _last_connected[tab]
                closed = True
        if closed:
            gc.collect()
        # Each click runs on a new thread, and allocators hoard what their threads have freed.
        for allocator in (pa.default_memory_pool(), pa.system_memory_pool()):
            allocator.release_unused()
