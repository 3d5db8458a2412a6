"""The text beside its tokens, with what was decided about the file and what was left out."""

import streamlit as st

from lmcore.text import FORMATS, Decisions, Preparation
from lmcore.text.preparation import SENTENCE_MODES
from lmcore.text.tokens.language import LANGUAGES
from pages.corpus_panels import files
from pages.parts import controls, corpus_choice, messages
from pages.state.chosen_corpus import ChosenCorpus


def show(text: ChosenCorpus) -> None:
    files.picker(text)
    file = files.shown(text)
    reading, decisions = file.reading, file.decisions
    st.markdown(_decided(decisions, reading.corpus.preparation))
    notes = [corpus_choice.description(text), *reading.notes_on(decisions)]
    if any(other.left_out for other in reading.files if other is not decisions):
        notes.append("Something was left out of other files too: choose them above.")
    st.caption(" ".join(map(messages.plain, notes)))

    key = ("preview", reading.corpus.digest, decisions.excerpt)
    rows = text.cache.get(key, lambda: reading.preview(file.number))
    with st.container(height=340):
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


def _decided(file: Decisions, preparation: Preparation) -> str:
    found = [FORMATS[file.format]]
    if file.encoding:
        found.append(messages.plain(file.encoding.upper().replace("-SIG", "")))
    if file.column:
        found.append(f"column {messages.code(file.column)}")
    if file.label_column:
        found.append(f"labels from {messages.code(file.label_column)}")
    if preparation.language:
        found.append(LANGUAGES[preparation.language])
    mode = "One a line" if preparation.pretokenized else SENTENCE_MODES[file.sentences]
    return f"{', '.join(found)}. Sentences: {mode[0].lower()}{mode[1:]}."


def _boxes(sentences: list[list[str]]) -> str:
    """A box for each token, and a paragraph for each sentence."""
    return "\n\n".join(" ".join(map(messages.code, row)) for row in sentences) or "*No tokens*"
