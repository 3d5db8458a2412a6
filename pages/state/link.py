"""The state of the controls, kept as the text that the URL shows, so a link reproduces a view.

Only what the user has set is stored. Each page has its own values; those about the corpus and the
lesson are shared. Streamlit's own binding is not used, because it writes labels into the URL, and
rewording one would break a teacher's links.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lmcore.text import Preparation

SHARED_KEYS = {"sample", "lesson", *Preparation.rules()}


@dataclass
class _Links:
    page: str = ""
    own: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    shared: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def holding(self, key: str) -> dict[str, str]:
        return self.shared if key in SHARED_KEYS else self.own[self.page]


def _links() -> _Links:
    return st.session_state.setdefault("links", _Links())


def enter(page: str) -> None:
    """Start a run of `page`. A new session takes its state from the URL, and so does Back."""
    context = get_script_run_ctx()
    if not _links().page or (context and context.is_history_navigation):
        replace(page, st.query_params.to_dict())
    _links().page = page
    _publish()


def replace(page: str, values: Mapping[str, str]) -> None:
    """Put `page` and the corpus in the state that a link with these values would open."""
    _links().shared = {key: text for key, text in values.items() if key in SHARED_KEYS}
    _links().own[page] = {key: text for key, text in values.items() if key not in SHARED_KEYS}


def withdraw(page: str, values: Mapping[str, str]) -> None:
    """Take back those of `replace`'s values that the user has not changed since."""
    for held in (_links().shared, _links().own[page]):
        for key in [key for key in values if held.get(key) == values[key]]:
            del held[key]
    _publish()


def page() -> str:
    return _links().page


def get(key: str) -> str | None:
    return _links().holding(key).get(key)


def put(key: str, value: object) -> None:
    """Set a control's value from a callback. None restores its default."""
    if value is None:
        _links().holding(key).pop(key, None)
    else:
        _links().holding(key)[key] = _as_text(value)
    _publish()


def reject(key: str, requirement: str) -> None:
    """Drop a bad or stale value, and tell the user."""
    _links().notes.append(
        f"The link's {key}={get(key)} was left out, and the default is used: "
        f"it must be {requirement}."
    )
    put(key, None)


def take_notes() -> list[str]:
    notes, _links().notes = _links().notes, []
    return notes


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return ",".join(value) if isinstance(value, list | tuple) else str(value)


def _publish() -> None:
    values = _links().shared | _links().own[page()]
    if values != st.query_params.to_dict():
        st.query_params.from_dict(values)
