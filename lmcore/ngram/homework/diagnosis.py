"""Why is my answer different? Try each convention and each common slip, and see which gives it.

With enough guesses, one would match a short decimal by chance. So a cause is named only for a
fraction or for enough digits, and never for a value that rounding could have made from the lab's.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from lmcore import display
from lmcore.errors import LabError
from lmcore.ngram.analysis.explanation import explain
from lmcore.ngram.conventions import SWITCHES
from lmcore.ngram.fitting import fit
from lmcore.ngram.homework.answers import Answer
from lmcore.ngram.homework.perplexity_slips import perplexity, perplexity_slips
from lmcore.ngram.homework.slips import UNTRIED, Variant, has_variants, variants
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.scoring import HeldOutText
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers import Smoother
from lmcore.term import Term, latex_number, plain
from lmcore.text import Corpus

DIGITS_FOR = {1: 3, 2: 4}  # reasons in a cause -> the significant digits needed to name it
LAST_DIGIT_DRIFT = 2  # units, that rounding along the way can easily add up to

Finding = Literal["agrees", "rounding", "explained", "too short", "unexplained", "untried"]
_MESSAGES: dict[Finding, str] = {
    "agrees": "Your answer agrees with the lab's, {ours}, to the digits that you gave.",
    "rounding": "The lab has {ours}. Only the last digit differs, which rounding alone could do.",
    "explained": "The lab has {ours}. Your value comes out exactly in {ways}.",
    "too short": "The lab has {ours}. Give more digits, or a fraction, so that a cause can be told "
    "from chance.",
    "unexplained": "The lab has {ours}. No convention or common slip gives your value.",
    "untried": "The lab has {ours}. " + UNTRIED,
}


@dataclass(frozen=True)
class Cause:
    """One way of working, and the value that it gives."""

    convention: str  # plain text; empty if it is the one in use
    slip: str  # plain text; empty if there is none
    settings: NgramSettings  # with that convention
    value: float
    latex: list[str]

    @property
    def reasons(self) -> list[str]:
        return list(filter(None, [self.convention, self.slip]))

    @property
    def description(self) -> str:
        return " ".join(self.reasons)


@dataclass(frozen=True, repr=False)
class Diagnosis:
    verdict: Finding
    ours: Cause
    causes: Sequence[Cause] = ()

    @property
    def agrees(self) -> bool:
        return self.verdict == "agrees"

    @property
    def message(self) -> str:
        ways = "this way" if len(self.causes) == 1 else "any of these ways"
        ours = f"{self.ours.value:.6g}".replace("inf", "∞")
        return _MESSAGES[self.verdict].format(ours=ours, ways=ways)

    def __repr__(self) -> str:
        lines = [self.message]
        for cause in self.causes:
            lines += [cause.description, *(f"  {plain(line)}" for line in cause.latex)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        causes = (
            display.paragraph(c.description) + display.formulas(*c.latex) for c in self.causes
        )
        return display.paragraph(self.message, bold=True) + "".join(causes)


def why_different(
    answer: str | float | Fraction,
    train: Corpus,
    smoother: Smoother,
    word: str,
    after: str | Sequence[str] = (),
    settings: NgramSettings = NgramSettings(),
) -> Diagnosis:
    """What gives `answer` for P(word | after). Pass a decimal as text, to keep its last zeros."""

    def worked(variant: Variant) -> Iterator[Cause]:
        explanation = explain(variant.model, word, after)
        latex = [" ".join(step.latex) for step in explanation.steps]
        yield _cause(variant, explanation.probability, latex)

    return _diagnose(Answer.read(answer), train, smoother, settings, worked)


def why_different_perplexity(
    answer: str | float | Fraction,
    train: Corpus,
    test: Corpus | str,
    smoother: Smoother,
    settings: NgramSettings = NgramSettings(),
) -> Diagnosis:
    """What gives `answer` for the perplexity of `test`."""

    def worked(variant: Variant) -> Iterator[Cause]:
        text = HeldOutText.of(test, variant.model.counts)
        score = text.score(variant.model)
        yield _perplexity_cause(variant, perplexity(score.bits.sum(), score.tokens))
        if not variant.slip:
            for slip, term in perplexity_slips(text, score):
                yield _perplexity_cause(replace(variant, slip=slip), term)

    return _diagnose(Answer.read(answer), train, smoother, settings, worked)


def _diagnose(
    answer: Answer,
    train: Corpus,
    smoother: Smoother,
    settings: NgramSettings,
    worked: Callable[[Variant], Iterator[Cause]],
) -> Diagnosis:
    model = smoother if isinstance(smoother, LanguageModel) else fit(train, smoother, settings)
    ours = next(worked(Variant(model)))
    is_long = answer.digits >= DIGITS_FOR[1]
    if answer.rounds(ours.value):
        return Diagnosis("agrees", ours)
    if answer.truncates(ours.value) or (is_long and answer.is_within(LAST_DIGIT_DRIFT, ours.value)):
        return Diagnosis("rounding", ours)

    for reasons, digits in DIGITS_FOR.items():
        tried = _all_worked(variants(train, model, reasons), worked)
        near = [c for c in tried if len(c.reasons) == reasons and answer.rounds(c.value)]
        # A short decimal such as 0.5 counts only where it can't be the rounding of another cause.
        if near and (answer.digits >= digits or all(answer.equals(c.value) for c in near)):
            return Diagnosis("explained", ours, _simplest(near, ours))
        if not near and not has_variants(model):
            return Diagnosis("untried", ours)
        if near or not is_long:
            return Diagnosis("too short", ours)
    return Diagnosis("unexplained", ours)


def _all_worked(
    tried: Iterable[Variant], worked: Callable[[Variant], Iterator[Cause]]
) -> Iterator[Cause]:
    for variant in tried:
        try:
            yield from worked(variant)
        except LabError:  # Under this convention, the word has no probability.
            continue


def _simplest(causes: list[Cause], ours: Cause) -> list[Cause]:
    """Leaves out a cause that only adds, to another, a switch that made no difference."""

    def changes(cause: Cause) -> set[str]:
        switched = (n for n in SWITCHES if getattr(cause.settings, n) != getattr(ours.settings, n))
        return {cause.slip, *switched}

    return [cause for cause in causes if not any(changes(c) < changes(cause) for c in causes)]


def _cause(variant: Variant, value: float, latex: list[str]) -> Cause:
    return Cause(variant.convention, variant.slip, variant.model.settings, value, latex)


def _perplexity_cause(variant: Variant, term: Term) -> Cause:
    latex = f"{term.symbols} = {term.numbers} = {latex_number(term.value)}"
    return _cause(variant, term.item(), [latex])
