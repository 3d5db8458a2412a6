"""What the server does between clicks: warming up, and clearing away closed tabs."""

import asyncio
import gc
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState

from pages.server import warm_up

_tabs: dict[str, tuple[SafeSessionState, float]] = {}  # each with when it was last connected


@contextmanager
def visit() -> Iterator[None]:
    """Surrounds each run of a page."""
    if context := get_script_run_ctx():
        _tabs[context.session_id] = context.session_state, time.monotonic()
    yield
    warm_up.page_served.set()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, name="warm-up", daemon=True).start()
    sweeping = asyncio.create_task(_sweep())
    yield
    sweeping.cancel()


def _warm_up() -> None:
    warm_up.prepare_everything()
    _collect_garbage()


async def _sweep() -> None:
    await asyncio.to_thread(warm_up.load_libraries)
    import pyarrow

    lifetime = st.get_option("server.disconnectedSessionTTL")
    while True:
        await asyncio.sleep(min(lifetime / 20, 2))
        # A little early, because a session that has expired can't be found to close.
        if _close_abandoned_tabs(0.9 * lifetime):
            _collect_garbage()
        pyarrow.default_memory_pool().release_unused()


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
