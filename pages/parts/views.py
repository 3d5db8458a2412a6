"""A page's views, chosen on one line. A view has one or more panels, and a link names the panel."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import streamlit as st

from lmcore.settings import Rule
from pages.parts import controls, messages
from pages.state import link

T = TypeVar("T")
Views = Mapping[str, Mapping[str, tuple[str, Callable[[T], None]]]]
"""A view's title -> each of its panels' name -> that panel's title, and what draws it."""


def current(views: Views[T]) -> str:
    """The open panel's name."""
    titles = {name: title for panels in views.values() for name, (title, _) in panels.items()}
    return controls.value("tab", Rule(str, next(iter(titles)), "Tab", "", choices=titles))


def show(views: Views[T], subject: T, beside: Callable[[], None] | None = None) -> None:
    """Run the open panel on `subject`. `beside` draws at the far end of the views' line."""
    name = current(views)
    view = next(title for title, panels in views.items() if name in panels)
    panels = views[view]
    last_open: dict[str, str] = st.session_state.setdefault(f"{link.page()} panels", {})
    last_open[view] = name

    def open_view(title: str) -> None:
        link.put("tab", last_open.get(title) or next(iter(views[title])))

    with st.container(key="views", horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "View",
            list(views),
            default=view,
            required=True,
            label_visibility="collapsed",
            **controls.bound("views", view, open_view),
        )
        with st.container(width="content"):
            if len(panels) > 1:
                st.pills(
                    "Panel",
                    list(panels),
                    default=name,
                    format_func=lambda panel: panels[panel][0],
                    required=True,
                    label_visibility="collapsed",
                    **controls.bound(f"panels of {view}", name, lambda to: link.put("tab", to)),
                )
        if beside:
            st.space("stretch")
            beside()
    with st.container(key="panel", gap="xsmall"), messages.reported():
        panels[name][1](subject)
