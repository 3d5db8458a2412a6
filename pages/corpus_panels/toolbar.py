"""More ways to bring a text, and the choices that prepare it for every page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from lmcore import LabError
from lmcore.text import Preparation, Upload
from pages.corpus_panels import overruling
from pages.parts import bar, controls, corpus_choice, messages, uploads
from pages.state import link
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.own_files import Slot

LONGEST_IN_LINK = 1500  # bytes. Spelt as a URL, that stays under the 8 kB that proxies allow.


def show(text: ChosenCorpus) -> None:
    preparation = controls.settings(Preparation())
    with bar.row():
        controls.setting(
            Preparation(),
            "unit",
            st.segmented_control,
            required=True,
            disabled=preparation.pretokenized,
            label_visibility="collapsed",
            size="large",
        )
        st.space("stretch")
    drawers: dict[str, tuple[str, Callable[[], None]]] = {
        "Prepare": ("tune", partial(_preparation, preparation)),
        "Overrule": ("rule", partial(overruling.show, text)),
        "Paste text": ("content_paste", _paste),
        "Test text": ("call_split", _test_text),
    }
    for label, (icon, draw) in drawers.items():
        if drawer := bar.drawer(label, f":material/{icon}:"):
            with drawer:
                draw()


def _preparation(current: Preparation) -> None:
    defaults, fixed = Preparation(), current.pretokenized
    spelled_out = current.unit == "characters" and not fixed
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.setting(defaults, "lemmatize", width=230, disabled=spelled_out)
        controls.setting(defaults, "lowercase", disabled=fixed)
        controls.setting(defaults, "punctuation", disabled=fixed)
        controls.setting(defaults, "segment", disabled=fixed or spelled_out)
        controls.setting(defaults, "pretokenized")


def _paste() -> None:
    texts = corpus_choice.texts()
    st.text_area(
        "Your text", help="Prose, or a sentence a line.", key="pasted", persist_state="session"
    )
    with st.container(horizontal=True):
        corpus, test = (texts.training, "pasted.txt"), (texts.test, "pasted_test.txt")
        st.button("Use as the corpus", type="primary", on_click=_offer, args=corpus)
        st.button("Use as the test text", on_click=_offer, args=test)
        is_for_link = st.button(
            "Put it in the link",
            icon=":material/link:",
            help="Use a short text as the corpus, and let the address carry it. "
            "Anyone who has the link can then read it.",
        )
    if is_for_link:
        with messages.reported():
            _put_in_link(st.session_state.pasted)


def _offer(slot: Slot, name: str) -> None:
    corpus_choice.offer(slot, [Upload.from_text(name, st.session_state.pasted)])


def _put_in_link(text: str) -> None:
    size = len(text.encode(errors="replace"))
    if not text.strip() or size > LONGEST_IN_LINK:
        raise LabError(f"A link carries from 1 to {LONGEST_IN_LINK:,} bytes, and this is {size:,}.")
    corpus_choice.texts().put_in_link(text)
    st.rerun()


def _test_text() -> None:
    texts = corpus_choice.texts()
    uploads.uploader(
        "test_upload",
        "A separate test text. Without one, some of the corpus's sentences are held out.",
        partial(corpus_choice.offer, texts.test),
        several=True,
        help="It is prepared as the corpus is.",
    )
    if kept := texts.test.kept:
        with st.container(horizontal=True, vertical_alignment="center"):
            is_used = bool(texts.test_in_use)
            st.toggle(
                f"Test on {messages.plain(kept.title)}",
                is_used,
                **controls.bound("own_test", is_used, lambda on: link.put("own_test", on or None)),
            )
            st.button("Remove test text", icon=":material/close:", on_click=texts.remove_test)
