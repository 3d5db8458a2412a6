"""The one corpus choice that serves every page: a sample, a library corpus, or the user's files."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st

from lmcore import LabError
from lmcore.settings import Rule
from lmcore.text import APP_LIMIT, CORPORA, LIBRARY, Preparation, Reading, read_sample, read_uploads
from lmcore.text.nltk_data import NotInstalledError, download
from lmcore.text.tables import WhichColumnError
from pages.parts import cache, controls, link, messages, own_text
from pages.parts.chosen_corpus import ChosenCorpus
from pages.parts.own_text import Files, Slot

OPENING_SAMPLES = {"smoothing": "tales", "word2vec": "small_world", "corpus": "tales"}

_OWN = "own"
_TITLES = {
    name: f"{sample.title} (library)" if name in LIBRARY else sample.title
    for name, sample in CORPORA.items()
}
# These overrule what was decided about one text, so they are not carried over to the next.
_OVERRULINGS = ("language", "sentences", "column", "encoding")


def chosen() -> ChosenCorpus:
    return st.session_state.chosen


def use_sample() -> None:
    """Turn from the user's own text to the sample that the link names. The text is kept."""
    st.session_state.use_own = False
    own_text.training().withdraw()
    own_text.test().clear()


def sidebar(page: str) -> None:
    """Draw the picker, and load what it names. If that is refused, the last corpus stays."""
    name = controls.value("sample", Rule(str, OPENING_SAMPLES[page], "", "", choices=_TITLES))
    if link.get("sample"):  # as it may after Back
        st.session_state.use_own = False
    with st.container():  # Always there, so that a message doesn't shift what the page draws.
        text = _offered() or _current(name)
        if text is None:
            text = st.session_state.get("chosen") or _sample(OPENING_SAMPLES[page], Preparation())
            st.caption(f"Still showing {messages.plain(text.title)}, as it was last prepared.")
        else:
            text = _with_test(text)
    st.session_state.chosen = text
    with st.sidebar:
        _picker(name)
        own_text.uploader(
            own_text.training(),
            "upload",
            "Or your own text",
            f"Plain text, CSV, TSV, JSON Lines, Word or PDF, up to {APP_LIMIT / 1e6:g} MB in all. "
            "Choose several files at once to join them.",
        )
        if changes := text.preparation.changes():
            labels = ", ".join(Preparation.rules()[name].label.lower() for name in changes)
            st.caption(
                f"Changed on the Corpus page: {labels}. "
                "Perplexities under different preparations can't be compared."
            )
        if test := own_text.test().kept:
            st.caption(f"Test text: {messages.plain(test.title)}")
            st.button("Remove test text", icon=":material/close:", on_click=own_text.test().clear)


def _picker(name: str) -> None:
    own = own_text.training().kept
    titles = ({_OWN: f"Yours: {own.title}"} if own else {}) | _TITLES
    st.session_state.sample = current = _OWN if st.session_state.get("use_own") else name
    st.selectbox(
        "Corpus",
        list(titles),
        format_func=titles.__getitem__,
        help="The text to learn from. Library corpora are downloaded once, when you ask.",
        key="sample",
        on_change=_pick,
    )
    if current == _OWN:
        st.caption(
            "Only you can see your text. It is not saved, and doesn't travel in links. "
            "A new upload replaces it."
        )
    else:
        size = f"About {LIBRARY[name].words:,} words. " if name in LIBRARY else ""
        st.caption(size + CORPORA[name].description)


def _pick() -> None:
    own = own_text.training()
    own.withdraw()
    st.session_state.use_own = is_own = st.session_state.sample == _OWN
    link.put("sample", None if is_own else st.session_state.sample)
    _reset_overrulings(own.kept.column if own.kept and is_own else None)


def _reset_overrulings(column: str | None) -> None:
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
            _reset_overrulings(files.column)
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
