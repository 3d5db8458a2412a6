"""The smoothing page: which smoother predicts best, and why."""

import streamlit as st

from pages.parts import controls, corpus_choice, first_paint, lesson
from pages.smoothing_panels import (
    evidence,
    experiments,
    explanation,
    export,
    heatmaps,
    mass,
    results,
    samples,
    sentence,
    significance,
    study,
    toolbar,
)

TABS = {
    "explain": ("Explain a cell", explanation.show),
    "mass": ("Where the mass goes", mass.show),
    "evidence": ("Good-Turing", evidence.show),
    "sentence": ("Score a sentence", sentence.show),
    "generate": ("Generate", samples.show),
    "experiments": ("Experiments", experiments.show),
    "significance": ("Is it real?", significance.show),
    "export": ("Export", export.show),
}

current = study.latest(corpus_choice.chosen(), toolbar.show())
if current:
    # A lesson's question is about one of the tabs, so then they come first.
    for section in ("closer", "overview") if lesson.open_here() else ("overview", "closer"):
        with st.container():
            if section == "overview":
                results.show(current)
                heatmaps.show(current)
            else:
                st.subheader("Look closer", anchor="closer")
                controls.tabs("tab", TABS, current)
        first_paint.stop_here()
