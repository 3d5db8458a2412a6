"""The choice of vectors that a view makes, and the warnings that go with it."""

import re
from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.settings import Rule
from pages.parts import controls, messages
from pages.state import link
from pages.word2vec_panels.lab import Word2vecLab
from pages.word2vec_panels.offers import ChosenVectors, offers

HELP = "Every question, map, score and download uses the vectors that are chosen here."
_OF_ONE_TAB = re.compile(r"run\d+|file|neural")


def choice(
    lab: Word2vecLab, key: str = "vectors", default: str = "run", label: str = "Vectors"
) -> None:
    """Draw the choice of vectors."""
    controls.control(key, _rule(lab, key, default, label), width=250, label_visibility="collapsed")


def chosen(
    lab: Word2vecLab, key: str = "vectors", default: str = "run", slot: DeltaGenerator | None = None
) -> ChosenVectors:
    """The vectors that the link names. Draws any warning about them, here or in `slot`."""
    notes = (slot or st).container(key=f"about {key}", gap=None)
    source = load(lab, controls.value(key, _rule(lab, key, default)))
    if source.diverged:
        notes.markdown(":red[:material/warning: **This run diverged: its vectors mean nothing.**]")
    elif note := " ".join([source.note, *map(messages.plain, source.vectors.notes)]).strip():
        notes.markdown(note)
    return source


def picker(lab: Word2vecLab, key: str, default: str, label: str) -> Callable[[], ChosenVectors]:
    """Draw a `choice` now, and return a `chosen` that will put its warning beside it."""
    with st.container(horizontal=True, vertical_alignment="center"):
        choice(lab, key, default, label)
        return partial(chosen, lab, key, default, st.container())


def load(lab: Word2vecLab, name: str) -> ChosenVectors:
    offer = next(offer for offer in offers(lab) if offer.name == name)
    return offer.load(offer.name, offer.title)


def _rule(lab: Word2vecLab, key: str, default: str, label: str = "") -> Rule:
    titles = {offer.name: offer.title for offer in offers(lab)}
    if (asked := link.get(key)) and asked not in titles and _OF_ONE_TAB.fullmatch(asked):
        note = "The vectors that were chosen are not in this tab: runs and files don't travel."
        link.choices().reject(key, note)
    return Rule(str, default, label, HELP, choices=titles)
