"""A new browser tab draws its first chart before it is given the rest of the page.

Given everything at once, it would load the code for tables, formulas and uploads, and lay out a
dozen charts, before showing any of them.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import streamlit as st

from lmcore.plots.style import figure

HEAD_START = 0.5  # seconds


class _Enough(Exception):  # noqa: N818
    """The first chart has been sent."""


@contextmanager
def staged(wanted: bool) -> Iterator[None]:
    """Surrounds each run. After a first one, a timer asks for the rest once the browser is free."""
    state = st.session_state
    has_timers = st.context.locale is not None  # Only a browser sends one.
    state.is_first_paint = wanted and has_timers and "is_first_paint" not in state
    state.rest_is_due = False
    with st.container(), suppress(_Enough):
        yield
    # The fragment keeps its place and outlives its timer, in case one more tick is on its way.
    st.fragment(_ask_for_the_rest, run_every=HEAD_START if is_on() else None)()
    state.rest_is_due = is_on()


def is_on() -> bool:
    return st.session_state.is_first_paint


def stop_here() -> None:
    """Ends a tab's first run. In any other, it does nothing."""
    if is_on():
        st.skeleton(height=300)
        raise _Enough


def load_plotly() -> None:
    """An invisible chart, so that the browser loads Plotly while the user is still reading."""
    nothing = figure([{"type": "bar"}], xaxis={"visible": False}, yaxis={"visible": False})
    st.plotly_chart(nothing, height=1, config={"staticPlot": True})


def _ask_for_the_rest() -> None:
    if st.session_state.rest_is_due:
        st.rerun()
