"""Train: the map of words as they move, and beside it the loss."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.plots.training import loss_chart
from lmcore.plots.word_map import moving_map
from lmcore.word2vec import Run
from pages.parts import controls, messages
from pages.word2vec_panels import commentary, words
from pages.word2vec_panels.lab import Lab

MAX_WATCHED = 6


def show(lab: Lab) -> None:
    left, right = st.columns([8, 4])
    with right:
        watched = _watched(lab)
        timeline, loss_slot = st.container(), st.container()
    groups = lab.answer_key.groups if lab.answer_key else None
    lab.transport.animate(partial(_draw, left.container(), loss_slot, watched, groups), timeline)


def _watched(lab: Lab) -> list[int]:
    with lab.player.still() as run:
        vectors = run.vectors()
    explanation = f"Up to {MAX_WATCHED} words, which stand out on the map and leave trails."
    text = controls.text("watch", "Watch words", explanation, words.examples(vectors)[2])
    rows = []
    for typed in words.split(text, vectors, MAX_WATCHED):
        with messages.reported():
            rows.append(run.recorded_row(typed))
    return list(dict.fromkeys(rows))


def _draw(
    map_slot: DeltaGenerator,
    loss_slot: DeltaGenerator,
    watched: list[int],
    groups: dict[str, str] | None,
    run: Run,
    index: int,
    glide: float,
) -> None:
    history = run.history()
    with loss_slot:
        st.echarts_chart(loss_chart(history), height=300, key="loss")
        st.markdown(commentary.on_loss(history))
    with map_slot:
        st.echarts_chart(moving_map(run, index, watched, groups, glide), key="moving_map")
        st.markdown(commentary.on_map(run, index))
