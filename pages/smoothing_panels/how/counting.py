"""Where every model starts: count the n-grams in the sentences, and divide each row by its sum."""

from functools import partial

import streamlit as st

from lmcore import ngram
from lmcore.ngram.analysis.occurrences import occurrences
from lmcore.plots.ngram.heatmaps import count_and_divide
from lmcore.plots.ngram.occurrences import MarkedSentences
from pages.parts import controls, messages, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.compare import heatmaps
from pages.smoothing_panels.study import Study

STEPS = {"count": "1. Count", "divide": "2. Divide"}
NOTICES = {
    "count": "Click a cell to find it in the text. `<s>` starts a sentence, and `</s>` ends one.",
    "divide": "Each count is divided by its row's total, c(h), so a whole row adds up to 1.",
}


def show(study: Study) -> None:
    left, right = st.columns([15, 8], gap="medium")
    with right:
        step = controls.choice(
            "step",
            "Step",
            "A model is made in these two steps.",
            STEPS,
            st.segmented_control,
            required=True,
            label_visibility="collapsed",
        )
    with left.container(key="counts", gap="xsmall"):
        block = heatmaps.chosen_block(study)
        figure = count_and_divide(study.comparison, block, divided=step == "divide")
        heatmaps.draw(study, block, figure, NOTICES[step])
    with left.container(horizontal=True, gap="xsmall"):
        heatmaps.ask_words(study)
        history, word = cell.ask_history(study, width=150), cell.ask_word(study, width=150)
    with left:
        heatmaps.mention_words(study)
    with right.container(key="sentences", gap="xsmall"), messages.reported():
        find = partial(occurrences, study.comparison.counts, history, word)
        found = study.cached(("occurrences", history, word), find)
        cell.mention_unknown(study, history, word)
        panels.chart(MarkedSentences(found), "The training sentences")
        after = f"after {messages.code(' '.join(found.history))}" if found.history else "in all"
        st.markdown(
            f"{messages.code(found.word)} is **{found.count:,}** of the **{found.total:,}** tokens "
            f"{after}."
        )
        if step == "divide":
            (first, *_) = ngram.explain(study.models["mle"], word, history).steps
            st.latex(" ".join(first.latex))
