"""The choice of an n-gram's order, and the memory that limits it."""

from dataclasses import replace

import streamlit as st

from lmcore.ngram import NgramSettings
from lmcore.ngram.settings import MAX_ORDER

MEMORY_LIMIT = 3e9  # bytes
BUTTONS = replace(
    NgramSettings.rules()["order"],
    limits=None,
    choices={order: str(order) for order in range(1, MAX_ORDER + 1)},
)


def mention_left_out(highest: float) -> None:
    if highest < MAX_ORDER:
        st.caption(
            f"On this text, orders above {highest:g} would need more than the "
            f"{MEMORY_LIMIT / 1e9:g} GB that the app allows."
        )
