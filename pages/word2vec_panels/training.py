"""Train: the map of words as they move, and beside it the loss."""

from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.plots.word2vec.training import loss_chart
from lmcore.plots.word2vec.word_map import moving_map
from lmcore.word2vec import Run, Vectors
from pages.parts import controls, messages, panels
from pages.word2vec_panels import commentary, words
from pages.word2vec_panels.lab import Word2vecLab

MAX_WATCHED = 6
NEAREST = 3


class Slots(NamedTuple):
    map: DeltaGenerator
    on_map: DeltaGenerator
    loss: DeltaGenerator


def show(lab: Word2vecLab) -> None:
    with lab.player.still() as run:
        vectors = run.vectors()
    left, right = st.columns([7, 3])
    with left.container(gap=None):
        map_slot, timeline, on_map = st.container(key="word-map"), st.container(), st.container()
    with right.container(gap="xsmall"):
        loss_slot = st.container(key="losses", gap="xsmall")
        watched = _watched(run, vectors)
        if watched and lab.runs.phase in ("paused", "finished") and not run.diverged:
            _nearest(vectors, vectors.words[watched[0]], run.epoch)
        for note in run.trainer.notes:
            st.caption(messages.plain(note))
    groups = lab.answer_key.groups if lab.answer_key else None
    draw = partial(_draw, Slots(map_slot, on_map, loss_slot), watched, groups)
    lab.transport.animate(draw, timeline)


def _watched(run: Run, vectors: Vectors) -> list[int]:
    """The rows of the words that leave trails."""
    explanation = f"Up to {MAX_WATCHED} words, which stand out on the map and leave trails."
    text = controls.text("watch", "Watch words", explanation, words.examples(vectors)[2])
    rows = []
    for typed in words.split(text, vectors, MAX_WATCHED):
        with messages.reported():
            rows.append(run.recorded_row(typed))
    return list(dict.fromkeys(rows))


def _nearest(vectors: Vectors, word: str, epoch: float) -> None:
    if nearest := [messages.code(match.word) for match in vectors.neighbours(word, NEAREST)]:
        st.markdown(f"Nearest to {messages.code(word)} at epoch {epoch:.3g}: {' '.join(nearest)}")


def _draw(
    slots: Slots,
    watched: list[int],
    groups: dict[str, str] | None,
    run: Run,
    index: int,
    glide_seconds: float,
) -> None:
    history = run.history()
    so_far = history.until(index)
    with slots.map:
        panels.chart(
            moving_map(run, index, watched, None if so_far.diverged else groups, glide_seconds),
            "Map of moving words. Those that are used alike end up close together.",
            key="moving_map",
            height=430,
        )
    slots.on_map.markdown(commentary.on_map(run, index))
    with slots.loss:
        panels.chart(
            loss_chart(history, index),
            "Line chart of the loss per pair against epochs, with the chance level marked.",
            commentary.on_loss(so_far),
            key="loss",
            height=300 if history.questions else 240,
        )
