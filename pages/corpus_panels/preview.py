"""The text beside its tokens, what was decided about the file, and how to overrule that."""

from dataclasses import replace

import streamlit as st

from lmcore.text import Decisions, Preparation, Reading
from lmcore.text.formats.decoding import ENCODINGS
from lmcore.text.preparation import SENTENCE_MODES
from lmcore.text.tokens.language import LANGUAGES
from pages.parts import controls, messages
from pages.state import link
from pages.state.chosen_corpus import ChosenCorpus


def show(text: ChosenCorpus) -> None:
    reading, number = _which_file(text)
    file = reading.files[number]
    decided, button = st.columns([3, 1], vertical_alignment="center")
    decided.markdown(_decided(file, reading.corpus.preparation))
    with button.popover("Overrule", width="stretch"):
        _overrule(text, file)
    for note in reading.notes_on(file):
        st.caption(messages.plain(note))

    key = ("preview", reading.corpus.digest, file)
    rows = text.cache.get(key, lambda: reading.preview(number))
    with st.container(height=250):
        for paragraph, sentences in rows:
            raw, tokens = st.columns([2, 3])
            raw.text(paragraph)
            tokens.markdown(_boxes(sentences))

    typed = controls.text(
        "try",
        "Try your own sentence",
        "What you type on any page is prepared as the corpus was.",
        placeholder="Dr. Okafor paid 3.50 for tea. She didn't stay.",
    )
    if typed:
        with messages.reported():
            st.markdown(_boxes(text.corpus.prepare_sentences(typed)))


def _which_file(text: ChosenCorpus) -> tuple[Reading, int]:
    readings = {"": text.reading} | ({"Test: ": text.test_reading} if text.test_reading else {})
    files = [
        (label + file.name, reading, number)
        for label, reading in readings.items()
        for number, file in enumerate(reading.files)
    ]
    place = 0
    if len(files) > 1:
        place = st.selectbox(
            "File to preview",
            range(len(files)),
            format_func=lambda place: files[place][0],
            label_visibility="collapsed",
        )
    return files[place][1:]


def _decided(file: Decisions, preparation: Preparation) -> str:
    found = [file.format]
    if file.encoding:
        found.append(messages.plain(file.encoding.upper().replace("-SIG", "")))
    if file.column:
        found.append(f"column {messages.code(file.column)}")
    if preparation.language:
        found.append(LANGUAGES[preparation.language])
    mode = SENTENCE_MODES[file.sentences]
    mode = "One a line" if preparation.pretokenized else mode
    return f"{', '.join(found)}. Sentences: {mode[0].lower()}{mode[1:]}."


def _overrule(text: ChosenCorpus, file: Decisions) -> None:
    controls.setting(Preparation(), "sentences", disabled=text.corpus.preparation.pretokenized)
    controls.setting(Preparation(), "language")
    if text.sample is None:
        _one_of("encoding", ENCODINGS)
        if file.columns:
            _one_of("column", file.columns)


def _one_of(name: str, values: tuple[str, ...]) -> None:
    choices = {value: value for value in (*values, link.get(name)) if value}
    controls.control(name, replace(Preparation.rules()[name], choices=choices))


def _boxes(sentences: list[list[str]]) -> str:
    """A box for each token, and a paragraph for each sentence."""
    return "\n\n".join(" ".join(map(messages.code, row)) for row in sentences) or "*No tokens*"
