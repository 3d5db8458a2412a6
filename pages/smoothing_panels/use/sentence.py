"""The student's own sentence: each token's probability, their product, and the perplexity."""

import math
from dataclasses import replace
from functools import partial

import streamlit as st

from lmcore import ngram
from lmcore.ngram.analysis.sentence import ScoredSentence, example_sentence
from lmcore.plots.ngram.surprisal import sentence_table
from lmcore.settings import Rule
from lmcore.term import latex_number
from lmcore.text.tokens.words import SPACE
from pages.parts import controls, messages, panels
from pages.smoothing_panels import cell, working
from pages.smoothing_panels.study import Study
from pages.state import link

MEASURES = {"probability": "Probabilities", "bits": "Bits"}
TOKEN = Rule(int, 1, "Token", "The one whose working is shown.", (1, 10_000))


def show(study: Study) -> None:
    example = example_sentence(study.test)
    placeholder = cell.as_typed(study, example.sentence(0)).replace(SPACE, " ")
    left, right = st.columns([15, 8], gap="medium")
    with left.container(horizontal=True, vertical_alignment="bottom"):
        meaning = "It is prepared as the corpus was. Until you type one, a test sentence is shown."
        typed = controls.text("sentence", "Your sentence", meaning, placeholder=placeholder)
        meaning = "Bits are −log₂ of a probability, so they add where probabilities multiply."
        measure = controls.choice(
            "measure", "Show", meaning, MEASURES, st.segmented_control, required=True
        )
    scored = ngram.score_sentence(study.comparison, typed if typed.strip() else example)
    names = list(scored.probabilities)
    name = cell.smoother("explained", study.titles)
    row = min(controls.value("token", TOKEN), len(scored.tokens)) - 1

    with left.container(key="sentence", gap="xsmall"):
        figure = replace(sentence_table(scored, measure == "bits"), marked=(row, names.index(name)))
        notice = "Click a cell for its working. Try swapping two words."
        alt = "Each token's probability under each smoother"
        panels.chart(figure, alt, notice, on_pick=partial(_choose, names))
        cell.mention_unknown(study, *scored.skipped)
    with right.container(key="product", gap="xsmall"):
        _whole(scored, name, study.titles[name])
    with right.container(gap="xsmall"):
        history, word = scored.histories[row], scored.tokens[row]
        after = f" after {messages.code(' '.join(history))}" if history else ""
        st.markdown(f"**One token:** {messages.code(word)}{after}")
        working.show(study.comparison.models[name], word, history)


def _whole(scored: ScoredSentence, name: str, title: str) -> None:
    product = working.formula(scored.multiplication(name))
    st.markdown(f"**{title}** multiplies along the sentence:  \n{product}")
    if score := scored.scores.get(name):
        value = latex_number(score.perplexity) if score.perplexity < math.inf else r"\infty"
        root = rf"\left({scored.product(name)}\right)^{{-1/{score.tokens}}} = {value}"
        st.markdown(
            f"Perplexity is per step, and there are {score.tokens:,}:  \n{working.formula(root)}"
        )


def _choose(names: list[str], _: str, row: int, column: int) -> None:
    link.put("token", row + 1)
    link.put("explained", names[column])
