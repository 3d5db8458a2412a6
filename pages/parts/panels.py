"""Small pieces of layout that every page uses."""

import shlex
from collections.abc import Callable, Iterable, Sequence

import plotly.graph_objects as go
import streamlit as st

PLOTLY_CONFIG = {"displaylogo": False, "modeBarButtonsToRemove": ["lasso2d", "select2d"]}
NO_TOOLBAR = {"displayModeBar": False}


def chart(figure: go.Figure, alt: str, notice: str) -> None:
    """A figure, and under it one sentence of Markdown on what to notice or try."""
    st.plotly_chart(figure, alt=alt, config=PLOTLY_CONFIG)
    st.markdown(notice)


def download(label: str, name: str, make: Callable[[], Iterable[bytes]]) -> None:
    """A button whose file is made only when it is clicked."""
    st.download_button(
        label, lambda: b"".join(make()), name, icon=":material/download:", on_click="ignore"
    )


def reproduce(python: str, command: Sequence[str]) -> None:
    """The few lines of Python, and the command, that give the page's result."""
    st.markdown("**In a notebook**")
    st.code(python, language="python")
    st.markdown("**On the command line**")
    st.code(shlex.join(command), language="bash", wrap_lines=True)
