"""The opening view: the heatmaps, and beside them the ranking and the chosen cell's working."""

from dataclasses import replace

import streamlit as st

from lmcore.plots.perplexity import ranking
from pages.parts import messages, panels
from pages.smoothing_panels import cell, parameters, working
from pages.smoothing_panels.compare import heatmaps, scores
from pages.smoothing_panels.study import Study
from pages.state import link


def show(study: Study) -> None:
    titles = {name: model.title for name, model in study.models.items()}
    explained = cell.smoother("explained", titles, default=study.request.smoothers[0])
    if (large := link.get("large")) in titles:
        explained = str(large)

    left, right = st.container(key="overview").columns([15, 8], gap="medium")
    with right.container(key="ranking", gap=None):
        figure = replace(ranking(study.comparison), chosen=explained)
        alt = "Each smoother's perplexity, best first"
        panels.chart(figure, alt, scores.verdict(study), on_pick=_explain)
    with left.container(key="heatmaps", gap="xsmall"), messages.reported():
        heatmaps.show(study, explained)
    with right.container(key="working", gap="xsmall"), messages.reported():
        with st.container(horizontal=True, gap="xsmall"):
            history, word = cell.ask_history(study, width=110), cell.ask_word(study, width=100)
            with st.container():
                parameters.show(explained)
        cell.mention_reading(study, history, word)
        working.show(study.models[explained], word, history, titled=True)


def _explain(smoother: str) -> None:
    link.put("explained", smoother)
    if link.get("large"):
        link.put("large", smoother)
