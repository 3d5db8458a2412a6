"""Judge it: scores on the answer key, and on the user's own questions."""

import pandas as pd
import streamlit as st

from lmcore.plots.vectors import ratings_scatter
from lmcore.word2vec import Score, evaluate, read_questions
from lmcore.word2vec.analysis.evaluation import MEASURES
from lmcore.word2vec.analysis.questions import MAX_QUESTIONS
from pages.parts import messages, panels
from pages.server import cache
from pages.word2vec_panels import commentary, sources, uploads
from pages.word2vec_panels.lab import Lab

MISTAKES_SHOWN = 200
FORMATS = f"""One question a line, up to {MAX_QUESTIONS:,}, with commas, tabs or spaces between:
rated pairs (`cat,dog,8.5`), analogies (`man woman king queen`), or triples of a word, a closer
word and a further one (`cat,dog,car`)."""


def show(lab: Lab) -> None:
    session, subject = lab.files, sources.picker(lab)
    if subject.answer_key:
        st.subheader("The small world's answer key", anchor=False)
        _report(evaluate(subject.vectors, subject.answer_key.analogies))

    st.subheader("Your own questions", anchor=False)
    st.caption(FORMATS)
    uploads.file_into("questions", "A file of questions", read_questions)
    if session.questions:
        name, questions = session.questions
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"{messages.code(name)} holds {len(questions.rows):,} {questions.kind}. "
                f"{questions.note}",
                width="content",
            )
            st.button("Remove", on_click=setattr, args=(session, "questions", None))
        with messages.progress_bar() as progress:
            score = cache.private().get(
                ("word2vec score", questions, subject.vectors.matrix.tobytes()),
                lambda: evaluate(subject.vectors, questions, progress),
            )
        _report(score)


def _report(score: Score) -> None:
    kind = score.questions.kind
    with st.container(horizontal=True):
        st.metric(MEASURES[kind], commentary.formatted_score(kind, score.value), width=220)
        st.metric(
            "Coverage",
            f"{score.covered:,} of {score.total:,} ({score.coverage:.0%})",
            help="A question is left out unless all its words have vectors.",
        )
    if not score.covered:
        st.info("No question has vectors for all its words, so there is nothing to score.")
    elif kind == "pairs":
        panels.chart(
            ratings_scatter(score),
            "Scatter plot of each pair's cosine against its rating.",
            "The score compares the two rankings: 1 is the same order, and 0 is no relation.",
        )
    else:
        _right_and_wrong(score)


def _right_and_wrong(score: Score) -> None:
    left, right = st.columns(2)
    sections = [(name or "all", *counts) for name, counts in score.sections().items()]
    left.dataframe(
        pd.DataFrame(sections, columns=["Section", "Right", "Asked", "In the file"]),
        hide_index=True,
        alt="How many questions of each section were answered right",
    )
    mistakes = [(" ".join(row), answer) for row, answer in score.mistakes()]
    if mistakes:
        table = pd.DataFrame(mistakes[:MISTAKES_SHOWN], columns=["Question", "The vectors chose"])
        right.dataframe(table, hide_index=True, height=212, alt="The questions answered wrongly")
        right.caption(f"{len(table):,} of the {len(mistakes):,} mistakes.")
