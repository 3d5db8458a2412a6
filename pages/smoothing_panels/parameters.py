"""A slider for each smoother's parameter."""

from collections.abc import Iterable
from dataclasses import replace

import streamlit as st

from lmcore.ngram import SMOOTHERS, NgramSettings
from pages.parts import controls
from pages.state import link

RULES = NgramSettings.rules()
_STEPS = (1, 1.5, 2, 2.5, 3, 4, 5, 7.5)
STOPS: dict[str, list[float]] = {  # Any other parameter is a share.
    "add_k": [float(f"{step}e{power}") for power in range(-6, 3) for step in _STEPS],
    "katz_k": list(range(1, 21)),
}
SHARES = [hundredths / 100 for hundredths in range(1, 101)]
AUTOMATIC = "Automatic"


def show_all(smoothers: Iterable[str]) -> None:
    having = [name for name in smoothers if parameter_of(name)]
    if not having:
        st.caption("None of the chosen smoothers has a parameter.")
    with st.grid(min_column_width=200, gap="medium"):
        for smoother in having:
            show(smoother, place="drawer")


def parameter_of(smoother: str) -> str | None:
    return "weights" if smoother == "interpolation" else SMOOTHERS[smoother].parameter


def show(smoother: str, place: str = "panel") -> None:
    """The smoother's control, if it has one. The same parameter may be shown in two places."""
    if not (name := parameter_of(smoother)):
        return
    rule, key = RULES[name], name if place == "panel" else f"{name} in the {place}"
    current = controls.value(name, rule)

    def change(value: object) -> None:
        link.put(name, None if value in (AUTOMATIC, "") else value)

    if not rule.limits:
        controls.draw(rule, current, **controls.bound(key, current, change))
        return
    stops = sorted({*filter(rule.allows, STOPS.get(name, SHARES)), current} - {None})
    labels = {AUTOMATIC: AUTOMATIC} if rule.default is None else {}
    slider = replace(rule, limits=None, choices=labels | {stop: f"{stop:g}" for stop in stops})
    shown = AUTOMATIC if current is None else current
    controls.draw(slider, shown, st.select_slider, **controls.bound(key, shown, change))
