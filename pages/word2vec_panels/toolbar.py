"""The controls that shape a run. The preset is in view, and the settings fold away."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.settings import Rule
from lmcore.text import Corpus
from lmcore.word2vec import PRESETS, TrainingSettings
from lmcore.word2vec.recording.run import HELD_OUT_SHARE
from pages.parts import controls
from pages.server.player import WATCHING_SECONDS
from pages.state import link
from pages.word2vec_panels.lab import Plan

COLUMNS = {
    "Model": ("dim", "window", "negatives", "min_count"),
    "Training": ("rate", "epochs", "subsample", "seed"),
    "Turn an idea off": ("noise_exponent", "one_context", "one_matrix", "constant_rate"),
}
STEPS = {"dim": 10, "rate": 0.01, "subsample": 0.0001, "noise_exponent": 0.25}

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
FULL_SPEED = Rule(
    bool,
    False,
    "Full speed",
    f"Otherwise a run is slowed to last about {WATCHING_SECONDS:.0f} seconds. "
    "The vectors come out the same.",
)


def show(corpus: Corpus) -> tuple[Plan, bool, DeltaGenerator]:
    """Returns the plan, whether to train at full speed, and a place for the watched words."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title("word2vec", anchor=False, width="content")
        st.space("stretch")
        with st.container(gap=None, width="content"):
            held_out = controls.control("held_out", HELD_OUT)
            full_speed = controls.control("full_speed", FULL_SPEED)
        watch_slot = st.container(width=190)
        defaults = PRESETS[_preset()].settings
        settings = controls.settings(defaults)
        changed = sum(
            getattr(settings, name) != getattr(defaults, name) for name in settings.rules()
        )
        label = f"Settings ({changed})" if changed else "Settings"
        with st.popover(label, icon=":material/tune:", key="word2vec settings"):
            _settings(defaults, settings.resolved(corpus))
    return (
        Plan(settings, held_out, PRESETS[controls.value("preset", PRESET)].title),
        full_speed,
        watch_slot,
    )


def _preset() -> str:
    """Unlike other controls, this one also clears the settings that would override it."""

    def choose() -> None:
        link.put("preset", st.session_state["word2vec.preset"])
        _clear_settings()

    name = st.session_state["word2vec.preset"] = controls.value("preset", PRESET)
    st.selectbox(
        PRESET.label,
        list(PRESETS),
        format_func=lambda name: PRESETS[name].title,
        help=PRESET.help,
        key="word2vec.preset",
        on_change=choose,
        width=175,
    )
    return name


def _settings(defaults: TrainingSettings, resolved: TrainingSettings) -> None:
    with st.container(horizontal=True):
        for heading, names in COLUMNS.items():
            with st.container(width=205):
                st.markdown(f"**{heading}**")
                for name in names:
                    if defaults.rules()[name].kind is bool:
                        controls.setting(defaults, name)
                    else:
                        automatic = f"Auto: {getattr(resolved, name):g}"
                        controls.setting(
                            defaults, name, step=STEPS.get(name, 1), placeholder=automatic
                        )
    st.button("Back to the preset", on_click=_clear_settings)


def _clear_settings() -> None:
    for name in TrainingSettings.rules():
        link.put(name, None)
