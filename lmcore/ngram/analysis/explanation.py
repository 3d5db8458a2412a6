"""One probability, opened up: the model's own arithmetic, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass

from lmcore import display
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.working import ExplanationStep
from lmcore.term import plain


@dataclass(frozen=True, repr=False)
class Explanation:
    title: str  # the model's
    word: str
    vocabulary: str  # what V holds
    steps: list[ExplanationStep]  # the full history first, then each shorter one it rests on

    @property
    def probability(self) -> float:
        return self.steps[0].probability

    @property
    def heading(self) -> str:
        top = self.steps[0]
        cell = " | ".join(filter(None, [self.word, " ".join(top.history)]))
        return f"{self.title}: {top.symbol[0]}({cell}) = {self.probability:.5g}"

    def __repr__(self) -> str:
        lines = [self.heading, self.vocabulary]
        for step in self.steps:
            lines += ["", _introduction(step), "  " + plain(" ".join(step.latex))]
            for definition in step.definitions:
                lines.append(f"    {plain(definition.latex)}: {definition.meaning}")
                lines += [f"      {part.label}: {plain(part.latex)}" for part in definition.parts]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        pieces = [display.paragraph(self.heading, bold=True), display.paragraph(self.vocabulary)]
        for step in self.steps:
            rows: list[tuple[str, str]] = []
            for definition in step.definitions:
                rows.append((definition.meaning, display.Formula(definition.latex)))
                rows += [(f"… {p.label}", display.Formula(p.latex)) for p in definition.parts]
            pieces += [display.paragraph(_introduction(step)), display.formulas(*step.latex)]
            pieces += [display.table(["Meaning", "Value"], rows)] * bool(rows)
        return "".join(pieces)


def explain(model: LanguageModel, word: str, after: str | Sequence[str] = ()) -> Explanation:
    """Where P(word | after) comes from."""
    lexicon = model.lexicon
    history, asked = lexicon.history(lexicon.read(after), model.order), lexicon.read_word(word)
    steps = model.steps(history, asked)
    return Explanation(model.title, lexicon.words[asked], lexicon.description, steps)


def _introduction(step: ExplanationStep) -> str:
    history = f"With h = {' '.join(step.history)}" if step.history else "With no history"
    return f"{history}. {step.remark}" if step.remark else f"{history}:"
