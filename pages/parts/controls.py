"""Controls whose values live in the link. A `key` is the value's name in the URL."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, TypeVar

import streamlit as st

from lmcore import LabError
from lmcore.settings import Rule, Settings
from pages.state import link
from pages.state.choices import SHARED_KEYS, TEXT_KEYS

S = TypeVar("S", bound=Settings)
Widget = Callable[..., Any]

MAX_TYPED = 500  # characters


def value(key: str, rule: Rule) -> Any:
    """What the link says, if the rule allows it, or else the default. Draws nothing."""
    text = link.get(key)
    if text is None:
        return rule.default
    try:
        return rule.parse(text)
    except LabError:
        link.reject(key, rule.requirement)
        return rule.default


def control(
    key: str,
    rule: Rule,
    widget: Widget | None = None,
    change: Callable[[Any], None] | None = None,
    **options: Any,
) -> Any:
    """Draw the widget that suits `rule`, or `widget`. The options are the widget's own."""
    current = value(key, rule)
    label = dict(rule.choices or {}).get(current)
    draw(rule, current, widget, **bound(key, current, change, label), **options)
    return current


def draw(rule: Rule, current: Any, widget: Widget | None = None, **options: Any) -> None:
    """The widget for `rule`, showing `current`, wherever that value is kept."""
    help_text = rule.help
    if rule.choices:
        labels = dict(rule.choices)
        options = {"options": list(labels), "format_func": labels.__getitem__} | options
        widget = widget or st.selectbox
    elif rule.limits:
        low, high = map(rule.kind, rule.limits)
        number = "%d" if rule.kind is int else "%g"
        options = {"format": number, "min_value": low, "max_value": high} | options
        help_text += f" From {low:,.10g} to {high:,.10g}."
        widget = widget or st.number_input
    elif rule.kind is bool:
        widget = widget or st.toggle
    else:
        options = {"max_chars": MAX_TYPED} | options
        widget = widget or st.text_input

    # A widget that the browser has yet to draw misses a value that is sent only once.
    parameters, start = _parameters(widget), current
    if rule.default is None and "placeholder" in parameters:
        start = None  # Only a widget that starts empty can be cleared again.
        options = {"placeholder": "Automatic"} | options
    if "index" in parameters:
        options["index"] = None if start is None else options["options"].index(start)
    else:
        options["default" if "default" in parameters else "value"] = start
    widget(rule.label, help=help_text, **options)


def preset(
    key: str, rule: Rule, governs: Iterable[str], widget: Widget | None = None, **options: Any
) -> str:
    """A choice that also clears the settings that would override it."""

    def choose(name: str) -> None:
        link.put(key, name)
        clear(governs)

    return control(key, rule, widget, choose, **options)


def clear(keys: Iterable[str]) -> None:
    for key in keys:
        link.put(key, None)


def setting(defaults: Settings, name: str, widget: Widget | None = None, **options: Any) -> Any:
    """The control for one field of some settings, starting from its value in `defaults`."""
    return control(name, _rule(defaults, name), widget, **options)


def settings(defaults: S) -> S:
    """`defaults`, with whatever the link changes. Draws nothing."""
    return type(defaults)(**{name: value(name, _rule(defaults, name)) for name in defaults.rules()})


def choice(
    key: str,
    label: str,
    help: str,
    choices: Mapping[str, str],
    widget: Widget | None = None,
    **options: Any,
) -> str:
    """One of `choices` (value -> label); by default, the first."""
    rule = Rule(str, next(iter(choices)), label, help, choices=choices)
    return control(key, rule, widget, **options)


def text(key: str, label: str, help: str, default: str = "", **options: Any) -> str:
    return control(key, Rule(str, default, label, help), **options)


def listed(key: str, choices: Mapping[str, str], default: Sequence[str]) -> list[str]:
    """Those of `choices` that the link names, in their order there. Draws nothing."""
    text = link.get(key)
    chosen = set(default) if text is None else set(filter(None, text.split(",")))
    if not chosen <= choices.keys():
        link.reject(key, "a list from " + ", ".join(choices))
        chosen = set(default)
    return [name for name in choices if name in chosen]


def several(
    key: str, label: str, help: str, choices: Mapping[str, str], default: Sequence[str]
) -> list[str]:
    current = listed(key, choices, default)
    st.pills(
        label,
        list(choices),
        format_func=choices.__getitem__,
        selection_mode="multi",
        default=current,
        help=help,
        **bound(key, current),
    )
    return current


def _rule(defaults: Settings, name: str) -> Rule:
    rule = defaults.rules()[name]
    return replace(rule, default=getattr(defaults, name))


def bound(
    key: str, current: object, change: Callable[[Any], None] | None = None, label: str | None = None
) -> dict[str, Any]:
    """The arguments that make a widget show `current`, and put each change in the link.

    The value is sent only when it did not come from the browser. Sent on every run, it could cross
    a newer one from the user, and then come back as if they had chosen it. The browser knows a
    choice only by its `label`, so one that has been renamed is sent again.
    """
    state = st.session_state
    widget_key = key if key in SHARED_KEYS | TEXT_KEYS else f"{link.page()}.{key}"
    labels = state.setdefault(f"{widget_key} labels", {})
    is_renamed = label is not None and labels.get(current, label) != label
    if label is not None:
        labels[current] = label
    if widget_key not in state or state[widget_key] != current or is_renamed:
        state[widget_key] = current
    changed = change or partial(link.put, key)
    return {"key": widget_key, "on_change": lambda: changed(state[widget_key])}


@lru_cache(maxsize=32)
def _parameters(widget: Widget) -> set[str]:
    return set(inspect.signature(widget).parameters)
