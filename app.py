"""Language Model Lab. Start it with `streamlit run app.py`, or `lmcore app`."""

import streamlit as st

from lmcore.paths import HOME
from pages.parts import corpus_choice, link, messages

PAGES = {
    "lessons": ("Start", ":material/school:"),
    "smoothing": ("Smoothing", ":material/grid_on:"),
    "word2vec": ("word2vec", ":material/scatter_plot:"),
    "corpus": ("Corpus", ":material/description:"),
}


def main() -> None:
    st.set_page_config(page_icon=":material/science:", layout="wide", initial_sidebar_state=240)
    pages = {
        name: st.Page(HOME / "pages" / f"{name}.py", title=title, icon=icon)
        for name, (title, icon) in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    name = page.url_path or "lessons"
    link.enter(name)

    notes = st.container()
    with messages.reported():
        if name != "lessons":
            corpus_choice.sidebar(name)
        page.run()
    for note in link.take_notes():
        notes.warning(messages.plain(note), icon=":material/link_off:")


# Without st.App, a deep link that is a server's first visit would skip this file.
app = st.App(main)
