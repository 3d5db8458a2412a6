"""The controls that choose the models. The order is in view, and the rest are in drawers."""

from functools import partial

import streamlit as st

from lmcore import ngram
from lmcore.ngram import CLASSIC, CONVENTIONS, SMOOTHERS, NgramSettings, SplitSettings
from lmcore.ngram.conventions import SWITCHES, convention_of
from lmcore.settings import Rule
from pages.parts import bar, controls, messages, orders
from pages.smoothing_panels import parameters
from pages.smoothing_panels.study import Request
from pages.state import link
from pages.state.chosen_corpus import ChosenCorpus

TITLES = {name: kind.title for name, kind in SMOOTHERS.items()}
CONVENTION = Rule(
    str,
    None,
    "Count as",
    "Courses differ in what V holds and what is scored. Each name sets the three switches.",
    choices={name: convention.title for name, convention in CONVENTIONS.items()},
)


def show(text: ChosenCorpus) -> None:
    with bar.row():
        highest = ngram.highest_order(text.corpus)
        orders.choose(highest)
        if drawer := bar.drawer("Smoothers", ":material/checklist:"):
            with drawer:
                controls.several(
                    "smoothers", "Smoothers", "The models to compare.", TITLES, CLASSIC
                )
        if drawer := bar.drawer("Parameters"):
            with drawer:
                parameters.show_all(_smoothers())
        if drawer := bar.drawer(_counting_label(), ":material/calculate:", key="Counting"):
            with drawer:
                _conventions()
                _texts(text)


def request() -> Request:
    settings, split = controls.settings(NgramSettings()), controls.settings(SplitSettings())
    return Request(settings, split, tuple(_smoothers()))


def _smoothers() -> list[str]:
    return controls.listed("smoothers", TITLES, CLASSIC)


def _convention() -> str | None:
    rules = NgramSettings.rules()
    return convention_of(NgramSettings(**{n: controls.value(n, rules[n]) for n in SWITCHES}))


def _counting_label() -> str:
    """Another convention changes every number, so it shows with the drawer closed."""
    name = _convention()
    if name == convention_of(NgramSettings()):
        return "Counting"
    return f"Counting: {CONVENTIONS[name].title if name else 'your own'}"


def _conventions() -> None:
    name = _convention()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound = controls.bound("convention", name, follow)
        controls.draw(CONVENTION, name, st.segmented_control, **bound)
        for switch in SWITCHES:
            controls.setting(NgramSettings(), switch)
    if name:
        st.caption(messages.plain(CONVENTIONS[name].description))


def follow(convention: str | None) -> None:
    """Set a convention's switches. The link holds only those that are not at their defaults."""
    changes = CONVENTIONS[convention].applied_to().changes() if convention else {}
    for switch in SWITCHES:
        link.put(switch, changes.get(switch))


def _texts(text: ChosenCorpus) -> None:
    split = partial(controls.setting, SplitSettings(), disabled=text.test is not None, width=150)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        split("test_share", step=0.05)
        split("seed")
        controls.setting(NgramSettings(), "min_count", width=150)
        controls.setting(NgramSettings(), "vocabulary", width=280)
        st.caption(
            "Your separate test text is in use, so the whole corpus is training text."
            if text.test
            else "To test on a separate file, add one on the Corpus page."
        )
