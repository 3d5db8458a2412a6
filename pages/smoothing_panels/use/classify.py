"""Classifying with the smoothers: how often each is right, and what tipped one document."""

from dataclasses import replace
from functools import partial

import streamlit as st

from lmcore import ngram
from lmcore.ngram.classification.classes import unlabelled_note
from lmcore.ngram.classification.priors import NAMED_PRIORS
from lmcore.plots.ngram.classification import (
    ShadedDocument,
    accuracy_bars,
    clue_bars,
    confusion_matrix,
)
from lmcore.progress import Progress
from lmcore.settings import Rule
from lmcore.text import Preparation
from pages.parts import controls, messages, panels
from pages.smoothing_panels.study import Study
from pages.smoothing_panels.use.classify_texts import ClassTexts
from pages.state import link

LONGEST_DOCUMENT = 2000  # characters; it travels in the link
PRIORS_HELP = (
    "How likely each class is before the document is read: all alike, or its share of the "
    "training documents."
)


def show(study: Study) -> None:
    left, right = st.columns([5, 6], gap="medium")
    with left.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            controls.setting(Preparation(), "unit", width=135)
            priors = controls.choice("priors", "Priors", PRIORS_HELP, NAMED_PRIORS, width=115)
            texts = ClassTexts.ask(study.text)
        compared = _compared(study, texts).with_priors(priors)
        for note in _notes(texts, compared):
            st.caption(messages.plain(note))
        smoother = link.get("classifier")
        if smoother not in compared.classifiers:
            smoother = next(iter(compared.classifiers))
        panels.chart(
            accuracy_bars(compared, smoother),
            "Each smoother's accuracy",
            on_pick=partial(link.put, "classifier"),
        )
    with right.container(gap="xsmall", key="verdict"):
        number = _document(compared, smoother)
    with left.container(gap="xsmall"):
        firsts = compared.next_in_each_cell(smoother, after=-1 if number is None else number)
        panels.chart(
            confusion_matrix(compared, smoother, number),
            "The confusion matrix",
            "Click a bar to choose a smoother, and a cell to read what it counts. Each accuracy "
            f"is uncertain by up to {100 * compared.uncertainty:.0f} points either way.",
            on_pick=partial(_open_cell, firsts),
        )
    if own_notes := compared.classifiers[smoother].notes:
        with st.expander(f"Notes on {compared.classifiers[smoother].title}"):
            st.markdown("\n\n".join(map(messages.plain, own_notes)))
    with st.expander("Do this in a notebook or on the command line"):
        request, files = study.request, {one.name: one.content for one in study.text.files}
        if vocabulary := request.settings.vocabulary:
            files["vocabulary.txt"] = str(vocabulary).encode()
        panels.reproduce(texts.python(request, priors), texts.command(request, priors), files)


def _compared(study: Study, texts: ClassTexts) -> ngram.ClassifierComparison:
    request = study.request

    def compare(progress: Progress) -> ngram.ClassifierComparison:
        train, test = texts.split(request, progress)
        return ngram.compare_classifiers(
            train, test, request.settings, request.smoothers, progress=progress
        )

    needs = texts.bytes_needed(request.settings.order)
    with messages.progress_bar() as progress:
        return study.cached(("classifiers", texts.rivals), partial(compare, progress), needs)


def _document(compared: ngram.ClassifierComparison, smoother: str) -> int | None:
    """Shows the typed document, or else a test document, whose number it returns."""
    total = len(compared.truth)
    rule = Rule(int, 1, "Or test document", "One of those that were held out.", (1, total))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        help_text = "It is prepared as the training text was."
        typed = controls.text("document", "Your document", help_text, max_chars=LONGEST_DOCUMENT)
        # Another text or test share may have fewer documents, which is no fault of the link.
        number = min(controls.value("held_out", replace(rule, limits=(1, 1e9))), total)
        controls.draw(rule, number, width=150, **controls.bound("held_out", number, _open))

    is_typed = bool(typed.strip())
    with messages.reported():
        document = typed if is_typed else compared.document(number - 1)
        verdict = compared.classifiers[smoother].classify(document)
        truth = "" if is_typed else compared.classes[compared.truth[number - 1]]
        panels.chart(ShadedDocument(verdict, truth), "Which tokens tipped the document")
        if (clues := clue_bars(verdict)).bars:
            panels.chart(clues, "The n-grams that weigh most")
        st.text(verdict.working)
    return None if is_typed else number - 1


def _open(number: int) -> None:
    link.put("held_out", number)
    link.put("document", None)


def _open_cell(documents: dict[tuple[int, int], int], _: str, row: int, column: int) -> None:
    if (row, column) in documents:
        _open(documents[row, column] + 1)


def _notes(texts: ClassTexts, compared: ngram.ClassifierComparison) -> list[str]:
    notes = compared.notes
    if not texts.rivals:
        notes += unlabelled_note(texts.text.corpus)
    if texts.text.test is not None and not texts.uses_test_text:
        notes.append(
            "Your test text is not labelled with these classes, so part of each class is held out."
        )
    return notes
