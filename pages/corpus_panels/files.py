"""The files behind the text on screen, and which of them the page is showing."""

from dataclasses import dataclass

import streamlit as st

from lmcore.text import Decisions, Reading
from pages.parts import corpus_choice
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.own_files import Slot
from pages.state.texts import OWN


@dataclass(frozen=True)
class FileShown:
    title: str
    reading: Reading
    number: int  # among the reading's files
    slot: Slot | None  # where it is kept, if it is the user's own

    @property
    def decisions(self) -> Decisions:
        return self.reading.files[self.number]


def shown(text: ChosenCorpus) -> FileShown:
    files = _all(text)
    return files.get(st.session_state.get("file shown", ""), next(iter(files.values())))


def picker(text: ChosenCorpus) -> None:
    if len(files := _all(text)) > 1:
        st.selectbox("File", list(files), key="file shown", label_visibility="collapsed")


def _all(text: ChosenCorpus) -> dict[str, FileShown]:
    texts = corpus_choice.texts()
    sources = [("", text.reading, texts.training if text.name == OWN else None)]
    if text.test_reading:
        sources.append(("Test: ", text.test_reading, texts.test))
    return {
        prefix + file.name: FileShown(prefix + file.name, reading, number, slot)
        for prefix, reading, slot in sources
        for number, file in enumerate(reading.files)
    }
