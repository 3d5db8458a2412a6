"""The map at rest: PCA, t-SNE or the student's own axes, to search, zoom and click."""

from contextlib import suppress
from functools import partial

import streamlit as st

from lmcore import LabError
from lmcore.plots.style import Options
from lmcore.plots.word_map import solid_map, still_map, word_at
from lmcore.settings import Rule
from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis import projection
from lmcore.word2vec.analysis.projection import Layout
from pages.parts import controls, messages, panels
from pages.state import link
from pages.word2vec_panels import queries, sources, words
from pages.word2vec_panels.lab import Lab
from pages.word2vec_panels.sources import Source

VIEWS = {"pca": "PCA", "tsne": "t-SNE", "axes": "Your own axes", "pca3": "PCA in 3D"}
COLOURS = {"key": "Answer key", "cluster": "Cluster", "none": "Nothing"}
SIZE = Rule(int, 120, "Words", "How many frequent words to map.", (5, 600))
PERPLEXITY = Rule(int, 15, "Perplexity", "Roughly how many neighbours t-SNE keeps close.", (2, 100))


def show(lab: Lab) -> None:
    subject = sources.picker(lab)
    vectors = subject.vectors
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = controls.choice(
            "view",
            "View",
            "How to flatten the vectors.",
            VIEWS,
            st.segmented_control,
            required=True,
        )
        colours = {
            name: title for name, title in COLOURS.items() if subject.answer_key or name != "key"
        }
        colour = controls.choice(
            "colour", "Colour by", "Clusters are found in the full space.", colours, width=150
        )
        size = controls.control("map_words", SIZE, step=20, width=140)
        typed = controls.text(
            "find", "Find a word", "Or click one on the map.", words.examples(vectors)[2], width=170
        )

    left, right = st.columns([8, 4])
    marked = []
    with right, messages.reported():
        if typed.strip():
            marked = [vectors.spelling(typed)]
            queries.neighbour_chart(vectors, marked[0])
    with left:
        shown = projection.words_to_map(
            vectors, size, subject.answer_key.groups if subject.answer_key else ()
        )
        layout, notice = _layout(subject, view, list(dict.fromkeys(shown + marked)))
        groups = _groups(subject, colour, layout.words)
        if view == "pca3":
            panels.chart(
                solid_map(layout, groups, marked), "Map of words in three dimensions.", notice
            )
        else:
            options = still_map(layout, groups, marked)
            st.echarts_chart(
                options,
                height=520,
                key=f"still_map_{view}",
                on_select=partial(_find_clicked, f"still_map_{view}", options),
                alt=f"Map of {len(layout.words)} words: {VIEWS[view]}.",
            )
            st.markdown(f"{notice} Drag the ends of the sliders to zoom, and more labels appear.")


def _layout(subject: Source, view: str, shown: list[str]) -> tuple[Layout, str]:
    vectors = subject.vectors
    if view == "tsne":
        perplexity = controls.control("perplexity", PERPLEXITY, step=5, width=140)
        if subject.moving:
            raise LabError("t-SNE is too slow to follow a run. Pause, or wait for the end.")
        with st.spinner("Running t-SNE…"):
            layout = subject.cache.get(
                ("t-SNE", vectors.matrix.tobytes(), tuple(shown), perplexity),
                lambda: projection.tsne(vectors, shown, perplexity),
            )
        return layout, "t-SNE keeps neighbours together; the gaps between clusters mean little."
    if view == "axes":
        layout = projection.on_axes(vectors, shown, _axis_ends(vectors))
        x = layout.points[:, 0]
        low, high = (messages.code(layout.words[i]) for i in (x.argmin(), x.argmax()))
        return layout, f"From left to right, the words run from {low} to {high}."
    layout = projection.pca(vectors, shown, 3 if view == "pca3" else 2)
    return layout, f"These axes hold {sum(layout.variance):.0%} of the variance of the words shown."


def _axis_ends(vectors: Vectors) -> list[tuple[str, str]]:
    classic = ["he", "she", "servant", "king"]
    defaults = classic if all(word in vectors for word in classic) else words.examples(vectors)
    with st.container(horizontal=True):
        left, right, bottom, top = (
            controls.text(
                side, side.capitalize(), f"The word at the {side} end of its axis.", word, width=140
            )
            for side, word in zip(("left", "right", "bottom", "top"), defaults, strict=True)
        )
    return [(left, right), (bottom, top)]


def _groups(subject: Source, colour: str, shown: list[str]) -> dict[str, str] | None:
    if colour == "cluster":
        with st.spinner("Finding clusters…"):
            return projection.clusters(subject.vectors, shown)
    return subject.answer_key.groups if subject.answer_key and colour == "key" else None


def _find_clicked(key: str, options: Options) -> None:
    """Each group remembers its own selected point, so the click is the one that changed."""
    state = st.session_state
    selected = {
        (group["series_index"], index)
        for group in state[key].selection.selected
        for index in group["data_indices"]
    }
    before, state[f"{key} before"] = state.get(f"{key} before", set()), selected
    for series, index in selected - before or before - selected:
        with suppress(IndexError):  # a point of an earlier map
            link.put("find", word_at(options, series, index))
