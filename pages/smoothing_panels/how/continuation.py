"""Kneser-Ney's idea: a word can be frequent, and yet follow very few different words."""

from dataclasses import replace
from functools import partial

import streamlit as st

from lmcore.ngram.analysis.occurrences import Company, company
from lmcore.plots.ngram.occurrences import company_bars, count_bars, word_table
from pages.parts import controls, messages, panels
from pages.smoothing_panels import cell, working
from pages.smoothing_panels.study import Study
from pages.state import link

HELP = "Until you type some, these are frequent words with the fewest and the most words before."


def show(study: Study) -> None:
    with st.container(horizontal=True):
        typed = controls.text("rivals", "Words", HELP, width=360)
        history = cell.ask_history(study, width=200)
    cell.mention_reading(study, history, *typed.split())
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
    left, right = st.columns([15, 8], gap="medium")
    listed, names = [word.word for word in words], list(study.titles)
    name = cell.smoother("explained", study.titles, default=names[-1])
    word = str(link.get("word")) if link.get("word") in listed else listed[0]
    with left:
        figure = word_table(study.comparison, history, listed)
        figure = replace(figure, marked=(listed.index(word), names.index(name)))
        alt = "Each word's probability after the history"
        panels.chart(figure, alt, on_pick=partial(_choose, listed, names))
    with right.container(gap="xsmall"):
        working.show(study.comparison.models[name], word, history, titled=True)


def _choose(words: list[str], names: list[str], _: str, row: int, column: int) -> None:
    link.put("word", words[row])
    link.put("explained", names[column])


def _notice(words: list[Company]) -> str:
    narrowest = max(words, key=lambda word: word.count / max(len(word.before), 1))
    return (
        f"{messages.code(narrowest.word)} has a count of {narrowest.count:,}, and a continuation "
        f"count of {len(narrowest.before):,}. Where a history has not seen a word, absolute "
        "discounting falls back on the first, and Kneser-Ney on the second."
    )
