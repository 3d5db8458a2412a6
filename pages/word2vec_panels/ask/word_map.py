"""The map at rest: PCA, t-SNE or the student's own axes, to search, zoom and click."""

from contextlib import suppress
from functools import partial

import streamlit as st

from lmcore import LabError
from lmcore.plots.style import Options
from lmcore.plots.word2vec.vectors import cosine_bars
from lmcore.plots.word2vec.word_map import solid_map, still_map, word_at
from lmcore.settings import Rule
from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis import projection
from lmcore.word2vec.analysis.placing import with_word
from lmcore.word2vec.analysis.projection import Layout
from pages.parts import controls, messages, panels
from pages.state import link
from pages.word2vec_panels import sources, words
from pages.word2vec_panels.lab import Word2vecLab
from pages.word2vec_panels.offers import ChosenVectors

VIEWS = {"pca": "PCA", "tsne": "t-SNE", "axes": "Your own axes", "pca3": "PCA in 3D"}
COLOURS = {"key": "Answer key", "cluster": "Cluster", "none": "Nothing"}
SIDES = ("left", "right", "bottom", "top")
MAX_WORDS, MAX_LIST = 600, 6_000  # words, and characters
SIZE = Rule(int, 120, "Words", "How many frequent words to map.", (5, MAX_WORDS))
PERPLEXITY = Rule(int, 15, "Perplexity", "Roughly how many neighbours t-SNE keeps close.", (2, 100))
ZOOM = Rule(float, 1.0, "Zoom", "Magnify round the word that you found, then drag.", (1, 8))


def show(lab: Word2vecLab) -> None:
    source = sources.chosen(lab)
    vectors = source.vectors
    left, right = st.columns([7, 3])
    with right.container(gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            view = controls.choice("view", "Layout", "How to flatten the vectors.", VIEWS)
            colour = _colour(source)
        shown = _words(source)
        found = _found(vectors, can_zoom=view != "pca3")
    with left.container(gap="xsmall"):
        if not shown:
            raise LabError("None of the words in your list has a vector.")
        layout, notice = _layout(source, view, shown + found if view == "axes" else shown)
        groups = _groups(source, colour, shown)
        if found:  # It joins a finished map, so that no other word moves or changes colour.
            layout = with_word(layout, vectors, found[0])
        if view == "pca3":
            panels.chart(solid_map(layout, groups, found), "Map of words in 3D.", notice)
        else:
            _flat_map(layout, groups, found, view, notice)


def _colour(source: ChosenVectors) -> str:
    """A link may ask for the answer key of vectors that have none, and then gets clusters."""
    titles = COLOURS if source.answer_key else COLOURS | {"key": "Automatic"}
    colour = controls.choice("colour", "Colour by", "Clusters are found in the full space.", titles)
    return "cluster" if colour == "key" and not source.answer_key else colour


def _words(source: ChosenVectors) -> list[str]:
    vectors, explanation = source.vectors, "Map these words, in place of the frequent ones."
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        typed = controls.text("map_list", "Your own list", explanation, max_chars=MAX_LIST)
        size = controls.control("map_words", SIZE, step=20, width=125, disabled=bool(typed.strip()))
    if not typed.strip():
        featured = source.answer_key.groups if source.answer_key else ()
        return projection.words_to_map(vectors, size, featured)
    known, missing = vectors.find(words.split(typed, vectors, MAX_WORDS))
    if missing:
        st.markdown(f":orange[No vector:] {' '.join(map(messages.code, missing))}")
    return known


def _found(vectors: Vectors, can_zoom: bool) -> list[str]:
    """The word to mark, if there is one. Its neighbours are drawn under its box."""
    default = "" if link.get("map_list") else words.examples(vectors)[2]
    with st.container(horizontal=True, gap="small", wrap=False):
        typed = controls.text("find", "Find a word", "Or click one on the map.", default)
        controls.control("zoom", ZOOM, st.slider, step=0.5, format="× %g", disabled=not can_zoom)
    with messages.reported():
        if typed.strip():
            if matches := vectors.neighbours(typed, 7):
                panels.chart(cosine_bars(matches), "Bar chart of the nearest words by cosine.")
            return [vectors.spelling(typed)]
    return []


def _layout(source: ChosenVectors, view: str, shown: list[str]) -> tuple[Layout, str]:
    vectors = source.vectors
    if view == "tsne":
        perplexity = controls.control("perplexity", PERPLEXITY, step=5, width=140)
        if source.moving:
            raise LabError("t-SNE is too slow to follow a run. Pause, or wait for the end.")
        with st.spinner("Running t-SNE…"):
            layout = source.cache.get(
                ("t-SNE", vectors.digest, tuple(shown), perplexity),
                lambda: projection.tsne(vectors, shown, perplexity),
            )
        return layout, "t-SNE keeps neighbours together; the gaps between clusters mean little."
    if view == "axes":
        layout = projection.on_axes(vectors, list(dict.fromkeys(shown)), _poles(vectors))
        x = layout.points[:, 0]
        low, high = (messages.code(layout.words[i]) for i in (x.argmin(), x.argmax()))
        return layout, f"From left to right, the words run from {low} to {high}."
    layout = projection.pca(vectors, shown, 3 if view == "pca3" else 2)
    return layout, f"These axes hold {sum(layout.variance):.0%} of the variance of the words shown."


def _poles(vectors: Vectors) -> list[tuple[str, str]]:
    classic = ["he", "she", "servant", "king"]
    defaults = classic if all(word in vectors for word in classic) else words.examples(vectors)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        left, right, bottom, top = (
            controls.text(side, side.capitalize(), "One or more words for this pole.", word)
            for side, word in zip(SIDES, defaults, strict=True)
        )
    return [(left, right), (bottom, top)]


def _groups(source: ChosenVectors, colour: str, shown: list[str]) -> dict[str, str] | None:
    if colour == "cluster":
        with st.spinner("Finding clusters…"):
            return projection.clusters(source.vectors, shown)
    return source.answer_key.groups if source.answer_key and colour == "key" else None


def _flat_map(
    layout: Layout, groups: dict[str, str] | None, found: list[str], view: str, notice: str
) -> None:
    options = still_map(layout, groups, found, controls.value("zoom", ZOOM))
    key = "still_map" if view == "pca" else f"short_map_{view}"
    panels.chart(
        options,
        f"Map of {len(layout.words)} words: {VIEWS[view]}.",
        notice,
        key=key,
        height=450 if view == "pca" else 375,
        on_select=partial(_find_clicked, key, options),
    )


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
