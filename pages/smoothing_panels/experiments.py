"""Perplexity against the order, the amount of text, or a parameter; and tuning."""

import streamlit as st

from lmcore import LabError, ngram
from lmcore.plots.perplexity import perplexity_curves
from pages.parts import controls, messages, orders, panels
from pages.smoothing_panels.study import Study
from pages.state import link

VARIED = {"order": "Order", "size": "Training size", "parameter": "A parameter"}
RULES = ngram.NgramSettings.rules()


def show(study: Study) -> None:
    varied = controls.choice(
        "vary",
        "Vary",
        "Everything else stays as set above.",
        VARIED,
        st.segmented_control,
        required=True,
    )
    {"order": _by_order, "size": _by_size, "parameter": _by_parameter}[varied](study)


def _by_order(study: Study) -> None:
    settings, smoothers = study.request.settings, study.request.smoothers
    with messages.progress_bar() as progress:
        curves = study.cached(
            "by order",
            lambda: ngram.by_order(
                study.train, study.test, settings, smoothers, progress, orders.MEMORY_LIMIT
            ),
        )
    best = ", ".join(f"{title} {curves.best(name):.0f}" for name, title in study.titles.items())
    notice = (
        f"Longer histories know more, but are seen less often. The best order for each: {best}."
    )
    panels.chart(perplexity_curves(curves, "Order"), "Perplexity against order", notice)
    orders.mention_left_out(curves.values[-1])


def _by_size(study: Study) -> None:
    settings, smoothers = study.request.settings, study.request.smoothers
    with messages.progress_bar() as progress:
        curves = study.cached(
            "by size",
            lambda: ngram.by_training_size(study.train, study.test, settings, smoothers, progress),
        )
    panels.chart(
        perplexity_curves(curves, "Training tokens", logarithmic=True),
        "Perplexity against the amount of training text",
        "Every point has the same vocabulary. Read across: how much more text does the worst "
        "smoother need to match the best?",
    )


def _by_parameter(study: Study) -> None:
    comparison = study.comparison
    parameters = {name: m.parameter for name, m in comparison.models.items() if m.parameter}
    if not parameters:
        raise LabError("None of the chosen smoothers has a parameter. Add one that does.")
    labels = {name: RULES[parameter].label for name, parameter in parameters.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.choice("swept", "Parameter", "The one to vary.", labels, width=260)
        meaning = "Choose every parameter on a tenth of the training text, never the test text."
        tune = st.button("Tune all", icon=":material/auto_fix_high:", help=meaning)
    if tune:
        _tune(study)
    if tuned := st.session_state.pop("tuned", None):
        st.success(tuned)

    with st.spinner("Trying each value"):
        curves = study.cached(
            ("by parameter", name),
            lambda: ngram.by_parameter(comparison.test, name, comparison.settings),
        )
    panels.chart(
        perplexity_curves(curves, labels[name], logarithmic=name == "add_one"),
        f"Perplexity against {labels[name]}",
        f"On the test text, {curves.best(name):g} does best. Choosing it for that reason would be "
        "cheating, so Tune looks only at a development split of the training text.",
    )


def _tune(study: Study) -> None:
    before = study.request.settings
    with messages.progress_bar() as progress:
        after = study.cached(
            "tuned", lambda: ngram.tune(study.train, before, study.request.smoothers, progress)
        )
    changes = {name: new for name, new in vars(after).items() if new != getattr(before, name)}
    for name, new in changes.items():
        link.put(name, new)
    listed = ", ".join(f"{RULES[name].label} = {new:g}" for name, new in changes.items())
    st.session_state.tuned = f"Tuned on a development split: {listed or 'nothing needed changing'}."
    st.rerun()
