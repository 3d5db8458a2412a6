"""Reading the chosen text, and what happens when it can't be read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st

from lmcore import LabError
from lmcore.text import CORPORA, Preparation, Reading, read_sample, read_uploads
from lmcore.text.corpora.nltk_data import NotInstalledError, download
from lmcore.text.formats.tables import WhichColumnError
from pages.parts import controls, messages, own_text
from pages.parts.own_text import Files, Slot
from pages.server import cache
from pages.state import link
from pages.state.chosen_corpus import ChosenCorpus

# These overrule what was decided about one text, so they are not carried over to the next.
_OVERRULINGS = ("language", "sentences", "column", "encoding")


def load(name: str, fallback: str) -> ChosenCorpus:
    """The user's own text, or else the sample `name`. If that is refused, the last text stays."""
    if text := _offered() or _current(name):
        return _with_test(text)
    last: ChosenCorpus = st.session_state.get("chosen") or _sample(fallback, Preparation())
    st.caption(f"Still showing {messages.plain(last.title)}, as it was last prepared.")
    return last


def reset_overrulings(column: str | None) -> None:
    for name in _OVERRULINGS:
        link.put(name, column if name == "column" else None)


def _offered() -> ChosenCorpus | None:
    """Files that have just arrived, if they can be read."""
    slot = own_text.training()
    if files := slot.offered:
        fresh: dict[str, Any] = dict.fromkeys(_OVERRULINGS) | {"column": files.column}
        with _handled(slot):
            text = _own(files, replace(controls.settings(Preparation()), **fresh))
            slot.accept()
            st.session_state.use_own = True
            link.put("sample", None)
            reset_overrulings(files.column)
            return text
    return None


def _current(name: str) -> ChosenCorpus | None:
    preparation, own = controls.settings(Preparation()), own_text.training().kept
    with _handled(Slot()):
        if own and st.session_state.get("use_own"):
            return _own(own, preparation)
        return _sample(name, preparation)
    return None


def _with_test(text: ChosenCorpus) -> ChosenCorpus:
    slot = own_text.test()
    for files in filter(None, [slot.offered, slot.kept]):
        with _handled(slot):
            preparation = text.corpus.preparation
            reading = _read(files, replace(preparation, column=files.column or preparation.column))
            if files is slot.offered:
                slot.accept()
            return replace(text, test_reading=reading, cache=cache.private())
    return text


def _sample(name: str, preparation: Preparation) -> ChosenCorpus:
    # A link's column or encoding could be anything, and means nothing to a sample.
    preparation = replace(preparation, column=None, encoding=None)
    with messages.progress_bar() as progress:
        key = ("sample", name, preparation)
        reading = cache.shared.get(key, lambda: read_sample(name, preparation, progress))
    return ChosenCorpus(CORPORA[name].title, reading, name, preparation, cache.shared)


def _own(files: Files, preparation: Preparation) -> ChosenCorpus:
    return ChosenCorpus(files.title, _read(files, preparation), None, preparation, cache.private())


def _read(files: Files, preparation: Preparation) -> Reading:
    with messages.progress_bar() as progress:
        key = (files.tag, preparation)
        return cache.private().get(key, lambda: read_uploads(files.uploads, preparation, progress))


@contextmanager
def _handled(slot: Slot) -> Iterator[None]:
    """Show a refusal, or ask for the one thing that is missing."""
    try:
        yield
    except NotInstalledError as problem:
        _offer_download(problem, slot)
    except LabError as problem:
        if isinstance(problem, WhichColumnError) and slot.offered:
            _ask_for_column(problem, slot.offered)
        else:
            messages.error(problem)
            slot.withdraw()


def _ask_for_column(problem: WhichColumnError, files: Files) -> None:
    key = f"column.{files.tag}"

    def answer() -> None:
        files.column = st.session_state[key]

    with st.container(border=True):
        question = f"Which column of {messages.plain(files.title)} holds the text?"
        st.selectbox(question, problem.candidates, index=None, key=key, on_change=answer)


def _offer_download(problem: NotInstalledError, slot: Slot) -> None:
    with st.container(border=True):
        st.markdown("This needs data from NLTK. It is downloaded once, and kept for next time.")
        label, key = f"Download (about {problem.megabytes:g} MB)", f"download.{slot.offers}"
        if st.button(label, type="primary", icon=":material/download:", key=key):
            with messages.reported(), messages.progress_bar() as progress:
                download(*problem.packages, progress=progress)
                st.rerun()
