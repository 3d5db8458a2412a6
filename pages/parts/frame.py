"""What surrounds every page: the navigation, the bar, notes on the link, and the open lesson."""

import streamlit as st

from lmcore.paths import HOME
from pages.parts import bar, corpus_choice, lesson, messages
from pages.server import memory, tabs
from pages.state import link
from pages.teaching import labs
from pages.teaching.labs import LABS

START, CORPUS = "lessons", "corpus"
ALIASES = ("start", "lessons")


def show() -> None:
    tabs.check_in()
    st.set_page_config(page_icon=HOME / "pages" / "pictures" / "icon.svg", layout="wide")
    st.html(HOME / "pages" / "style.css")
    page = st.navigation(_pages(), position="top")
    name = page.url_path if page.url_path in (*LABS, CORPUS) else START
    link.enter(name)
    if link.page() != name:  # A lesson's name opens it from any page.
        st.switch_page(labs.script(link.page()), query_params=link.choices().address)

    notes = st.container()
    with memory.budget().one_turn(), messages.reported():
        if name != START:
            bar.begin(corpus_choice.opening_text())
            link.publish()
            lesson.banner()
        page.run()
    link.publish()
    for note in link.choices().notes:
        notes.warning(messages.plain(note), icon=":material/link_off:")
    st.html(HOME / "pages" / "history.html", unsafe_allow_javascript=True)


def _pages() -> list[st.Page]:
    start = labs.script(START)
    return [
        st.Page(start, title="Start", icon=":material/school:", url_path="home", default=True),
        *(st.Page(labs.script(name), title=lab.title, icon=lab.icon) for name, lab in LABS.items()),
        st.Page(labs.script(CORPUS), title="Corpus", icon=":material/description:"),
        # The default page has no path of its own, so these are hidden ways in.
        *(st.Page(start, title="Start", url_path=path, visibility="hidden") for path in ALIASES),
    ]
