"""One cell under every smoother, side by side."""

import streamlit as st

from pages.smoothing_panels import cell, working
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        history, word = cell.ask_history(study, width=260), cell.ask_word(study, width=200)
        st.markdown(working.vocabulary(study.lexicon))
    cell.mention_reading(study, history, word)
    study.lexicon.read_word(word)  # so that a bad word is refused once, before any card
    with st.grid(3, min_column_width=340, gap="xsmall", border=True):
        for model in study.comparison.models.values():
            with st.container(gap="xsmall"):
                working.show(model, word, history, titled=True, alone=False)
