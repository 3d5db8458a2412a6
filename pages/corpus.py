"""The Corpus page: how a text becomes tokens, and why its counts will never be enough."""

import streamlit as st

from pages.corpus_panels import charts, preview, recipe, toolbar
from pages.parts import controls, corpus_choice, first_paint

TABS = {
    "zipf": ("Zipf", charts.zipf),
    "growth": ("Growth", charts.growth),
    "top": ("Top n-grams", charts.top),
    "unseen": ("Unseen n-grams", charts.unseen),
    "reproduce": ("Reproduce", recipe.show),
}

text = corpus_choice.chosen()
toolbar.show()

left, right = st.columns(2, gap="medium")
with right:
    controls.tabs("tab", TABS, text)
with left:
    first_paint.stop_here()
    charts.totals(text)
    preview.show(text)
