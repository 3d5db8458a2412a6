"""Questions to put to the vectors: neighbours, analogies, similarity and the odd one out."""

import numpy as np
import streamlit as st

from lmcore.plots.vectors import analogy_arrows, cosine_bars
from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis.projection import analogy_plane
from lmcore.word2vec.vectors import Analogy
from pages.parts import controls, messages, panels
from pages.parts.messages import code
from pages.word2vec_panels import sources, words
from pages.word2vec_panels.lab import Lab

MAX_GROUP = 12


def show(lab: Lab) -> None:
    vectors = sources.picker(lab).vectors
    for row in ((_neighbours, _analogy), (_odd_one_out, _similarity)):
        for column, panel in zip(st.columns([5, 7], border=True), row, strict=True):
            with column, messages.reported():
                panel(vectors)


def neighbour_chart(vectors: Vectors, word: str) -> None:
    matches = vectors.neighbours(word)
    if matches:
        panels.chart(
            cosine_bars(matches),
            "Bar chart of a word's nearest neighbours by cosine.",
            f"{code(matches[0].word)} is nearest to {code(word)} in all {vectors.dim} dimensions, "
            f"with a cosine of {matches[0].cosine:.3f}.",
        )


def _neighbours(vectors: Vectors) -> None:
    st.subheader("Nearest neighbours", anchor=False)
    typed = controls.text("word", "Word", "Any one word of the text.", words.examples(vectors)[2])
    neighbour_chart(vectors, vectors.spelling(typed))


def _analogy(vectors: Vectors) -> None:
    st.subheader("Analogy", anchor=False)
    boxes = {
        "a": ("This…", "The start of the arrow."),
        "b": ("is to this…", "The end of the arrow."),
        "c": ("as this…", "The same arrow is drawn again from here."),
        "expected": ("is to… ?", "Your guess, to see how it ranks. It may be left empty."),
    }
    defaults = words.examples(vectors)
    if defaults != words.CLASSIC:
        defaults = [*defaults[:3], ""]
    with st.container(horizontal=True, gap="xsmall"):
        a, b, c, expected = (
            controls.text(key, label, help, default, width=115)
            for (key, (label, help)), default in zip(boxes.items(), defaults, strict=True)
        )
    # A guess that has no vector should not hide the answer.
    analogy = vectors.analogy(a, b, c)
    if expected.strip():
        with messages.reported():
            analogy = vectors.analogy(a, b, c, expected)
    st.markdown(_verdict(analogy, len(vectors)))
    panels.chart(
        analogy_arrows(analogy_plane(vectors, analogy)),
        "Two parallel arrows: from the first word to the second, and from the third to the answer.",
        "The two arrows are the same. Only the three given words lie in this plane, so trust the "
        "cosines over the picture: "
        + ", ".join(f"{code(word)} {cosine:.2f}" for word, cosine in analogy.answers)
        + ".",
    )


def _verdict(analogy: Analogy, size: int) -> str:
    a, b, c, best = map(code, (analogy.a, analogy.b, analogy.c, analogy.answers[0].word))
    verdict = f"{b} − {a} + {c} ≈ **{best}**."
    if analogy.expected:
        others = size - len({analogy.a, analogy.b, analogy.c})
        guess = code(analogy.expected.word)
        verdict += (
            f" The expected word, {guess}, ranks **{analogy.expected_rank:,}** of {others:,}."
        )
    if analogy.nearest_input:
        verdict += (
            f" {code(analogy.nearest_input.word)} is nearer still, but the given words don't count."
        )
    return verdict


def _odd_one_out(vectors: Vectors) -> None:
    st.subheader("Odd one out", anchor=False)
    group = ["france", "italy", "horse", "japan"]
    default = group if all(word in vectors for word in group) else words.examples(vectors)
    text = controls.text("odd", "Words", f"From 3 to {MAX_GROUP} words.", " ".join(default))
    matches = vectors.odd_one_out(words.split(text, vectors, MAX_GROUP))
    panels.chart(
        cosine_bars(matches, "Cosine with the group's mean"),
        "Bar chart of how close each word is to the group's mean direction.",
        f"{code(matches[0].word)} is the odd one out: it is furthest from the group's mean.",
    )


def _similarity(vectors: Vectors) -> None:
    st.subheader("Similarity", anchor=False)
    defaults = words.examples(vectors)
    with st.container(horizontal=True):
        first = controls.text("first", "One word", "Any word of the text.", defaults[2])
        second = controls.text("second", "Another", "The word to compare it with.", defaults[3])
    u, v = (vectors[word].astype(float) for word in (first, second))
    cosine = vectors.similarity(first, second)
    st.latex(
        r"\cos(u, v) = \frac{u \cdot v}{\lVert u \rVert \, \lVert v \rVert} = "
        rf"\frac{{{u @ v:.4g}}}{{{np.linalg.norm(u):.4g} \times {np.linalg.norm(v):.4g}}}"
        rf" = \mathbf{{{cosine:.3f}}}"
    )
    st.caption(
        f"The angle between {code(vectors.spelling(first))} and {code(vectors.spelling(second))} "
        f"is {np.degrees(np.arccos(np.clip(cosine, -1, 1))):.0f}°. Unrelated words are near 90°."
    )
