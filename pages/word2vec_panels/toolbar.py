"""The bar's controls: the transport buttons and the preset, with the settings in a drawer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from lmcore import LabError
from lmcore.settings import Rule
from lmcore.word2vec import PRESETS, TrainingSettings
from lmcore.word2vec.recording.run import HELD_OUT_SHARE
from pages.parts import bar, controls, messages, transport
from pages.state.chosen_corpus import ChosenCorpus
from pages.word2vec_panels.lab import Plan, Word2vecLab
from pages.word2vec_panels.recipes import CodeRecipe

# Each setting's width in the drawer, and the step of its buttons.
CHOICES = {"method": 130, "objective": 200}
NUMBERS = {
    "dim": (135, 10),
    "window": (140, 1),
    "negatives": (125, 1),
    "rate": (135, 0.01),
    "epochs": (150, 1),
    "min_count": (150, 1),
    "subsample": (190, 0.0001),
    "noise_exponent": (140, 0.25),
    "seed": (125, 1),
}
SWITCHES = ("one_context", "one_matrix", "constant_rate")

PRESET = Rule(
    str,
    "default",
    "Preset",
    "\n\n".join(f"**{preset.title}.** {preset.description}" for preset in PRESETS.values()),
    choices={name: preset.title for name, preset in PRESETS.items()},
)
HELD_OUT = Rule(
    bool,
    False,
    "Held-out loss",
    f"Keep {HELD_OUT_SHARE:.0%} of the sentences out of training, and measure their loss too.",
)


def plan(chosen: ChosenCorpus) -> Plan:
    """What the link asks for. Draws nothing."""
    preset = controls.value("preset", PRESET)
    defaults = PRESETS[preset].settings
    values = {
        name: controls.value(name, replace(rule, default=getattr(defaults, name)))
        for name, rule in defaults.rules().items()
    }
    held_out = controls.value("held_out", HELD_OUT)
    text = replace(chosen, test_reading=None, test_uploads=())  # This lab uses no test text.
    return Plan(values, held_out, preset, CodeRecipe(text.python(), text.arguments()))


def full_speed() -> bool:
    return controls.value("full_speed", transport.FULL_SPEED)


def show(lab: Word2vecLab, step: Callable[[], None]) -> None:
    defaults = PRESETS[lab.plan.preset].settings
    changed = sum(value != getattr(defaults, name) for name, value in lab.plan.values.items())
    changed += lab.plan.held_out
    with bar.row():
        lab.transport.buttons(step, "Look inside the next step of training.")
        controls.preset("preset", PRESET, defaults.rules(), width=152, label_visibility="collapsed")
        label = f"Settings ({changed})" if changed else "Settings"
        if drawer := bar.drawer(label, key="Settings"):
            with drawer:
                _settings(lab, defaults)


def _settings(lab: Word2vecLab, defaults: TrainingSettings) -> None:
    resolved = defaults.resolved(lab.chosen.corpus)
    with suppress(LabError):
        resolved = lab.plan.settings.resolved(lab.chosen.corpus)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        for name, width in CHOICES.items():
            controls.setting(defaults, name, width=width)
        for name, (width, step) in NUMBERS.items():
            automatic = f"Auto: {getattr(resolved, name):g}"
            controls.setting(defaults, name, step=step, placeholder=automatic, width=width)
        for name in SWITCHES:
            controls.setting(defaults, name)
        controls.control("held_out", HELD_OUT)
        controls.control("full_speed", transport.FULL_SPEED)
    with st.container(horizontal=True, vertical_alignment="center"):
        keys = [*defaults.rules(), "held_out"]
        st.button("Back to the preset", None, None, controls.clear, (keys,), size="small")
        st.markdown(f":small[{PRESETS[lab.plan.preset].description}]")
    if lab.runs.outdated and not lab.runs.refusal:  # A refusal is shown below the drawer.
        with messages.reported():
            _ = lab.plan.settings
