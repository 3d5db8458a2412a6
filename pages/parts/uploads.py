"""The one way to take files from the user."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from lmcore import LabError
from lmcore.text import Upload
from pages.parts import messages
from pages.server import upload_gate


def uploader(
    name: str,
    label: str,
    receive: Callable[[list[Upload]], None],
    several: bool = False,
    compact: bool = False,
    help: str | None = None,
) -> None:
    """Hands its files to `receive`, and is then empty again. A LabError from that is shown here.

    A `compact` one is only a button: whoever draws it calls `report(name)` where there is room.
    """
    state = st.session_state
    turn = state.setdefault(f"{name} turn", 0)
    key = f"{name}.{turn}"

    def take() -> None:
        state[f"{name} turn"] = turn + 1  # A new key empties the uploader.
        try:
            if files := upload_gate.take(state[key] if several else [state[key]]):
                receive([Upload(*file) for file in files])
        except LabError as problem:
            state[f"{name} problem"] = str(problem)

    width: Any = 96 if compact else "stretch"
    with st.container(key=f"compact-{name}" if compact else None, width=width):
        st.file_uploader(
            label,
            accept_multiple_files=several,
            help=help,
            key=key,
            on_change=take,
            label_visibility="collapsed" if compact else "visible",
        )
    if not compact:
        report(name)


def report(name: str) -> None:
    if problem := st.session_state.pop(f"{name} problem", None):
        messages.error(LabError(problem))
