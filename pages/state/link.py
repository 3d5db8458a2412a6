"""This tab's `Choices`, mirrored in the address bar so that a link reproduces a view.

Streamlit's own binding is not used, because it writes labels into the URL, and rewording one would
break a teacher's links.
"""

import streamlit as st

from pages.server import tabs
from pages.state.choices import Choices
from pages.teaching import course


def choices() -> Choices:
    return st.session_state.setdefault("choices", Choices())


def enter(page: str) -> None:
    """Start a run of `page`. A new tab takes its state from the URL, and so does Back."""
    st.session_state["followed a link"] = not choices().page or tabs.came_by_history()
    if st.session_state["followed a link"]:
        _follow(page, st.query_params.to_dict())
    else:
        choices().turn_to(page)


def publish() -> None:
    """Write the address. A link that was just followed stays, or Back could not get past it."""
    address = choices().address
    if not st.session_state["followed a link"] and address != st.query_params.to_dict():
        st.query_params.from_dict(address)


def page() -> str:
    return choices().page


def get(key: str) -> str | None:
    return choices().get(key)


def put(key: str, value: object) -> None:
    """Set a control's value from a callback. None restores its default."""
    choices().put(key, None if value is None else _as_text(value))
    if tabs.is_fragment_run():  # A whole run publishes once, so that Back undoes one click.
        st.query_params.from_dict(choices().address)


def put_for(page: str, key: str, value: object) -> None:
    choices().put_for(page, key, _as_text(value))


def reject(key: str, requirement: str) -> None:
    """Drop a value that is not allowed, and tell the user."""
    choices().reject(key, _left_out(key, get(key), requirement))


def _follow(page: str, address: dict[str, str]) -> None:
    state, name = choices(), address.pop("lesson", None)
    lesson = course.lessons().get(name or "")
    if not (name and lesson):
        state.follow(page, address)
        if name:
            state.notes.append(_left_out("lesson", name, "a lesson from the start page"))
        return
    # An address that names its text has all its settings. Any other adds to the lesson's own.
    inherited = ["tab"] if "sample" in address else lesson.link
    address = {key: text for key, text in lesson.link.items() if key in inherited} | address
    if state.lesson and state.lesson.name == name:
        state.follow_lesson(address)
    else:
        state.open_lesson(name, lesson.page, address)


def _left_out(key: str, text: str | None, requirement: str) -> str:
    return (
        f"The link's {key}={text} was left out, and the default is used: it must be {requirement}."
    )


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return ",".join(value) if isinstance(value, list | tuple) else str(value)
