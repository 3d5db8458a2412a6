"""Interpolation's weights, and the steps by which expectation-maximisation found them."""

import streamlit as st

from lmcore import ngram
from lmcore.display import printed_perplexity
from lmcore.ngram.smoothers.interpolation import Interpolation
from lmcore.plots.ngram.interpolation import em_table, weight_bars
from pages.parts import messages, panels
from pages.smoothing_panels import cell, parameters, working
from pages.smoothing_panels.compare import scores
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    scores.mention_doubts(study)
    left, right = st.columns([15, 8], gap="medium")
    with right.container(horizontal=True, gap="xsmall"):
        history, word = cell.ask_history(study, width=110), cell.ask_word(study, width=100)
        parameters.show(Interpolation.name)
    comparison = study.comparison
    alone = study.computed(
        "interpolation",
        lambda progress: ngram.Comparison.on(
            comparison.test, comparison.settings, [Interpolation.name], progress
        ),
    )
    model, score = alone.models[Interpolation.name], alone.scores[Interpolation.name]
    assert isinstance(model, Interpolation)
    with left.container(key="em", gap="xsmall"):
        if model.em_steps:
            notice = (
                "In each step, every held-out token shares out its credit among the orders, by how "
                "much each gave it. An order's new weight is its mean share."
            )
            panels.chart(em_table(model.em_steps), "The weights at each step of EM", notice)
        else:
            st.markdown(
                messages.plain(" ".join(model.notes) or "Clear the weights to see EM fit them.")
            )
    with right.container(gap="xsmall"), messages.reported():
        notice = f"With these, the test perplexity is **{printed_perplexity(score.perplexity)}**."
        panels.chart(weight_bars(model.weights), "Each order's weight", notice)
        cell.mention_reading(study, history, word)
        working.show(model, word, history)
