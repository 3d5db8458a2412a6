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
from streamlit.runtime.state import SafeSessionState

FIRST_PAGE_SECONDS = 4  # how long the kernel waits for the first page to be served
FIRST_PAGE_NEEDS = ("pandas", "pages.smoothing_panels.results", "pages.smoothing_panels.heatmaps")

_tabs: dict[str, tuple[SafeSessionState, float]] = {}  # each with when it was last connected
_page_served = threading.Event()


@contextmanager
def visit() -> Iterator[None]:
    """Surrounds each run of a page."""
    if context := get_script_run_ctx():
        _tabs[context.session_id] = context.session_state, time.monotonic()
    import_module("pandas")  # Plotly crashes if another thread is halfway through importing it.
    yield
    _page_served.set()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # Arrow then shares numpy's allocator, and `release_unused` hands back what either has freed.
    pa.set_memory_pool(pa.system_memory_pool())
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


def _warm_up() -> None:
    for module in FIRST_PAGE_NEEDS:  # while the browser is still loading
        import_module(module)
    _page_served.wait(FIRST_PAGE_SECONDS)  # Compiling would compete with it for the GIL.
    import_module("lmcore.word2vec").warm_up()
    _collect_garbage()


async def _sweep() -> None:
    lifetime = st.get_option("server.disconnectedSessionTTL")
    while True:
        await asyncio.sleep(min(lifetime / 20, 2))
        # A little early, because a session that has expired can't be found to close.
        if _close_abandoned_tabs(0.9 * lifetime):
            _collect_garbage()
        pa.default_memory_pool().release_unused()


def _close_abandoned_tabs(grace: float) -> bool:
    """Left alone, Streamlit keeps a closed tab's upload and runs until other tabs come and go."""
    server, now, closed = runtime.get_instance(), time.monotonic(), False
    for tab, (state, then) in list(_tabs.items()):
        if server.is_active_session(tab):
            _tabs[tab] = state, now
        elif now - then > grace:
            server.close_session(tab)
            for key in state.filtered_state:
                del state[key]
            del _tabs[tab]
            closed = True
    return closed


def _collect_garbage() -> None:
    """Survivors are set aside until next time, so that Python's own collections stay short."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
