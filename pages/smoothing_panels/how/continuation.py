"""Kneser-Ney's idea: a word can be frequent, and yet follow very few different words."""

import streamlit as st

from lmcore.ngram.analysis.occurrences import Company, company
from lmcore.plots.occurrences import company_bars, count_bars, word_table
from pages.parts import controls, messages, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.study import Study

HELP = "Until you type some, these are frequent words with the fewest and the most words before."


def show(study: Study) -> None:
    with st.container(horizontal=True):
        typed = controls.text("rivals", "Words", HELP, width=360)
        history = cell.ask_history(study, width=200)
    cell.mention_unknown(study, *typed.split(), history)
    words = study.cached(
        ("company", typed), lambda: company(study.comparison.counts, typed.split())
    )
    with st.container(key="continuation", gap="xsmall"):
        left, right = st.columns([2, 3], gap="medium")
        with left:
            panels.chart(count_bars(words), "How often each word occurs")
        with right:
            panels.chart(company_bars(words), "How many different tokens came before each word")
        st.markdown(_notice(words))
        figure = word_table(study.comparison, history, [word.word for word in words])
        panels.chart(figure, "Each word's probability after the history")


def _notice(words: list[Company]) -> str:
    narrowest = max(words, key=lambda word: word.count / max(len(word.before), 1))
    return (
        f"{messages.code(narrowest.word)} has a count of {narrowest.count:,}, and a continuation "
        f"count of {len(narrowest.before):,}. Where a history has not seen a word, absolute "
        "discounting falls back on the first, and Kneser-Ney on the second."
    )
