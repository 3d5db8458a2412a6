"""Perplexity against the order, the amount of text, or a parameter; and tuning."""

import streamlit as st

from lmcore import LabError, ngram
from lmcore.display import printed_perplexity
from lmcore.ngram.analysis.experiments import Curves
from lmcore.plots.perplexity import perplexity_curves
from lmcore.plots.style import Options
from pages.parts import controls, orders, panels
from pages.server import memory
from pages.smoothing_panels import cell
from pages.smoothing_panels.compare import scores
from pages.smoothing_panels.parameters import RULES
from pages.smoothing_panels.study import Study
from pages.state import link

VARIED = {"order": "Order", "size": "Training size", "parameter": "A parameter"}

Result = tuple[Options, str, str]
"""A chart, its name, and what to notice in it."""


def show(study: Study) -> None:
    if not study.comparison.scores:
        raise LabError("Choose a smoother that gives probabilities, such as Kneser-Ney.")
    scores.mention_doubts(study)
    left, right = st.columns([15, 8], gap="medium")
    with right:
        meaning = "Everything else stays as it is set."
        varied = controls.choice(
            "vary", "Vary", meaning, VARIED, st.segmented_control, required=True
        )
        experiment = {"order": _by_order, "size": _by_size, "parameter": _by_parameter}[varied]
        figure, alt, notice = experiment(study)
        st.markdown(notice)
    with left.container(key="curves"):
        panels.chart(figure, alt, height=490)


def _by_order(study: Study) -> Result:
    settings, smoothers, room = study.request.settings, _scored(study), memory.largest_job()
    useful = ngram.highest_order(study.train)
    highest = max((n for n in range(2, useful + 1) if study.peak_bytes(n) <= room), default=1)
    limit = ngram.peak_bytes(study.train, highest)  # by the library's own reckoning
    curves = study.computed(
        "by order",
        lambda progress: ngram.by_order(
            study.train, study.test, settings, smoothers, progress, limit
        ),
        highest,
    )
    orders.mention_left_out(highest, useful)
    lines = [f"- {study.titles[name]}: {_best_order(curves, name)}" for name in smoothers]
    opening = "Longer histories know more, but are seen less often. The best order for each:"
    notice = "\n".join([opening, *lines])
    return perplexity_curves(curves, "Order"), "Perplexity against order", notice


def _best_order(curves: Curves, name: str) -> str:
    best = curves.best(name)
    return "none, for it is infinite at every order" if best is None else f"{best:.0f}"


def _by_size(study: Study) -> Result:
    settings, smoothers = study.request.settings, _scored(study)
    curves = study.computed(
        "by size",
        lambda progress: ngram.by_training_size(
            study.train, study.test, settings, smoothers, progress
        ),
    )
    figure = perplexity_curves(curves, "Training tokens", logarithmic=True)
    return figure, "Perplexity against the amount of training text", _on_sizes(curves)


def _on_sizes(curves: Curves) -> str:
    if len(curves.values) == 1:
        return "This training text can't be made any smaller. For a curve, choose a longer one."
    advice = "Read across: how much more text does the worst smoother need to match the best?"
    if len(curves.perplexities) == 1:
        advice = "Add a smoother, to see which needs more text."
    return f"Every point has the same vocabulary. {advice}"


def _by_parameter(study: Study) -> Result:
    comparison = study.comparison
    parameters = {name: comparison.models[name].parameter for name in _scored(study)}
    labels = {name: RULES[parameter].label for name, parameter in parameters.items() if parameter}
    if not labels:
        raise LabError("None of the chosen smoothers has a parameter. Add one that does.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = cell.ask_smoother("swept", "Parameter", "The one to vary.", labels)
        meaning = "Choose every parameter on a tenth of the training text, never the test text."
        tune = st.button("Tune all", icon=":material/auto_fix_high:", help=meaning)
    with st.container():
        if tune:
            _tune(study)
        if tuned := st.session_state.pop("tuned", None):
            st.success(tuned)
        curves = study.cached(
            ("by parameter", name),
            lambda: ngram.by_parameter(comparison.test, name, comparison.settings),
        )
    now = comparison.scores[name].perplexity
    figure = perplexity_curves(curves, labels[name], logarithmic=name == "add_one", now=now)
    return figure, f"Perplexity against {labels[name]}", _on_sweep(study, curves, name, now)


def _on_sweep(study: Study, curves: Curves, name: str, now: float) -> str:
    best, lowest = curves.best(name), min(curves.perplexities[name])
    value = getattr(study.request.settings, str(study.comparison.models[name].parameter))
    if value is not None and now < lowest:
        return f"Nothing on the curve beats your **{value:g}**, at {printed_perplexity(now)}."
    if best is None:
        if curves.automatic is None:
            return "The perplexity is infinite at every value."
        automatic = printed_perplexity(curves.automatic)
        return f"Nothing on the curve beats **Automatic**, at {automatic}."
    return (
        f"On the test text, **{best:g}** does best. Choosing it for that reason would be cheating, "
        "so Tune looks only at a development split of the training text."
    )


def _tune(study: Study) -> None:
    before = study.request.settings
    after = study.computed(
        "tuned", lambda progress: ngram.tune(study.train, before, _scored(study), progress)
    )
    changes = {name: new for name, new in vars(after).items() if new != getattr(before, name)}
    for name, new in changes.items():
        link.put(name, new)
    shown = {name: "Automatic" if new is None else f"{new:g}" for name, new in changes.items()}
    listed = ", ".join(f"{RULES[name].label} = {new}" for name, new in shown.items())
    st.session_state.tuned = f"Tuned on a development split: {listed or 'nothing needed changing'}."
    st.rerun()


def _scored(study: Study) -> list[str]:
    return list(study.comparison.scores)
