"""One probability's working: the formula, the real counts, each step down, and each sum opened."""

import re
from collections.abc import Sequence
from html import escape

import streamlit as st

from lmcore import ngram
from lmcore.ngram.working import ExplanationStep
from lmcore.term import Definition
from pages.parts import messages

# A line may break before an equals sign, and never inside P(w | h).
_CONDITIONAL = re.compile(r"\(w \\mid h'?\)")
_BRACED, _EQUALS = r"{\g<0>}", r" \allowbreak=\nobreak "


def show(
    model: ngram.LanguageModel,
    word: str,
    history: str | Sequence[str],
    titled: bool = False,
    alone: bool = True,
) -> None:
    """Among others, a working leaves it to them all to say once what V holds."""
    explanation = ngram.explain(model, word, history)
    steps = explanation.steps
    heading = [f"**{model.title}: {explanation.probability:.5g}**"] * titled
    heading += [vocabulary(model.lexicon)] * alone
    lines = [" &emsp; ".join(heading)] if heading else []
    for above, step in zip([None, *steps], steps, strict=False):
        lines += _step(step, above)
    st.markdown("  \n".join(lines))
    if any(step.definitions for step in steps) and st.button(
        "Open every number", f"open {model.name}", type="tertiary", icon=":material/open_in_full:"
    ):
        heading = [messages.code(explanation.heading), vocabulary(model.lexicon)]
        _in_full("  \n".join([*heading, model.idea]), list(map(_opened, steps)))


def vocabulary(lexicon: ngram.Lexicon) -> str:
    return f":gray[{escape(lexicon.description)}]"


def formula(latex: str) -> str:
    """Inline formulas wrap in a narrow column, where displayed ones would be cut off."""
    return rf"$\small\displaystyle {_CONDITIONAL.sub(_BRACED, latex).replace(' = ', _EQUALS)}$"


def _step(step: ExplanationStep, above: ExplanationStep | None) -> list[str]:
    heading, latex = [], step.latex
    if above:
        is_same = len(latex) > 1 and latex[0] == above.latex[0]
        heading = [f":gray[One step down{', likewise' * is_same}, with] {_history(step)}"]
        latex = latex[is_same:]
    remark = [messages.plain(step.remark)] if step.remark else []
    return [*heading, *remark, *map(formula, latex)]


def _history(step: ExplanationStep) -> str:
    return f"h = {messages.code(' '.join(step.history))}" if step.history else "no history"


@st.dialog("The working in full", width="large")
def _in_full(heading: str, steps: list[tuple[str, str]]) -> None:
    """It takes only text, because Streamlit keeps a dialog's arguments."""
    st.markdown(heading)
    for formulas, symbols in steps:
        left, right = st.container(border=True).columns([2, 3], gap="medium")
        left.markdown(formulas)
        right.markdown(symbols)


def _opened(step: ExplanationStep) -> tuple[str, str]:
    """A step's formulas, and what each of their symbols stands for."""
    formulas = "  \n".join([f"With {_history(step)}:", *_step(step, above=None)])
    return formulas, "\n".join(map(_entry, step.definitions))


def _entry(definition: Definition) -> str:
    parts = (
        f"    - {messages.plain(part.label)}: {formula(part.latex)}" for part in definition.parts
    )
    return "\n".join(
        [f"- {formula(definition.latex)}: {messages.plain(definition.meaning)}", *parts]
    )
