"""The network's vectors on their way to the word2vec lab."""

from collections.abc import Callable
from typing import NamedTuple

import streamlit as st

from lmcore.word2vec import Vectors
from pages.parts import transport


class Handover(NamedTuple):
    text: str  # its title
    epoch: float
    vectors: Callable[[], Vectors]


def give(text: str, epoch: float, vectors: Vectors) -> None:
    """They are a copy, so no later race or lesson changes them."""
    st.session_state["neural handover"] = Handover(text, epoch, lambda: vectors)


def on_offer() -> Handover | None:
    """The vectors that were last given, or else those of the user's last race with a result."""
    if given := st.session_state.get("neural handover"):
        return given
    runs = transport.runs_if_opened("neural")
    for place, attempt in reversed((runs.own if runs else {}).items()):
        if attempt.run.trained:
            return Handover(place.title, attempt.run.model_epoch, attempt.run.vectors)
    return None
