"""One probability's working: the formula, the real counts, each step down, and each sum opened."""

from html import escape

import streamlit as st

from lmcore import ngram
from lmcore.ngram.working import ExplanationStep
from lmcore.term import Definition
from pages.parts import messages


def show(model: ngram.LanguageModel, word: str, history: str, titled: bool = False) -> None:
    explanation = ngram.explain(model, word, history)
    steps = explanation.steps
    heading = [f"**{model.title}: {explanation.probability:.5g}**"] if titled else []
    vocabulary = f":gray[{escape(explanation.vocabulary)}]"
    lines = [line for depth, step in enumerate(steps) for line in _step(step, depth)]
    st.markdown("\n\n".join([" &emsp; ".join([*heading, vocabulary]), *lines]))
    if not any(step.definitions for step in steps):
        return
    # The sums are worked out and typeset only for someone who opens them.
    symbols = st.expander(
        "What the symbols mean", type="compact", key=f"symbols of {model.name}", on_change="rerun"
    )
    if symbols.open:
        symbols.markdown("\n\n".join([model.idea, *map(_glossary, steps)]))


def formula(latex: str) -> str:
    """Inline formulas wrap in a narrow column, where displayed ones would be cut off."""
    return rf"$\small\displaystyle {latex}$"


def _step(step: ExplanationStep, depth: int) -> list[str]:
    heading = [f":gray[One step down, with] {_history(step)}"] if depth else []
    remark = [messages.plain(step.remark)] if step.remark else []
    return [*heading, *remark, *map(formula, step.latex)]


def _history(step: ExplanationStep) -> str:
    return f"h = {messages.code(' '.join(step.history))}" if step.history else "no history"


def _glossary(step: ExplanationStep) -> str:
    return "\n".join([f"With {_history(step)}:", *map(_entry, step.definitions)])


def _entry(definition: Definition) -> str:
    parts = (f"    - {messages.plain(part.label)}: ${part.latex}$" for part in definition.parts)
    return "\n".join([f"- ${definition.latex}$: {messages.plain(definition.meaning)}", *parts])
