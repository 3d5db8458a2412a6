"""The word2vec page: watch it learn, step inside it, and judge the result."""

from functools import partial

from pages.parts import controls, corpus_choice
from pages.word2vec_panels import (
    bias,
    comparison,
    counting,
    export,
    judge,
    microscope,
    pmi,
    queries,
    spaces,
    toolbar,
    training,
    word_map,
)
from pages.word2vec_panels.lab import opened

TABS = {
    "train": ("Train", training.show),
    "ask": ("Ask it", queries.show),
    "map": ("Explore the map", word_map.show),
    "step": ("One step", microscope.show),
    "pmi": ("What did it learn?", pmi.show),
    "judge": ("Judge it", judge.show),
    "compare": ("Compare runs", comparison.show),
    "counting": ("Counting", counting.show),
    "bias": ("Bias", bias.show),
    "spaces": ("Two spaces", spaces.show),
    "export": ("Export and load", export.show),
}

chosen = corpus_choice.chosen()
plan, full_speed, _ = toolbar.show(chosen.corpus)
lab = opened(chosen, plan, full_speed)
lab.transport.buttons(partial(microscope.take_step, lab), "Train on one window.")
controls.tabs("tab", TABS, lab)
lab.transport.start()
