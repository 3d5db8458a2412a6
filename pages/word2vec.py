"""The word2vec page: watch it learn, step inside it, and judge the result."""

import streamlit as st

from pages.parts import controls, corpus_choice, first_paint
from pages.server.player import WATCHING_SECONDS
from pages.word2vec_panels import (
    atlas,
    comparison,
    counting,
    desk,
    export,
    judge,
    microscope,
    queries,
    stage,
    toolbar,
)

TABS = {
    "ask": ("Ask it", queries.show),
    "map": ("Explore the map", atlas.show),
    "step": ("One step", microscope.show),
    "pmi": ("What did it learn?", counting.show),
    "judge": ("Judge it", judge.show),
    "compare": ("Compare runs", comparison.show),
    "export": ("Export and load", export.show),
}

chosen, session = corpus_choice.chosen(), desk.current()
plan, full_speed, watch_slot = toolbar.show(chosen.corpus)
bench = session.bench_for(chosen, plan)
bench.player.seconds = 0 if full_speed else WATCHING_SECONDS
stage.show(bench, plan, watch_slot)
first_paint.stop_here()

st.subheader("Look closer", anchor="closer")
export.loaded_notice()
controls.tabs("tab", TABS, bench)
