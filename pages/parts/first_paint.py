"""A new browser tab draws its first chart before it is given the rest of the page.

Given everything at once, it would load the code for tables and formulas, and lay out a dozen
charts, before showing any of them.
"""

import streamlit as st

from lmcore.plots.style import figure

HEAD_START = 0.5  # seconds


def pause(wanted: bool = True) -> None:
    """In a tab's first run, stop here. A timer asks for the rest once the browser is free."""
    state = st.session_state
    has_timers = st.context.locale is not None  # Only a browser sends one.
    is_due = wanted and has_timers and "paused" not in state
    state.paused = False
    # The fragment outlives its timer, in case one more tick is on its way.
    st.fragment(_resume, run_every=HEAD_START if is_due else None)()
    if is_due:
        st.skeleton(height=300)
        state.paused = True
        st.stop()


def load_plotly() -> None:
    """An invisible chart, so that the browser loads Plotly while the user is still reading."""
    nothing = figure([{"type": "bar"}], xaxis={"visible": False}, yaxis={"visible": False})
    st.plotly_chart(nothing, height=1, config={"staticPlot": True})


def _resume() -> None:
    if st.session_state.paused:
        st.rerun()
