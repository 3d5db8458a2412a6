"""The one corpus choice that serves every page: a sample, a library corpus, or the user's files."""

import streamlit as st

from lmcore.settings import Rule
from lmcore.text import APP_LIMIT, CORPORA, LIBRARY, Preparation
from pages.parts import controls, corpus_loading, first_paint, messages, own_text
from pages.state import link
from pages.state.chosen_corpus import ChosenCorpus

OPENING_SAMPLES = {"smoothing": "tales", "word2vec": "small_world", "corpus": "tales"}

_OWN = "own"
_TITLES = {
    name: f"{sample.title} (library)" if name in LIBRARY else sample.title
    for name, sample in CORPORA.items()
}


def chosen() -> ChosenCorpus:
    return st.session_state.chosen


def use_sample() -> None:
    """Turn from the user's own text to the sample that the link names. The text is kept."""
    st.session_state.use_own = False
    own_text.training().withdraw()
    own_text.test().clear()


def sidebar(page: str) -> None:
    """Draw the picker, and load what it names."""
    name = controls.value("sample", Rule(str, OPENING_SAMPLES[page], "", "", choices=_TITLES))
    if link.get("sample"):  # as it may after Back
        st.session_state.use_own = False
    with st.container():  # Always there, so that a message doesn't shift what the page draws.
        st.session_state.chosen = text = corpus_loading.load(name, OPENING_SAMPLES[page])
    if first_paint.is_on():
        st.sidebar.skeleton(height=200)
        return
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
    corpus_loading.reset_overrulings(own.kept.column if own.kept and is_own else None)
