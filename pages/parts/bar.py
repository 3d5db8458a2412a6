"""The bar at the top of each lab: the corpus, the lab's main controls, and drawers for the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.text import Preparation
from pages.parts import corpus_choice, messages, uploads
from pages.state import link

_places: ContextVar[tuple[DeltaGenerator, DeltaGenerator]] = ContextVar("the row and the drawer")


def begin(opening: str) -> None:
    """Lay out the bar, and load the text. Each place is always there, so that nothing shifts."""
    line = st.container(key="bar", horizontal=True, vertical_alignment="center", gap="xsmall")
    _places.set((line, st.container()))
    with st.container(gap="xsmall"):
        uploads.report("upload")
        corpus_choice.load(opening)
    with line:
        corpus_choice.picker(opening)
        with st.container(horizontal=True, width="content", gap="xxsmall"):
            _reminders()


@contextmanager
def row() -> Iterator[None]:
    """What is drawn in this block goes on the bar, after the corpus."""
    with _places.get()[0]:
        yield


def drawer(
    label: str, icon: str = ":material/tune:", key: str | None = None
) -> DeltaGenerator | None:
    """A button on the bar. While it is pressed, returns a place just under the bar.

    One drawer is open at a time. Give a `key` if the label changes.
    """
    name = f"{link.page()} drawer {key or label}"
    is_open = st.session_state.get("open drawer") == name
    line, below = _places.get()
    line.button(
        label,
        name,
        icon=":material/expand_less:" if is_open else icon,
        on_click=st.session_state.update,
        args=({"open drawer": None if is_open else name},),
    )
    return below.container(border=True, key="drawer", gap="xsmall") if is_open else None


def close_drawer() -> None:
    st.session_state.pop("open drawer", None)


def _reminders() -> None:
    """What was set on the Corpus page changes every number, so every page shows it."""
    text = corpus_choice.chosen()
    if (changes := text.preparation.changes()) and link.page() != "corpus":
        labels = ", ".join(Preparation.rules()[name].label.lower() for name in changes)
        st.badge(
            "Prepared",
            color="orange",
            help=f"Changed on the Corpus page: {labels}. "
            "Perplexities under different preparations can't be compared.",
        )
    if text.test_uploads:
        name = messages.plain(text.test_uploads[0].name)
        st.badge("Test text", color="blue", help=f"{name}, which was added on the Corpus page.")
