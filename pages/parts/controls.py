"""Controls whose values live in the link. A `key` is the value's name in the URL."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from lmcore.settings import Rule, Settings
from pages.parts import messages
from pages.state import link

S = TypeVar("S", bound=Settings)
T = TypeVar("T")
Widget = Callable[..., Any]

MAX_TYPED = 500  # characters


def value(key: str, rule: Rule) -> Any:
    """What the link says, if the rule allows it, or else the default. Draws nothing."""
    text = link.get(key)
    if text is None:
        return rule.default
    try:
        parsed = {"true": True, "false": False}[text] if rule.kind is bool else rule.kind(text)
        if rule.allows(parsed):
            return parsed
    except (KeyError, ValueError):
        pass
    link.reject(key, rule.requirement)
    return rule.default


def control(key: str, rule: Rule, widget: Widget | None = None, **options: Any) -> Any:
    """Draw the widget that suits `rule`, or `widget`. The options are the widget's own."""
    help_text = rule.help
    if rule.choices:
        labels = dict(rule.choices)
        options |= {"options": list(labels), "format_func": labels.__getitem__}
        if rule.default is None:
            options = {"index": None, "placeholder": "Automatic"} | options
        widget = widget or st.selectbox
    elif rule.limits:
        low, high = map(rule.kind, rule.limits)
        options = {"format": "%d" if rule.kind is int else "%g"} | options
        options |= {"min_value": low, "max_value": high}
        if rule.default is None:
            options = {"value": None, "placeholder": "Automatic"} | options
        help_text += f" From {low:,.10g} to {high:,.10g}."
        widget = widget or st.number_input
    elif rule.kind is bool:
        widget = widget or st.toggle
    else:
        options = {"max_chars": MAX_TYPED} | options
        widget = widget or st.text_input
    current = value(key, rule)
    widget(rule.label, help=help_text, **_bound(key, current), **options)
    return current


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


def several(
    key: str, label: str, help: str, choices: Mapping[str, str], default: Sequence[str]
) -> list[str]:
    """Any number of `choices`, in their order there."""
    text = link.get(key)
    chosen = set(default) if text is None else set(filter(None, text.split(",")))
    if not chosen <= choices.keys():
        link.reject(key, "a list from " + ", ".join(choices))
        chosen = set(default)
    current = [name for name in choices if name in chosen]
    st.pills(
        label,
        list(choices),
        format_func=choices.__getitem__,
        selection_mode="multi",
        help=help,
        **_bound(key, current),
    )
    return current


def tabs(key: str, panels: Mapping[str, tuple[str, Callable[[T], None]]], subject: T) -> None:
    """Draw tabs (name -> title and panel). Only the open one's panel is run, on `subject`."""
    titles = {name: title for name, (title, _) in panels.items()}
    names = list(titles)
    name = value(key, Rule(str, names[0], "Tab", "", choices=titles))
    names_by_title = dict(zip(titles.values(), names, strict=True))
    containers = st.tabs(list(names_by_title), **_bound(key, titles[name], names_by_title.get))
    _, show = panels[name]
    with containers[names.index(name)], messages.reported():
        show(subject)


def _rule(defaults: Settings, name: str) -> Rule:
    rule = defaults.rules()[name]
    return replace(rule, default=getattr(defaults, name))


def _bound(
    key: str, current: object, to_link: Callable[[Any], object] = lambda shown: shown
) -> dict[str, Any]:
    """The widget arguments that show `current`, and write each change to the link."""
    state = st.session_state
    widget_key = key if key in link.SHARED_KEYS else f"{link.page()}.{key}"
    set_by_user: set[str] = state.setdefault("set_by_user", set())
    # A widget in a closed popover misses what it is sent, so it is sent its value on every run.
    # Once the user has set it, the browser knows the value, and may already have a newer one.
    if widget_key not in set_by_user or widget_key not in state or state[widget_key] != current:
        state[widget_key] = current
        set_by_user.discard(widget_key)

    def remember() -> None:
        set_by_user.add(widget_key)
        link.put(key, to_link(state[widget_key]))

    return {"key": widget_key, "on_change": remember}
