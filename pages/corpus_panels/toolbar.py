"""More ways to bring a text, and the choices that prepare it for every page."""

import streamlit as st

from lmcore.text import APP_LIMIT, Preparation, Upload
from pages.parts import controls, first_paint, own_text


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("Corpus", anchor=False, width="content")
        st.space("stretch")
        with st.popover("Paste text", icon=":material/content_paste:"):
            _paste()
        with st.popover("Test text", icon=":material/call_split:"):
            own_text.uploader(
                own_text.test(),
                "test_upload",
                "A separate test text",
                "It is prepared as the corpus is. Without one, some sentences are held out.",
                several=False,
            )
    if first_paint.is_on():
        st.skeleton(height=68)
    else:
        _preparation()


def _paste() -> None:
    with st.form("paste", border=False, width=420):
        st.text_area(
            "Your text",
            height=180,
            help=f"Prose, or a sentence a line. Up to {APP_LIMIT / 1e6:g} MB.",
            key="pasted",
        )
        with st.container(horizontal=True):
            corpus, test = (own_text.training(), "pasted.txt"), (own_text.test(), "pasted_test.txt")
            st.form_submit_button("Use as the corpus", type="primary", on_click=_offer, args=corpus)
            st.form_submit_button("Use as the test text", on_click=_offer, args=test)


def _offer(slot: own_text.Slot, name: str) -> None:
    slot.offer([Upload.from_text(name, st.session_state.pasted)])


def _preparation() -> None:
    defaults, current = Preparation(), controls.settings(Preparation())
    fixed = current.pretokenized
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        controls.setting(defaults, "unit", st.segmented_control, required=True, disabled=fixed)
        spelled_out = current.unit == "characters" and not fixed
        controls.setting(defaults, "lemmatize", width=230, disabled=spelled_out)
        with st.container(gap=None, width="content"):
            controls.setting(defaults, "lowercase", disabled=fixed)
            controls.setting(defaults, "punctuation", disabled=fixed)
        with st.container(gap=None, width="content"):
            controls.setting(defaults, "segment", disabled=fixed or spelled_out)
            controls.setting(defaults, "pretokenized")
