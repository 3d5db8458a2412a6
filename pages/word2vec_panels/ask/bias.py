"""Bias: how far two lists of words lean towards two others, and what that does and doesn't show."""

import streamlit as st

from lmcore.plots.word2vec.bias import lean_bars
from lmcore.word2vec import Vectors, lean, weat
from lmcore.word2vec.analysis.bias import LIMITS, SPLITS, Weat, example_lists
from pages.parts import controls, messages, panels
from pages.parts.messages import code
from pages.word2vec_panels import sources
from pages.word2vec_panels.lab import Word2vecLab

LISTS = {
    "bias_x": ("List X", "Words that may lean towards pole A."),
    "bias_y": ("List Y", "Words that may lean towards pole B."),
    "bias_a": ("Pole A", "The words that define one end of the axis."),
    "bias_b": ("Pole B", "The words that define the other end."),
}
SIGNIFICANT = 0.05
CHART_HEIGHT, BAR_HEIGHT = 390, 20  # pixels


def show(lab: Word2vecLab) -> None:
    vectors = sources.chosen(lab).vectors
    typed, chart, test = st.columns([5, 9, 9], gap="medium")
    with typed:
        x, y, a, b = _lists(vectors)
    if not all(vectors.find(words)[0] for words in (x, y, a, b)):
        chart.info("Each of the four lists needs at least one word that these vectors have.")
        return
    with chart, messages.reported():
        result = weat(vectors, x, y, a, b)
        pole_a, pole_b = (vectors.find(pole)[0] for pole in (a, b))
        leans = lean(vectors, [*result.x, *result.y], pole_a, pole_b)
        with st.container(key="bias-lean", gap=None):
            panels.chart(
                lean_bars(leans, result.x),
                "Bar chart of each word's cosine with the axis from pole B to pole A.",
                f"Each bar is a cosine with the axis. {code(leans[0].word)} is furthest towards "
                f"{code(pole_a[0])}, and {code(leans[-1].word)} towards {code(pole_b[0])}.",
                key="leans",
                height=max(CHART_HEIGHT, 80 + BAR_HEIGHT * len(leans)),
            )
        with test:
            _weat(result)


def _lists(vectors: Vectors) -> list[str]:
    lists = []
    with st.container(gap="xsmall"):
        for (key, (label, help)), example in zip(
            LISTS.items(), example_lists(vectors), strict=True
        ):
            box = {"widget": st.text_area, "height": 68} if key in ("bias_x", "bias_y") else {}
            lists.append(controls.text(key, label, help, example, **box))
        if missing := vectors.find(" ".join(lists))[1]:
            st.markdown(f":orange[No vectors, so left out:] {' '.join(map(code, missing))}")
    return lists


def _weat(result: Weat) -> None:
    with st.container(gap="xsmall"):
        st.markdown("**WEAT**: does X lean to A more than Y does?")
        st.markdown(r"$s(w) = \text{mean} \cos(w, a) - \text{mean} \cos(w, b)$")
        st.latex(result.working.aligned)
        st.caption(
            "; ".join(f"${e.symbol}$ is {e.meaning}" for e in result.working.definitions) + "."
        )
        splits = "all the ways" if result.exact else f"{SPLITS:,} random ways"
        verdict = (
            "Chance would seldom give that."
            if result.p_value < SIGNIFICANT
            else "So X is not shown to lean to A more than Y does."
        )
        st.markdown(
            f"The effect size is **{result.effect_size:.2f}** standard deviations. Of {splits} to "
            f"deal these words into X and Y, a share of **p = {result.p_value:.2g}** reach it. "
            + ("" if result.diverged else verdict)
        )
        st.markdown(f":gray[{LIMITS}]")
