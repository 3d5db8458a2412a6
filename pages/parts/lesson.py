"""Taking a lesson: predict, see it on the real page, then read why."""

import streamlit as st

from pages.parts import bar
from pages.state import link
from pages.state.choices import LessonVisit
from pages.teaching import course, labs
from pages.teaching.lesson_file import Lesson


def visit() -> LessonVisit | None:
    """The open lesson. It is another object each time that a lesson is opened."""
    return link.choices().lesson


def suggested() -> str | None:
    """The lesson after the one last taken, or else the first."""
    last = st.session_state.get("last lesson")
    return _after(last) if last else next(iter(course.own_lessons() or course.lessons()))


def ask(name: str) -> None:
    """A button for each of a lesson's options. Any of them opens it."""
    for option in course.lessons()[name].options:
        if st.button(option, f"{name}: {option}", size="medium"):
            _begin(name, option)


def banner() -> None:
    """The open lesson, pinned so that it stays in view."""
    if not (opened := visit()):
        return
    lesson, following = course.lessons()[opened.name], _after(opened.name)
    with st.bottom.container(key="lesson", horizontal=True, vertical_alignment="center"):
        with st.container(key="lesson-text"):
            st.markdown(_words(opened, lesson, following))
        with st.container(horizontal=True, width="content", gap="xsmall"):
            if opened.showing == "next" and following:
                ask(following)
            elif opened.showing == "answer":
                _turn_button(opened, "Question", "question")
            else:
                _turn_button(opened, "Explain", "answer", is_main=True)
            if following and opened.showing != "next":
                _turn_button(opened, "Next", "next", is_main=opened.showing == "answer")
            st.button("Close", type="tertiary", size="medium", on_click=link.choices().close_lesson)


def _words(opened: LessonVisit, lesson: Lesson, following: str | None) -> str:
    if opened.showing == "next" and following:
        upcoming = course.lessons()[following]
        return f"Next: *{upcoming.title}* **{upcoming.question}**"
    if opened.showing == "answer":
        verdict = "You were right" if opened.prediction == lesson.answer else "The answer"
        return f"{verdict}: **{lesson.answer}**. {lesson.explanation}"
    said = f" You said: *{opened.prediction}*." if opened.prediction else ""
    return f":material/school: **{lesson.question}**{said} {lesson.look}"


def _turn_button(opened: LessonVisit, label: str, to: str, is_main: bool = False) -> None:
    st.button(
        label,
        type="primary" if is_main else "secondary",
        size="medium",
        on_click=setattr,
        args=(opened, "showing", to),
    )


def _after(name: str) -> str | None:
    """The next on the path. A course's lessons are a path of their own."""
    own = course.own_lessons()
    path = [other for other in course.lessons() if (other in own) == (name in own)]
    return next(iter(path[path.index(name) + 1 :]), None)


def _begin(name: str, prediction: str) -> None:
    lesson = course.lessons()[name]
    link.choices().open_lesson(name, lesson.page, lesson.link, prediction)
    st.session_state["last lesson"] = name
    bar.close_drawer()
    st.switch_page(labs.script(lesson.page), query_params=link.choices().address)
