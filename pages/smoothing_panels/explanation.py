"""One cell under each smoother: the formula, the real counts, and each back-off step."""

import streamlit as st

from lmcore.ngram import Model, explain
from lmcore.ngram.analysis.explanation import Explanation, ExplanationStep
from lmcore.ngram.typed import typed_word
from pages.parts import messages
from pages.smoothing_panels import cell
from pages.smoothing_panels.study import Study


def show(study: Study) -> None:
    with st.container(horizontal=True):
        history = cell.ask_history(study)
        typed = cell.ask_word(study)
    word = typed_word(typed or cell.texts(study)[1], study.train)
    cell.mention_unknown(study, [*history, word])
    models = study.comparison.models.values()
    explanations = [explain(model, word, history) for model in models]
    with st.grid(2, min_column_width=440):
        for model, explanation in zip(models, explanations, strict=True):
            _card(model, explanation)


def _card(model: Model, explanation: Explanation) -> None:
    with st.card(f"{model.title}: {explanation.probability:.5g}"):
        st.caption(model.idea)
        for depth, step in enumerate(explanation.steps):
            # Inline formulas wrap on a narrow screen, where displayed ones would be cut off.
            lines = (rf"$\small\displaystyle {line}$" for line in step.latex)
            st.markdown("\n\n".join([_heading(step, depth, model), *lines]))
            if step.definitions:
                st.expander("What the symbols mean", type="compact").markdown(_glossary(step))


def _heading(step: ExplanationStep, depth: int, model: Model) -> str:
    history = f"h = {messages.code(' '.join(step.history))}" if step.history else "no history"
    heading = f"One step down, with {history}" if depth else f"With {history}"
    if step.term:
        return f"{heading}:"
    if model.backs_off:
        return f"{heading}, which training never saw, so the shorter history decides:"
    outcome = "every word gets 1/V" if step.probability else "no word is possible"
    return f"{heading}, which training never saw, so {outcome}:"


def _glossary(step: ExplanationStep) -> str:
    return "\n".join(
        f"- ${' = '.join(filter(None, [d.symbol, d.working, d.number]))}$: {d.meaning}"
        for d in step.definitions
    )
