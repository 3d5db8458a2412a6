"""The controls that choose the models. The order is in view, and the rest fold away."""

import streamlit as st

from lmcore.ngram import CLASSIC, SMOOTHERS, NgramSettings, SplitSettings
from pages.parts import controls, corpus_choice, orders
from pages.smoothing_panels.study import Request

STEPS = {"add_k": 0.1, "katz_k": 1}  # The other parameters are shares.


def show() -> Request:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Smoothing", anchor=False, width="content")
        st.space("stretch")
        controls.control("order", orders.BUTTONS, st.segmented_control, required=True, size="large")
        with st.popover("Smoothers", icon=":material/checklist:"):
            titles = {name: kind.title for name, kind in SMOOTHERS.items()}
            smoothers = controls.several(
                "smoothers", "Smoothers", "The models to compare.", titles, CLASSIC
            )
        with st.popover("Parameters", icon=":material/tune:"):
            for name in smoothers:
                if parameter := SMOOTHERS[name].parameter:
                    controls.setting(NgramSettings(), parameter, step=STEPS.get(parameter, 0.05))
            controls.setting(NgramSettings(), "min_count")
        with st.popover("Test text", icon=":material/call_split:"):
            _split()
    return Request(
        controls.settings(NgramSettings()), controls.settings(SplitSettings()), tuple(smoothers)
    )


def _split() -> None:
    if corpus_choice.chosen().test:
        st.caption("Your separate test text is in use, so the whole corpus is training text.")
    else:
        controls.setting(SplitSettings(), "test_share", step=0.05)
        controls.setting(SplitSettings(), "seed")
        st.caption("To test on a separate file instead, add one on the Corpus page.")
