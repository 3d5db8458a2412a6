"""The Corpus page: how a text becomes tokens, and why its counts will never be enough."""

import streamlit as st

from pages.corpus_panels import charts, preview, recipe, toolbar
from pages.parts import corpus_choice, views

VIEWS = {
    "Zipf": {"zipf": ("Zipf", charts.zipf)},
    "Growth": {"growth": ("Growth", charts.growth)},
    "Top n-grams": {"top": ("Top n-grams", charts.top)},
    "Unseen n-grams": {"unseen": ("Unseen n-grams", charts.unseen)},
    "Reproduce": {"reproduce": ("Reproduce", recipe.show)},
}

text = corpus_choice.chosen()
toolbar.show(text)

left, right = st.columns(2, gap="medium")
with left, st.container(gap="xsmall"):
    charts.totals(text)
    preview.show(text)
with right:
    views.show(VIEWS, text)
