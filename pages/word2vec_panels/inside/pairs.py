"""Windows and pairs: how one sentence turns into things to learn from."""

import streamlit as st

from lmcore import LabError
from lmcore.plots.word2vec.inside.pairs import marked_sentence, pair_table
from lmcore.settings import Rule
from lmcore.word2vec.analysis.pairs import in_window, short_sentence
from pages.parts import controls, panels
from pages.parts.messages import code
from pages.state import link
from pages.word2vec_panels.lab import Word2vecLab

LONGEST = 12  # words
REACH = Rule(int, 2, "Window", "How many words on each side count as contexts.", (1, 5))
TARGET = Rule(int, 3, "Target", "Which word the window is round. Or click its row.", (1, LONGEST))
LEGEND = {"target": "target w", "context": "contexts c"}


def show(lab: Word2vecLab) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        tokens = _sentence(lab)
        with st.container(horizontal=True, gap="medium"):
            reach = controls.control("reach", REACH, st.slider)
            place = min(controls.control("place", TARGET), len(tokens)) - 1
        paired = in_window(len(tokens), reach)
        with st.container(key="window"):
            _window(tokens, place, paired[place].tolist())
    with right.container(key="pairs", gap="xsmall"):
        panels.chart(
            pair_table(tokens, reach, (place, place)),
            "Table of which words are contexts of which.",
            f"Each dot is a pair to learn from: **{paired.sum()}** in this sentence. "
            "In training, each window's size is drawn at random, up to the setting.",
            on_pick=lambda _, row, column: link.put("place", row + 1),
        )


def _sentence(lab: Word2vecLab) -> list[str]:
    corpus = lab.chosen.corpus
    example = short_sentence(corpus, LONGEST)
    explanation = "Type your own, or leave it empty for one from the text."
    typed = controls.text("sentence", "Sentence", explanation, placeholder=" ".join(example))
    tokens = corpus.prepare(typed) if typed.strip() else example
    if not tokens:
        raise LabError("That has no words in it. Type a sentence.")
    if len(tokens) > LONGEST:
        st.caption(f"Only the first {LONGEST} words are used.")
    return tokens[:LONGEST]


def _window(tokens: list[str], place: int, is_context: list[bool]) -> None:
    roles = ["context" if near else "outside" for near in is_context]
    roles[place] = "target"
    st.html(marked_sentence(list(zip(tokens, roles, strict=True)), LEGEND))
    contexts = [word for word, near in zip(tokens, is_context, strict=True) if near]
    # The space inside a pair doesn't break.
    pairs = " ".join(code(f"({tokens[place]},\N{NO-BREAK SPACE}{word})") for word in contexts)
    st.markdown(f"This window gives **{len(contexts)}** of the pairs (w, c): {pairs or 'none'}")
    st.markdown("Words that keep getting the same contexts will end up with similar vectors.")
