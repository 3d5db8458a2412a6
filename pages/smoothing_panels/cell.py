"""The chosen history, word and smoother. A click on a figure sets them, and so does typing."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from lmcore.ngram import Block
from lmcore.plots.ngram.heatmaps import COUNTS
from lmcore.settings import Rule
from pages.parts import controls, messages
from pages.smoothing_panels.study import Study
from pages.smoothing_panels.toolbar import TITLES
from pages.state import link

HISTORY_HELP = "The words that come before. Too few are taken as the opening of a sentence."


def texts(study: Study) -> tuple[str, str]:
    """The history and the word, as typed."""
    history, word = _default(study)
    typed = link.get("history")
    return history if typed is None else typed, link.get("word") or word


def as_typed(study: Study, tokens: Sequence[str]) -> str:
    """Text that reads back as these tokens. A space between characters stays visible."""
    return ("" if study.train.preparation.unit == "characters" else " ").join(tokens)


def ask_history(study: Study, **options: Any) -> str:
    unused = study.comparison.counts.order == 1
    default = _default(study)[0]
    return controls.text("history", "History h", HISTORY_HELP, default, disabled=unused, **options)


def ask_word(study: Study, **options: Any) -> str:
    controls.text("word", "Word w", "The word to predict.", _default(study)[1], **options)
    return texts(study)[1]


def choose(
    histories: Sequence[str], words: Sequence[str], name: str, row: int, column: int
) -> None:
    """A click on a matrix. It takes labels, because Streamlit keeps all that a callback holds."""
    link.put("history", histories[row])
    link.put("word", words[column])
    if name != COUNTS:
        link.put("explained", name)


def smoother(key: str, among: Mapping[str, str], default: str | None = None) -> str:
    """The smoother that the link names. If it has since been unticked, the default stands in."""
    wanted = controls.value(key, Rule(str, None, "", "", choices={**TITLES, **among}))
    return wanted if wanted in among else default or next(iter(among))


def ask_smoother(
    key: str, label: str, help: str, among: Mapping[str, str], default: str | None = None
) -> str:
    current = smoother(key, among, default)
    rule = Rule(str, current, label, help, choices=among)
    controls.draw(rule, current, width=210, **controls.bound(key, current))
    return current


def mention_unknown(study: Study, *typed: str) -> None:
    lexicon = study.lexicon
    unknown = [token for token in lexicon.tokenizer.tokens(typed) if token not in lexicon.ids]
    if unknown:
        listed = ", ".join(map(messages.code, dict.fromkeys(unknown)))
        outcome = ", so read as `<unk>`" if lexicon.settings.unknown_word else ""
        st.caption(f"Not in the vocabulary{outcome}: {listed}")


def mention_reading(study: Study, history: str, *words: str) -> None:
    """Say so if the models don't see just what was typed."""
    mention_unknown(study, history, *words)
    lexicon, order = study.lexicon, study.comparison.counts.order
    typed = tuple(lexicon.read(history))
    if order > 1 and (seen := lexicon.history(typed, order)) != typed:
        st.caption(f"At order {order}, h is {messages.code(' '.join(lexicon.spell(seen)))}.")


def _default(study: Study) -> tuple[str, str]:
    history, word = study.cached(
        "busiest", lambda: Block.of(study.comparison.counts).busiest_cell()
    )
    return as_typed(study, history.split()), word
