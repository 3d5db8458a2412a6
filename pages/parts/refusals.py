"""When a text can't be read: say why, or ask for the one thing that is missing."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import streamlit as st

from lmcore import LabError
from lmcore.text import DamagedTextError, FileError, WhichColumnError
from lmcore.text.corpora.nltk_data import NotInstalledError, download
from lmcore.text.formats.decoding import ENCODINGS
from pages.parts import messages
from pages.state.own_files import Slot

SAMPLE_WIDTH = 70  # characters


@contextmanager
def handled(slot: Slot) -> Iterator[None]:
    """Surrounds the reading of what `slot` was offered. Files that can't be used are withdrawn."""
    try:
        yield
    except NotInstalledError as problem:
        offer_download(problem, slot.offered.tag if slot.offered else "")
    except LabError as problem:
        if slot.offered and isinstance(problem, WhichColumnError):
            name = slot.offered.uploads[problem.upload].name
            columns = {
                column: f"{column}: {' | '.join(problem.samples[column])[:SAMPLE_WIDTH]}"
                for column in problem.candidates
            }
            _ask(slot, problem, f"Which column of {name} holds the text?", "column", columns)
        elif slot.offered and isinstance(problem, DamagedTextError):
            messages.error(problem)
            question = "Read it anyway, with the damaged bytes replaced, in this encoding:"
            _ask(slot, problem, question, "encoding", {name: name for name in ENCODINGS})
        else:
            messages.error(problem)
            slot.withdraw()


def offer_download(problem: NotInstalledError, key: str = "") -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown("This needs data from NLTK. It is downloaded once, and kept for next time.")
        label = f"Download (about {problem.megabytes:g} MB)"
        key = f"download {key} {problem}"
        is_wanted = st.button(label, type="primary", icon=":material/download:", key=key)
    if is_wanted:
        with messages.reported(), messages.progress_bar() as progress:
            download(*problem.packages, progress=progress)
            st.rerun()


def _ask(
    slot: Slot, problem: FileError, question: str, option: str, answers: Mapping[str, str]
) -> None:
    key, number = f"{option} of {slot.offered and slot.offered.tag}", problem.upload

    def answer() -> None:
        slot.answer(number, **{option: st.session_state[key]})

    widget: Any = st.radio if option == "column" else st.selectbox
    labels = {value: messages.plain(label) for value, label in answers.items()}
    with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
        widget(messages.plain(question), list(labels), None, labels.get, key, on_change=answer)
        st.button("Cancel", f"cancel {key}", on_click=slot.withdraw)
