"""Shows a table figure that the user can point at, click, walk by keyboard and save."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from lmcore.plots.tables.figure import STYLESHEET, TableFigure


def _source(*names: str) -> str:
    return "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)


_mount = st.components.v2.component(
    "table_figure", css=STYLESHEET + _source("style.css"), js=_source("save.js", "figure.js")
)


def show(
    figure: TableFigure,
    alt: str,
    key: str,
    on_pick: Callable[..., None] | None,
    on_open: Callable[[str], None],
) -> None:
    def picked() -> None:
        if on_pick and (place := st.session_state[key].get("pick")):
            on_pick(*place)

    def opened() -> None:
        if request := st.session_state[key].get("open"):
            on_open(*request)

    _mount(
        key=key,
        data={"html": figure.html(), "alt": alt, "pickable": on_pick is not None},
        on_pick_change=picked,
        on_open_change=opened,
    )
