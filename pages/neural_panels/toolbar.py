"""The bar's controls: the transport buttons, the order and the preset, and a drawer of settings."""

from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore import ngram
from lmcore.neural import PRESETS, NeuralSettings
from lmcore.ngram import NgramSettings, SplitSettings
from lmcore.settings import Rule
from pages.neural_panels.lab import FINALISTS, NeuralLab, RacePlan
from pages.parts import bar, controls, orders, transport
from pages.state.chosen_corpus import ChosenCorpus

USUAL_ORDER = 3
STEPS = {"epochs": 1, "rate": 0.001, "dropout": 0.05, "decay": 0.1, "batch": 32, "seed": 1}

PRESET = Rule(
    str,
    "default",
    "Preset",
    "\n\n".join(f"**{preset.title}.** {preset.description}" for preset in PRESETS.values()),
    choices={name: preset.title for name, preset in PRESETS.items()},
)


def begin(chosen: ChosenCorpus) -> DeltaGenerator:
    """Draw what a plan depends on. Returns the place for the buttons, which depend on the run."""
    st.html(Path(__file__).with_name("style.css"))
    with bar.row():
        buttons = st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width=340
        )
        orders.choose(ngram.highest_order(chosen.corpus), USUAL_ORDER)
        controls.preset(
            "preset", PRESET, NeuralSettings.rules(), width=165, label_visibility="collapsed"
        )
    return buttons


def plan() -> RacePlan:
    """What the link asks for. Its `seed` is the network's: the test text stays the same."""
    settings = controls.settings(NgramSettings(order=USUAL_ORDER))
    split = SplitSettings(controls.value("test_share", SplitSettings.rules()["test_share"]))
    return RacePlan(settings, split, FINALISTS, controls.settings(_defaults()))


def full_speed() -> bool:
    return controls.value("full_speed", transport.FULL_SPEED)


def finish(lab: NeuralLab, buttons: DeltaGenerator) -> None:
    with buttons:
        lab.transport.buttons()
    asked, defaults = plan(), _defaults()
    changed = sum(getattr(asked.network, n) != getattr(defaults, n) for n in defaults.rules())
    changed += len((asked.split.changes() | asked.settings.changes()).keys() - {"order"})
    if drawer := bar.drawer(f"Settings ({changed})" if changed else "Settings", key="Settings"):
        with drawer:
            _settings(lab, defaults)


def _defaults() -> NeuralSettings:
    return PRESETS[controls.value("preset", PRESET)].settings


def _settings(lab: NeuralLab, defaults: NeuralSettings) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for name in defaults.rules():
            step: dict[str, Any] = {"step": STEPS[name]} if name in STEPS else {}
            controls.setting(defaults, name, placeholder=_automatic(lab, name), width=150, **step)
        controls.setting(NgramSettings(), "min_count", width=150)
        has_own_test = lab.chosen.test is not None
        controls.setting(SplitSettings(), "test_share", step=0.05, disabled=has_own_test, width=150)
        controls.control("full_speed", transport.FULL_SPEED)
        st.button("Back to the preset", on_click=controls.clear, args=(defaults.rules(),))
        lab.transport.discard_buttons()
    st.caption(PRESETS[controls.value("preset", PRESET)].description)


def _automatic(lab: NeuralLab, name: str) -> str:
    if lab.runs.phase == "refused":
        return "Automatic"
    examples = lab.race.trainer.examples
    automatic = NeuralSettings().resolved(len(examples), examples.shortlist.size)
    return f"Auto: {getattr(automatic, name):g}"
