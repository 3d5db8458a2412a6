"""What each objective costs, and so why word2vec does without the full softmax."""

from dataclasses import replace

import streamlit as st

from lmcore.plots.word2vec.inside.draws import cost_bars
from lmcore.word2vec.training.costs import dot_products_per_pair
from pages.parts import panels
from pages.state import link
from pages.word2vec_panels.lab import Word2vecLab

IDEAS = {
    "Negative sampling": "Tell the true context from a few noise words. The cost is the same "
    "however many words there are.",
    "Hierarchical softmax": "Find the context by yes-or-no choices down a tree. Twice as many "
    "words add about one choice.",
    "Full softmax": "Score every word, and share out a probability of 1. Twice as many words "
    "cost twice as much.",
}


def show(lab: Word2vecLab) -> None:
    corpus, settings = lab.chosen.corpus, lab.plan.settings
    costs = lab.chosen.cache.get(
        ("costs", corpus.digest, replace(settings, objective="negatives")),
        lambda: dot_products_per_pair(corpus, settings),
    )
    with st.container(key="costs", gap="xsmall"):
        panels.chart(
            cost_bars(costs, settings.objective),
            "Bar chart of the dot products that each objective needs for one pair.",
            f"This text has {costs['softmax']:,.0f} words with vectors, so the full softmax does "
            f"**{costs['softmax'] / costs['negatives']:,.0f} times** the work of negative "
            "sampling. Click a bar to choose that objective, then press **Train** or **Step**.",
            on_pick=lambda objective: link.put("objective", objective),
        )
    for column, (title, idea) in zip(st.columns(3, border=True), IDEAS.items(), strict=True):
        column.markdown(f"**{title}**\n\n{idea}")
