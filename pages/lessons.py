"""The start page: what this is, the two labs, and the lessons."""

import streamlit as st

from lmcore.paths import HOME
from pages.parts import first_paint, lesson

LABS = {
    "smoothing": (
        "Smoothing",
        ":material/grid_on:",
        "A sketch of a table of counts with gaps, and of the same table with the gaps filled",
        "Count which word follows which, and decide what to give the words you never saw. "
        "Six smoothers compete on the same text, and any probability opens into its formula.",
    ),
    "word2vec": (
        "word2vec",
        ":material/scatter_plot:",
        "A sketch of a word map, with parallel arrows from man to king and from woman to queen",
        "Watch words drift into neighbourhoods as a real model trains. "
        "Pause it, step inside one update, and ask it for king − man + woman.",
    ),
}

lesson.end()
st.title("Language Model Lab", anchor=False)
st.markdown(
    "How does a computer learn to predict a word, or what a word means? Open a lab, or take a "
    "lesson: **pick an answer**, then see whether you were right."
)

for column, (page, (title, icon, picture, summary)) in zip(
    st.columns(2), LABS.items(), strict=True
):
    with column:
        with st.card(title, icon=icon, elevated=True, height="content"):
            st.image(HOME / "pages" / "pictures" / f"{page}.svg", width="stretch", alt=picture)
            st.markdown(summary)
            if st.button(f"Open the {page} lab", type="primary", icon=":material/arrow_forward:"):
                st.switch_page(HOME / "pages" / f"{page}.py")
        for name, entry in lesson.LESSONS.items():
            if entry.page != page:
                continue
            with st.card(entry.title, height="content"):
                st.markdown(entry.question)
                with st.container(horizontal=True):
                    for option in entry.options:
                        if st.button(option, key=f"{name}: {option}", size="medium"):
                            lesson.begin(name, option)

st.caption("Both labs also run on your own text: upload it in the sidebar, or on the Corpus page.")
first_paint.load_plotly()
