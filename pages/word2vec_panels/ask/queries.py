"""Questions to put to the vectors: neighbours and sums, analogies, the odd one out, similarity."""

import math

import streamlit as st

from lmcore.plots.word2vec.vectors import analogy_arrows, cosine_bars
from lmcore.settings import Rule
from lmcore.word2vec import Analogy, Vectors
from lmcore.word2vec.analysis.projection import analogy_plane
from pages.parts import controls, messages, panels
from pages.parts.messages import code
from pages.word2vec_panels import sources, words
from pages.word2vec_panels.lab import Word2vecLab

MAX_GROUP = 12
ALLOW_INPUTS = Rule(
    bool,
    False,
    "Allow the inputs as answers",
    "Usually a sum's or an analogy's own words are left out, though one of them is often nearest.",
)
ANALOGY_BOXES = {
    "a": ("This…", "The start of the arrow."),
    "b": ("is to…", "The end of the arrow."),
    "c": ("as…", "The same arrow is drawn again from here."),
    "expected": ("is to… ?", "Your guess, to see how it ranks. It may be left empty."),
}


def show(lab: Word2vecLab) -> None:
    vectors = sources.chosen(lab).vectors
    columns = st.columns([5, 7, 6], gap="medium")
    for column, parts in zip(
        columns, [[_nearest], [_analogy], [_odd_one_out, _similarity]], strict=True
    ):
        for part in parts:
            with column.container(gap="xsmall"), messages.reported():
                part(vectors)


def _nearest(vectors: Vectors) -> None:
    explanation = "One word, or any sum and difference of words, such as king - man + woman."
    typed = controls.text("word", "A word, or a sum", explanation, words.examples(vectors)[2])
    matches = vectors.query(typed, allow_inputs=controls.value("allow_inputs", ALLOW_INPUTS))
    if matches:
        panels.chart(
            cosine_bars(matches),
            "Bar chart of the nearest words by cosine.",
            f"{code(matches[0].word)} is nearest to {code(typed.strip())} in all {vectors.dim} "
            f"dimensions, with a cosine of {matches[0].cosine:.3f}.",
        )


def _analogy(vectors: Vectors) -> None:
    defaults = words.examples(vectors)
    if defaults != words.CLASSIC:
        defaults = [*defaults[:3], ""]
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        a, b, c, expected = (
            controls.text(key, label, help, default)
            for (key, (label, help)), default in zip(ANALOGY_BOXES.items(), defaults, strict=True)
        )
    allowed = controls.control("allow_inputs", ALLOW_INPUTS)
    analogy = vectors.analogy(a, b, c, allow_inputs=allowed)
    if expected.strip():
        with messages.reported():  # A guess that has no vector should not hide the answer.
            analogy = vectors.analogy(a, b, c, expected, allow_inputs=allowed)
    st.markdown(_verdict(analogy, len(vectors), allowed))
    panels.chart(
        analogy_arrows(analogy_plane(vectors, analogy)),
        "Two parallel arrows: from the first word to the second, and from the third to the answer.",
        "The arrows are the same. Only the given words lie in this plane, so trust the cosines: "
        + ", ".join(f"{code(word)} {cosine:.2f}" for word, cosine in analogy.answers),
        key="analogy",
        height=210,
    )


def _verdict(analogy: Analogy, size: int, allowed: bool) -> str:
    a, b, c, best = map(code, (analogy.a, analogy.b, analogy.c, analogy.answers[0].word))
    verdict = f"{b} − {a} + {c} ≈ **{best}**."
    if analogy.expected:
        others = size if allowed else size - len({analogy.a, analogy.b, analogy.c})
        guess = code(analogy.expected.word)
        verdict += f" Your guess, {guess}, ranks **{analogy.expected_rank:,}** of {others:,}."
    if analogy.nearest_input:
        verdict += f" {code(analogy.nearest_input.word)} is nearer still, but is an input."
    return verdict


def _odd_one_out(vectors: Vectors) -> None:
    group = ["france", "italy", "horse", "japan"]
    default = group if not vectors.find(group)[1] else words.examples(vectors)
    text = controls.text("odd", "Odd one out", f"From 3 to {MAX_GROUP} words.", " ".join(default))
    matches = vectors.odd_one_out(words.split(text, vectors, MAX_GROUP))
    panels.chart(
        cosine_bars(matches),
        "Bar chart of how close each word is to the group's mean direction.",
        f"{code(matches[0].word)} is the odd one out.",
    )


def _similarity(vectors: Vectors) -> None:
    defaults = words.examples(vectors)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        first = controls.text("first", "Similarity of u", "Any word with a vector.", defaults[2])
        second = controls.text("second", "and v", "The word to compare it with.", defaults[3])
    working = vectors.cosine_working(first, second)
    st.markdown(" ".join(f"${line}$" for line in working.lines))
    angle = math.degrees(math.acos(min(max(working.value, -1), 1)))
    st.caption(f"That is an angle of {angle:.0f}°. Unrelated words are near 90°.")
