"""The word2vec page: watch it learn, step inside it, and judge the result."""

from functools import partial

import streamlit as st

from pages.parts import corpus_choice, views
from pages.word2vec_panels import commentary, export, sources, toolbar, training
from pages.word2vec_panels.ask import bias, queries, word_map
from pages.word2vec_panels.count import counting, pmi
from pages.word2vec_panels.inside import cost, dot_product, draws, one_step, pairs
from pages.word2vec_panels.judge import comparison, scores, spaces
from pages.word2vec_panels.lab import Word2vecLab, opened

VIEWS: views.Views[Word2vecLab] = {
    "Watch": {"train": ("Watch", training.show)},
    "Inside": {
        "step": ("One step", one_step.show),
        "pairs": ("Windows", pairs.show),
        "dot": ("Dot product", dot_product.show),
        "draws": ("Random draws", draws.show),
        "cost": ("Cost", cost.show),
    },
    "Ask": {
        "ask": ("Questions", queries.show),
        "map": ("Map", word_map.show),
        "bias": ("Bias", bias.show),
    },
    "Count": {
        "counting": ("Counting", counting.show),
        "pmi": ("What did it learn?", pmi.show),
    },
    "Judge": {
        "judge": ("Scores", scores.show),
        "compare": ("Compare runs", comparison.show),
        "spaces": ("Two spaces", spaces.show),
    },
    "Export": {"export": ("Export and load", export.show)},
}
OF_ANY_VECTORS = {"ask", "map", "bias", "judge", "export"}  # They get the choice of vectors.


def beside_the_views(lab: Word2vecLab) -> None:
    panel = views.current(VIEWS)
    if panel in OF_ANY_VECTORS:
        sources.choice(lab)
    elif lab.runs.outdated:
        lab.transport.outdated_note()
    elif panel == "train" and lab.runs.phase != "refused":
        st.markdown(commentary.on_model(lab.player.run), width="content")


chosen = corpus_choice.chosen()
lab = opened(chosen, toolbar.plan(chosen), toolbar.full_speed())
toolbar.show(lab, partial(one_step.take, lab.runs))
lab.transport.refusal_note()
views.show(VIEWS, lab, partial(beside_the_views, lab))
lab.transport.start()
