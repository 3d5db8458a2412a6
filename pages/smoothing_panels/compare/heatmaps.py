"""The heatmaps, and the controls that choose their words and what they show."""

from dataclasses import replace
from functools import partial

import streamlit as st

from lmcore.ngram import Block
from lmcore.ngram.analysis.block import DEFAULT_WORDS, MAX_WORDS, VIEWS
from lmcore.plots.ngram.heatmaps import heatmaps
from lmcore.plots.tables import Matrices
from lmcore.settings import Rule
from pages.parts import controls, panels
from pages.smoothing_panels import cell
from pages.smoothing_panels.study import Study

VIEW = Rule(str, "probability", "Colours", "What the heatmaps show.", choices=VIEWS)
SIZE = Rule(int, DEFAULT_WORDS, "Top words", "How many frequent words to show.", (2, MAX_WORDS))
WORDS = Rule(str, "", "Or these words", f"Up to {MAX_WORDS}, separated by spaces.")
NOTICES = {
    "probability": "Click a cell for its working, or a title to enlarge.",
    "counts": "Compare each with the real counts, at the top left.",
    "robbed": "Orange was robbed, purple paid, ∞ paid from nothing.",
    "versus": "Purple cells get more, and orange ones less.",
}


def show(study: Study, explained: str) -> None:
    view = controls.value("view", VIEW)
    baseline = cell.smoother("baseline", study.titles) if view == "versus" else "mle"
    block = chosen_block(study)
    draw(study, block, replace(heatmaps(study.comparison, block, view, baseline), chosen=explained))
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        controls.control("view", VIEW, width=195)
        if view == "versus":
            cell.ask_smoother("baseline", "Divided by", "The one to compare with.", study.titles)
        ask_words(study)
        st.container().markdown(NOTICES[view])
    mention_words(study)


def draw(study: Study, block: Block, figure: Matrices, notice: str = "") -> None:
    """With the chosen cell marked. A click chooses another."""
    lexicon, (history, word) = study.lexicon, cell.texts(study)
    row, words = lexicon.history(lexicon.read(history), block.counts.order), lexicon.read(word)
    if row in block.histories and len(words) == 1 and words[0] in block.words:
        figure = replace(figure, marked=(block.histories.index(row), block.words.index(words[0])))
    histories = [cell.as_typed(study, lexicon.spell(history)) for history in block.histories]
    choose = partial(cell.choose, histories, block.column_labels)
    panels.chart(figure, "Heatmaps of next words", notice, on_pick=choose)


def ask_words(study: Study) -> None:
    controls.control("size", SIZE, width=125, disabled=bool(_typed(study)))
    example = " ".join(Block.of(study.comparison.counts, size=3).column_labels[:3])
    controls.control("words", WORDS, placeholder=example, width=170)


def mention_words(study: Study) -> None:
    cell.mention_unknown(study, *_typed(study)[:MAX_WORDS])
    if len(_typed(study)) > MAX_WORDS:
        st.caption(f"Showing the first {MAX_WORDS} words.")


def chosen_words(study: Study) -> tuple[list[str], int]:
    """The words typed, and how many frequent ones to show if there are none."""
    return _typed(study)[:MAX_WORDS], controls.value("size", SIZE)


def chosen_block(study: Study) -> Block:
    words, size = chosen_words(study)
    return study.cached(
        ("block", size, *words), lambda: Block.of(study.comparison.counts, words, size)
    )


def _typed(study: Study) -> list[str]:
    """A list, so its spaces only part the entries, even where tokens are characters."""
    entries = controls.value("words", WORDS).split()
    return list(dict.fromkeys(study.lexicon.tokenizer.tokens(entries)))
