"""The chosen history and word. A click on a heatmap sets them, and so does typing."""

from collections.abc import Sequence

import streamlit as st

from lmcore.ngram import Block
from lmcore.ngram.lookup import history_of
from lmcore.ngram.typed import typed_words
from pages.parts import controls, messages
from pages.smoothing_panels.study import Study
from pages.state import link

HISTORY_HELP = "The words that come before. Too few are taken as the opening of a sentence."


def texts(study: Study) -> tuple[str, str]:
    """The history and the word, as typed."""
    history, word = _default(study)
    typed = link.get("history")
    return history if typed is None else typed, link.get("word") or word


def labels(study: Study) -> tuple[str, str]:
    """The cell's row and column, as a heatmap would label them."""
    counts = study.comparison.counts
    history, word = (typed_words(text, study.train) for text in texts(study))
    spell = counts.lexicon.spell
    return " ".join(spell(history_of(counts, history))), " ".join(
        spell(counts.lexicon.number(word))
    )


def ask_history(study: Study) -> list[str]:
    unused = study.comparison.counts.order == 1
    typed = controls.text("history", "History h", HISTORY_HELP, _default(study)[0], disabled=unused)
    return typed_words(typed, study.train)


def ask_word(study: Study) -> str:
    return controls.text("word", "Word w", "The word to predict.", _default(study)[1])


def mention_unknown(study: Study, words: Sequence[str]) -> None:
    unknown = [word for word in words if word not in study.comparison.counts.lexicon.ids]
    if unknown:
        listed = ", ".join(map(messages.code, dict.fromkeys(unknown)))
        st.caption(f"Not in the training vocabulary, so read as `<unk>`: {listed}")


def _default(study: Study) -> tuple[str, str]:
    return study.cached("busiest", lambda: Block.of(study.comparison.counts).busiest_cell())
