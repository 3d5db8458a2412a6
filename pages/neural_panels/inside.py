"""Inside: one history's forward pass, with the network as it is now."""

import numpy as np
import streamlit as st

from lmcore import LabError, neural
from lmcore.plots.neural.network import layers_picture, layers_table, softmax_bars
from lmcore.settings import Rule
from pages.neural_panels.lab import NO_HISTORY, NeuralLab
from pages.parts import controls, messages, panels
from pages.smoothing_panels import cell, working
from pages.smoothing_panels.study import Study
from pages.state import link

CANDIDATES = 8
RANK = Rule(int, 1, "Rank", "The word whose softmax is shown.", (1, CANDIDATES))
EQUATIONS = r"The vectors, joined, are $x$. Then $a = \max(0, xH + d)$ and $z = aU + xW$."
UNTRAINED = ":orange[The network is untrained: all but b(w) is random. Press **Train**.]"


def show(lab: NeuralLab) -> None:
    race, study = lab.race, Study(lab.chosen, lab.runs.current.plan)
    if race.diverged:
        raise LabError("This run diverged, so its numbers mean nothing. Lower the learning rate.")
    usual = cell.as_typed(study, race.model.lexicon.spell(neural.commonest_history(race.model)))
    is_unigram = race.model.order == 1
    with st.container(horizontal=True, vertical_alignment="bottom"):
        history = controls.text(
            "history", "History h", cell.HISTORY_HELP, usual, width=280, disabled=is_unigram
        )
        shown = neural.forward_pass(race.model, history, CANDIDATES)
        rare = ", ".join(map(messages.code, shown.rare))
        shared = f"Like every rare word, {rare} has no vector of its own." * bool(rare)
        which = UNTRAINED if lab.runs.phase == "untrained" else lab.which_network
        st.container().markdown(f"{EQUATIONS}  \n{which} {shared}")

    left, right = st.columns([6, 5], gap="large")
    with left.container(key="layers", gap="xsmall"):
        then = NO_HISTORY if is_unigram else "Change a word, and see which others do."
        firing = f"**{np.count_nonzero(shown.a)} of the {len(shown.a)}** hidden units fire. {then}"
        figure = layers_picture(shown)
        rows = len(figure["yAxis"]["data"])
        height = rows * (20 if rows <= 16 else 15)  # Any lower, and the rows' names would overlap.
        panels.chart(
            figure, "Every number of x, a and z", firing, key="layers_picture", height=height
        )
        panels.chart(layers_table(shown), "The first numbers of x, a and z")
    with right.container(key="softmax", gap="xsmall"):
        rank = min(controls.value("rank", RANK), len(shown.top)) - 1
        panels.chart(softmax_bars(shown, rank), "The likeliest next words", on_pick=_choose)
        word, size = messages.code(shown.top[rank].word), race.model.lexicon.size
        st.markdown(f"The softmax for {word}, over all {size:,} words. Click a bar for another.")
        st.markdown(working.formula(shown.latex(shown.top[rank])))


def _choose(bar: str) -> None:
    link.put("rank", int(bar) + 1)
