"""Overruling what was decided about one file, or about the language of them all."""

from dataclasses import replace
from functools import partial

import streamlit as st

from lmcore.text import Decisions, FileOptions, Preparation
from lmcore.text.formats.decoding import ENCODINGS
from pages.corpus_panels import files
from pages.parts import controls, messages
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.own_files import Slot

FOR_TABLES = ("column", "label_column", "header_row")


def show(text: ChosenCorpus) -> None:
    file = files.shown(text)
    if file.slot:
        st.caption(f"All but the language are for {messages.plain(file.title)} alone.")
    with st.container(horizontal=True):
        controls.setting(Preparation(), "language")
        if file.slot:
            _file_options(file.slot, file.decisions)
        else:
            controls.setting(Preparation(), "sentences")


def _file_options(slot: Slot, file: Decisions) -> None:
    assert slot.kept
    options = slot.kept.uploads[file.upload].options
    found = {"encoding": ENCODINGS, "column": file.columns, "label_column": file.columns}
    for name, rule in FileOptions.rules().items():
        if name in FOR_TABLES and not file.columns:
            continue
        current = getattr(options, name)
        if name in found:
            rule = replace(rule, choices={one: one for one in (*found[name], current) if one})
        change = partial(_overrule, slot, file.upload, name)
        controls.draw(rule, current, **controls.bound(f"file {name}", current, change))


def _overrule(slot: Slot, number: int, name: str, value: object) -> None:
    slot.overrule(number, **{name: value})
