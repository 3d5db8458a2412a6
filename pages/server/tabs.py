"""Browser tabs as the server knows them, and clearing away the closed ones."""

import asyncio
import time

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState

from pages.server import memory
from pages.server.results import results

_open: dict[str, tuple[SafeSessionState, float]] = {}  # each with when it was last connected


def check_in() -> None:
    """Begins each run of a page."""
    if context := get_script_run_ctx():
        _open[context.session_id] = context.session_state, time.monotonic()


def current() -> str:
    """Names the tab whose page is being run."""
    context = get_script_run_ctx()
    return context.session_id if context else ""


def is_open(tab: str) -> bool:
    return tab in _open


def came_by_history() -> bool:
    """Whether this run was asked for by Back or Forward."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def is_fragment_run() -> bool:
    context = get_script_run_ctx()
    return bool(context and context.fragment_ids_this_run)


async def sweep() -> None:
    """Left alone, Streamlit keeps a closed tab's upload and runs until other tabs come and go."""
    lifetime = st.get_option("server.disconnectedSessionTTL")
    while True:
        await asyncio.sleep(min(lifetime / 20, 2))
        # A little early, because a session that has expired can't be found to close.
        if _close_abandoned(0.9 * lifetime):
            memory.hand_back()


def _close_abandoned(grace: float) -> bool:
    server, now, closed = runtime.get_instance(), time.monotonic(), False
    for tab, (state, then) in list(_open.items()):
        if server.is_active_session(tab):
            _open[tab] = state, now
        elif now - then > grace:
            server.close_session(tab)
            for key in state.filtered_state:
                del state[key]
            del _open[tab]
            results.forget(tab)
            closed = True
    return closed
