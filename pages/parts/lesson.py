"""Lessons: predict, see it on the real page, then read why. They are written in lessons.toml."""

import tomllib
from dataclasses import dataclass

import streamlit as st

from lmcore.paths import HOME
from pages.parts import corpus_choice
from pages.state import link


@dataclass(frozen=True)
class Lesson:
    title: str
    page: str
    link: dict[str, str]  # the state to open, as in a URL
    question: str
    options: list[str]
    answer: str
    look: str
    explanation: str
    evidence: str = ""


def _read() -> dict[str, Lesson]:
    paths = sorted((HOME / "pages").glob("lessons*.toml"))
    tables = tomllib.loads("\n".join(path.read_text(encoding="utf-8") for path in paths))
    return {name: Lesson(**table) for name, table in tables.items()}


LESSONS = _read()


def begin(name: str, prediction: str) -> None:
    lesson = LESSONS[name]
    st.session_state.setdefault("predictions", {})[name] = prediction
    corpus_choice.use_sample()
    link.replace(lesson.page, lesson.link | {"lesson": name})
    st.switch_page(HOME / "pages" / f"{lesson.page}.py")


def open_here() -> str | None:
    """The name of the open lesson, if it is about this page."""
    name = link.get("lesson")
    return name if name in LESSONS and LESSONS[name].page == link.page() else None


def end() -> None:
    """Close any lesson, and undo its settings: some of them are bad on purpose."""
    name = link.get("lesson")
    if name in LESSONS:
        link.withdraw(LESSONS[name].page, LESSONS[name].link | {"lesson": name})


def banner() -> None:
    """The open lesson's question, pinned so that it stays in view while the student scrolls."""
    if link.get("lesson") not in (None, *LESSONS):
        link.reject("lesson", "one of " + ", ".join(LESSONS))
    name = open_here()
    if name is None:
        return
    if corpus_choice.chosen().sample != LESSONS[name].link["sample"]:
        end()  # The question is not true of another text.
        return
    lesson, prediction = LESSONS[name], st.session_state.get("predictions", {}).get(name)
    question, buttons = st.bottom.columns([4, 1], vertical_alignment="center")
    said = f" You said: *{prediction}*." if prediction else ""
    question.info(f"**{lesson.question}**{said} {lesson.look}", icon=":material/school:")
    with buttons.container(horizontal=True, vertical_alignment="center"):
        with st.popover("Explain", type="primary"):
            verdict = "You were right: " if prediction == lesson.answer else "The answer: "
            st.markdown(f"{verdict}**{lesson.answer}**.\n\n{lesson.explanation}", width=520)
            st.page_link(HOME / "pages" / "lessons.py", label="More lessons")
        st.button("Close", type="tertiary", on_click=end)
