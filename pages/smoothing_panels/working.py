"""One probability's working: the formula, the real counts, each step down, and each sum opened."""

import re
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
    model: ngram.LanguageModel, word: str, history: str, titled: bool = False, alone: bool = True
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
    if not any(step.definitions for step in steps):
        return
    # The sums are worked out and typeset only for someone who opens them.
    key = f"symbols of {model.name}"
    symbols = st.expander("What the symbols mean", type="compact", key=key, on_change="rerun")
    if symbols.open:
        symbols.markdown("\n\n".join([model.idea, *map(_glossary, steps)]))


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


def _glossary(step: ExplanationStep) -> str:
    return "\n".join([f"With {_history(step)}:", *map(_entry, step.definitions)])


def _entry(definition: Definition) -> str:
    parts = (f"    - {messages.plain(part.label)}: ${part.latex}$" for part in definition.parts)
    return "\n".join([f"- ${definition.latex}$: {messages.plain(definition.meaning)}", *parts])
