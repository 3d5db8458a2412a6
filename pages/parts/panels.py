"""Small pieces of layout that every page uses."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from lmcore.plots.style import Options
from lmcore.plots.tables import Matrices, TableFigure
from pages.parts import messages, table_figure
from pages.server import memory
from pages.state import link

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_UNUSED_BUTTONS = ["lasso2d", "select2d", "zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "autoScale2d"]


def chart(
    figure: "Figure | Options | TableFigure", alt: str, notice: str = "", **options: Any
) -> None:
    """A figure that can be saved for slides, over one sentence of Markdown on what to notice.

    The options are those of `st.plotly_chart`, `st.echarts_chart` or `table`.
    """
    if isinstance(figure, TableFigure):
        table(figure, alt, **options)
    elif isinstance(figure, dict):
        st.echarts_chart(figure, alt=alt, **options)
    else:
        saving = {"filename": alt.rstrip("."), "scale": 3}
        config = {
            "displaylogo": False,
            "modeBarButtonsToRemove": _UNUSED_BUTTONS,
            "toImageButtonOptions": saving,
        }
        st.plotly_chart(figure, alt=alt, config=config, **options)
    if notice:
        st.markdown(notice)


def table(
    figure: TableFigure, alt: str, key: str = "", on_pick: Callable[..., None] | None = None
) -> None:
    """A click calls `on_pick` with a bar's name, or with a matrix's name, row and column.

    The link's `large` names the matrix that is open large.
    """
    if isinstance(figure, Matrices):
        figure = replace(figure, large=link.get("large"))
    table_figure.show(figure, alt, f"{link.page()}.figure.{key or alt}", on_pick, _open_large)


def _open_large(name: str) -> None:
    link.put("large", name or None)


def download(label: str, name: str, make: Callable[[], Iterable[bytes]], size: float = 0) -> None:
    """A button whose file, of about `size` bytes, is made only when it is clicked."""

    def build() -> bytes:
        with memory.reserved(2 * size):  # its pieces, and then the whole
            return b"".join(make())

    st.download_button(label, build, name, icon=":material/download:", on_click="ignore")


def reproduce(
    python: str, command: Sequence[str], files: Mapping[str, bytes] | None = None
) -> None:
    """The few lines of Python, and any command, that give the page's result from `files`."""
    st.markdown("**In a notebook**")
    st.code(python, language="python")
    if command:
        st.markdown("**On the command line**")
        st.code(shlex.join(command), language="bash", wrap_lines=True)
    if files:
        st.markdown("Run it in a folder that holds these files, under these names:")
        with st.container(horizontal=True, gap="xsmall"):
            for name, content in files.items():
                download(messages.code(name), name, partial(list, [content]))
