"""The dot product: two arrows to move by hand, their score, and the probability that it means."""

import streamlit as st

from lmcore.plots.word2vec.inside.pairs import pair_arrows, sigmoid_curve
from lmcore.settings import Rule
from lmcore.word2vec.analysis.pairs import Pair
from pages.parts import controls, panels
from pages.word2vec_panels.lab import Word2vecLab

REACH = 3
STARTS = {"w": (2.0, 1.0), "c": (1.0, 2.0)}
DIRECTIONS = ("across", "up")


def show(lab: Word2vecLab) -> None:
    left, middle, right = st.columns([3, 4, 5], gap="medium")
    with left.container(gap="xsmall"):
        st.markdown("Each word is a list of numbers: here two, and in training a hundred or so.")
        pair = Pair(_vector("w"), _vector("c"))
    with middle.container(gap="xsmall"):
        alt = "The two vectors as arrows."
        panels.chart(pair_arrows(pair, REACH), alt, _verdict(pair), key="pair", height=360)
    with right.container(key="dot-product", gap="xsmall"):
        st.latex(r"\begin{aligned}" + r"\\[1ex]".join(pair.working) + r"\end{aligned}")
        panels.chart(
            sigmoid_curve(pair),
            "The sigmoid curve, with this pair's score marked.",
            "The sigmoid σ turns the score into the chance that w and c occurred together.",
            key="sigmoid",
            height=250,
        )


def _vector(name: str) -> list[float]:
    return [
        controls.control(
            f"{name}{number}",
            Rule(float, start, f"{name}, {direction}", "Move the arrow's tip.", (-REACH, REACH)),
            st.slider,
            step=0.5,
        )
        for number, (start, direction) in enumerate(zip(STARTS[name], DIRECTIONS, strict=True), 1)
    ]


def _verdict(pair: Pair) -> str:
    if not (any(pair.w) and any(pair.c)):
        return "An arrow of no length scores zero with everything."
    if pair.dot == 0:
        return "The arrows are at right angles, so the score is zero."
    if pair.dot > 0:
        return "The arrows lean the same way, so the score is positive."
    return "The arrows lean apart, so the score is negative."
