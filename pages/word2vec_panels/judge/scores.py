"""Scores: on the answer key, on the course's questions, or on the user's own."""

import streamlit as st

from lmcore.plots.tables.listing import Listing
from lmcore.plots.word2vec.vectors import ratings_scatter
from lmcore.word2vec import Questions, Score, Vectors, evaluate
from lmcore.word2vec.analysis.evaluation import MEASURES, format_score
from lmcore.word2vec.analysis.question_columns import KINDS, Kind
from lmcore.word2vec.analysis.questions import MAX_QUESTIONS
from pages.parts import controls, messages, panels, uploads
from pages.server import cache
from pages.word2vec_panels import own_files, sources
from pages.word2vec_panels.lab import Word2vecLab

ROWS_SHOWN = 200
FORMATS = f"""One question a line, up to {MAX_QUESTIONS:,}, with commas, tabs or spaces between:
rated pairs (`cat,dog,8.5`), analogies (`man woman king queen`), or triples of a word, a closer
word and a further one (`cat,dog,car`)."""


def show(lab: Word2vecLab) -> None:
    left, right = st.columns([4, 8], gap="medium")
    with left.container(gap="xsmall"):
        _choose_questions(lab)
    with right.container(key="scores", gap="xsmall"):
        vectors = sources.chosen(lab).vectors
        if not lab.questions:
            st.info("This text has no answer key. Add a file of questions to score its vectors.")
        elif not vectors.diverged:
            _report(scored(vectors, lab.questions.questions))


def scored(vectors: Vectors, questions: Questions) -> Score:
    with messages.progress_bar() as progress:
        return cache.private().get(
            ("score", questions.digest, vectors.digest),
            lambda: evaluate(vectors, questions, progress),
        )


def _choose_questions(lab: Word2vecLab) -> None:
    files = own_files.current()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        controls.control("questions", own_files.questions_rule(lab.answer_key))
        if lab.questions and lab.questions is files.questions:
            st.button("Remove", on_click=files.remove_questions)
    if lab.questions:
        questions = lab.questions.questions
        st.markdown(messages.plain(f"{questions.description} {questions.note}"))
        _tracking_note(lab, questions)
    if files.unclear:
        _ask_for_kind(files, files.unclear)
    uploads.uploader(
        "question file", "A file of questions", lambda given: files.take_questions(given[0])
    )
    st.caption(FORMATS)


def _ask_for_kind(files: own_files.OwnFiles, unclear: own_files.Unclear) -> None:
    def answer(kind: Kind) -> None:
        with messages.reported():
            files.take_questions(unclear.upload, kind)

    with st.container(border=True, gap="xsmall"):
        st.markdown(f"Which kind of questions does {messages.code(unclear.upload.name)} hold?")
        with st.container(horizontal=True, gap="xsmall"):
            for kind in unclear.kinds:
                st.button(KINDS[kind], type="primary", on_click=answer, args=(kind,))
            st.button("Cancel", on_click=setattr, args=(files, "unclear", None))


def _tracking_note(lab: Word2vecLab, questions: Questions) -> None:
    if lab.runs.phase == "refused":
        return
    if lab.runs.current.details != questions:
        st.caption("Reset and train again to follow this score as training goes.")
    elif lab.player.run.questions is None:
        st.caption("These questions take too long to be scored while training goes on.")


def _report(score: Score) -> None:
    kind = score.questions.kind
    with st.container(horizontal=True):
        st.metric(MEASURES[kind], format_score(kind, score.value), width=220)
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
            key="ratings",
            height=340,
        )
    else:
        _right_and_wrong(score)


def _right_and_wrong(score: Score) -> None:
    left, right = (column.container(height=380, border=False) for column in st.columns(2))
    sections = [
        [name or "all", *(f"{count:,}" for count in counts)]
        for name, counts in list(score.sections().items())[:ROWS_SHOWN]
    ]
    with left:
        table = Listing(["Section", "Right", "Asked", "In the file"], sections, "By section")
        panels.chart(table, "How many questions of each section were answered right.")
    if mistakes := score.mistakes():
        rows = [[" ".join(question), answer] for question, answer in mistakes[:ROWS_SHOWN]]
        title = f"{len(rows):,} of the {len(mistakes):,} mistakes"
        with right:
            table = Listing(["Question", "The vectors chose"], rows, title, worded=2)
            panels.chart(table, "The questions that were answered wrongly.")
