"""Language Model Lab. Start it with `streamlit run app.py`, or `lmcore app`."""

import streamlit as st

from lmcore.paths import HOME
from pages.server import housekeeping, warm_up

PAGES = {
    "lessons": ("Start", ":material/school:"),
    "smoothing": ("Smoothing", ":material/grid_on:"),
    "word2vec": ("word2vec", ":material/scatter_plot:"),
    "corpus": ("Corpus", ":material/description:"),
}
ICON = HOME / "pages" / "pictures" / "icon.svg"
# The lab's only CSS. The theme can't trim these margins, and a projector needs the room.
MARGINS = """<style>
[data-testid="stMainBlockContainer"] { padding-top: 4rem }
[data-testid="stBottomBlockContainer"] { padding-bottom: 1rem }
</style>"""


def _page(name: str, default: bool = False, hidden: bool = False) -> st.Page:
    title, icon = PAGES[name]
    return st.Page(
        HOME / "pages" / f"{name}.py",
        title=title,
        icon=icon,
        url_path="start" if default else name,
        default=default,
        visibility="hidden" if hidden else "visible",
    )


def main() -> None:
    warm_up.load_libraries()
    # Not at the top: the server would have to load numpy and Arrow before it could answer.
    from pages.parts import corpus_choice, first_paint, lesson, messages
    from pages.state import link

    st.set_page_config(page_icon=ICON, layout="wide", initial_sidebar_state=240)
    st.html(MARGINS)
    pages = [_page(name, default=name == "lessons") for name in PAGES]
    # The default page has no path of its own, so /lessons is a hidden second way in.
    page = st.navigation([*pages, _page("lessons", hidden=True)], position="top")
    name = page.url_path or "lessons"
    link.enter(name)

    notes = st.container()
    is_lab = name != "lessons"
    with first_paint.staged(is_lab), housekeeping.visit(), messages.reported():
        if is_lab:
            corpus_choice.sidebar(name)
            lesson.banner()
        page.run()
    if not first_paint.is_on():
        for note in link.take_notes():
            notes.warning(messages.plain(note), icon=":material/link_off:")


# Without st.App, a deep link that is a server's first visit would skip this file.
app = st.App(main, lifespan=housekeeping.lifespan)
