"""The choice of an n-gram's order, and the memory that limits it."""

from dataclasses import replace

import streamlit as st

from lmcore.ngram import NgramSettings
from lmcore.ngram.settings import MAX_ORDER
from lmcore.settings import Rule
from pages.parts import controls
from pages.server import memory
from pages.state import link

RULE = NgramSettings.rules()["order"]


def _up_to(highest: int) -> Rule:
    return replace(RULE, limits=None, choices={n: str(n) for n in range(1, highest + 1)})


BUTTONS = _up_to(MAX_ORDER)


def choose(highest: int, default: int = RULE.default) -> None:
    """A button for each order, with its label beside it so that it fits on the bar."""
    if (order := controls.value("order", RULE)) > highest:
        note = f"With this text, order={order} is too high, so order {default} is used."
        link.choices().reject("order", f"{note} Orders above {MAX_ORDER} are for characters.")
    with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
        st.markdown(RULE.label, help=RULE.help, width="content")
        controls.control(
            "order",
            replace(_up_to(highest), default=default),
            st.segmented_control,
            required=True,
            size="large",
            label_visibility="collapsed",
        )


def mention_left_out(highest: float, wanted: int = MAX_ORDER) -> None:
    if highest < wanted:
        st.caption(
            f"On this text, orders above {highest:g} would need more than the "
            f"{memory.largest_job() / 1e9:.2g} GB that this server has for one job."
        )
