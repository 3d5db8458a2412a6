"""The one corpus choice that serves every page: its picker, and loading what it names."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import streamlit as st

from lmcore.settings import Rule
from lmcore.text import CORPORA, LIBRARY, Preparation, Upload, with_distinct_names
from pages.parts import controls, messages, refusals, uploads
from pages.server import reading, upload_gate
from pages.state import link
from pages.state.choices import LINKED_TEXT, TEXT_KEYS
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.own_files import Files, Slot
from pages.state.texts import OWN, TextRequest, Texts
from pages.teaching import course
from pages.teaching.labs import LABS


def texts() -> Texts:
    return st.session_state.setdefault("texts", Texts(link.choices()))


def chosen() -> ChosenCorpus:
    """The text on screen."""
    request = texts().shown
    assert request, "`load` runs before any page"
    return reading.read(request)


def opening_text() -> str:
    """The sample that this page shows until a text is chosen."""
    if link.page() not in LABS:
        return texts().last_opening or LABS["smoothing"].opening_sample
    if not link.choices().lesson:
        texts().last_opening = LABS[link.page()].opening_sample
    return LABS[link.page()].opening_sample


def load(opening: str) -> None:
    """Read the chosen text, or else `opening`. If it is refused, the last text stays."""
    state = texts()
    if files := state.training.offered:
        with refusals.handled(state.training):
            fresh: dict[str, Any] = dict.fromkeys(TEXT_KEYS - {"text"} if files.is_new else ())
            _show(TextRequest(OWN, replace(_preparation(), **fresh), files))
            state.accept_training()
    state.note_what_did_not_travel()
    name = controls.value("sample", Rule(str, opening, "", "", choices=_titles()))
    if link.page() not in LABS:  # The Corpus page's text is the one that every page then uses.
        link.choices().name_text(name)

    request = None
    with refusals.handled(Slot()):
        request = _show(_request(name))
    if request is None:
        _show(state.shown or TextRequest(opening, Preparation()))
        st.caption(f"Still showing {messages.plain(chosen().title)}, as it was last prepared.")
        return

    if files := state.test.offered:
        with refusals.handled(state.test):
            _show(replace(request, test_files=files))
            state.accept_test()
    if files := state.test_in_use:
        with refusals.handled(Slot()):
            _show(replace(request, test_files=files))


def picker(opening: str) -> None:
    """The choice of a text, and the button that uploads one."""
    titles, name = _titles(), link.get("sample") or opening
    st.selectbox(
        "Corpus",
        list(titles),
        list(titles).index(name),
        titles.__getitem__,
        label_visibility="collapsed",
        icon=":material/description:",
        width=215,
        **controls.bound("sample", name, texts().pick, titles[name]),
    )
    uploads.uploader(
        "upload",
        f"Upload your own text, up to {upload_gate.text_limit() / 1e6:g} MB in all",
        lambda given: offer(texts().training, given),
        several=True,
        compact=True,
    )


def offer(slot: Slot, given: list[Upload]) -> None:
    slot.offer(Files(tuple(with_distinct_names(given))))


def description(text: ChosenCorpus) -> str:
    if text.sample:
        return CORPORA[text.sample].description
    return {
        OWN: "Only you can see your text. It is not saved, and doesn't travel in links.",
        LINKED_TEXT: "This text is part of the link: whoever has the link can read it.",
    }.get(text.name, "This text comes with your course.")


def _titles() -> dict[str, str]:
    own, titles = texts().training.kept, {}
    if own:
        titles[OWN] = f"Yours: {own.title}"
    if link.choices().linked_text is not None:
        titles[LINKED_TEXT] = "The link's text"
    titles |= {name: f"{course.title(name)} (course)" for name in course.texts()}
    return titles | {
        name: sample.title + " (library)" * (name in LIBRARY) for name, sample in CORPORA.items()
    }


def _request(name: str) -> TextRequest:
    files = texts().training.kept if name == OWN else None
    if name == LINKED_TEXT:
        files = _linked(link.get("text") or "")
    return TextRequest(name, _preparation(), files)


@lru_cache(maxsize=64)
def _linked(text: str) -> Files:
    return Files((Upload.from_text("linked.txt", text),))


def _preparation() -> Preparation:
    return controls.settings(Preparation())


def _show(request: TextRequest) -> TextRequest:
    with messages.progress_bar() as progress:
        reading.read(request, progress)
    texts().shown = request
    return request
