"""The start page: what this is, the labs, and the path of lessons through them."""

from collections.abc import Iterable

import streamlit as st

from lmcore.paths import HOME
from pages.parts import lesson
from pages.teaching import course, labs


def lesson_list(names: Iterable[str], first_number: int = 1) -> None:
    with st.container(gap="xxsmall"):
        for number, name in enumerate(names, first_number):
            entry = course.lessons()[name]
            with st.expander(f"{number}\\. {entry.title}", expanded=name == lesson.suggested()):
                st.markdown(entry.question)
                with st.container(horizontal=True, gap="xsmall"):
                    lesson.ask(name)


st.title("Language Model Lab", anchor=False)
st.markdown(
    "How does a computer learn to predict a word, or what a word means? Open a lab, or follow the "
    "lessons from the first: **pick an answer**, then see whether you were right."
)
if course.own_lessons():
    with st.card("Your course", icon=":material/bookmark:", height="content"):
        lesson_list(course.own_lessons())

path = [name for name in course.lessons() if name not in course.own_lessons()]
for column, (page, lab) in zip(st.columns(len(labs.LABS)), labs.LABS.items(), strict=True):
    with column:
        with st.card(lab.title, icon=lab.icon, elevated=True, height="content"):
            st.image(HOME / "pages" / "pictures" / f"{page}.svg", width="stretch", alt=lab.sketch)
            st.markdown(lab.summary)
            if st.button(f"Open the {page} lab", type="primary", icon=":material/arrow_forward:"):
                st.switch_page(labs.script(page))
        names = [name for name in path if course.lessons()[name].page == page]
        lesson_list(names, path.index(names[0]) + 1)

st.caption("Every lab also runs on your own text: upload it in the bar at the top of its page.")
