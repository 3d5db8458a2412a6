"""How well the classifiers do, and why one document went where it did."""

import math
from dataclasses import dataclass
from html import escape

import numpy as np

from lmcore.ngram.classification import ClassifierComparison, Verdict
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale, TableFigure, three_figures
from lmcore.plots.tables.matrices import NEEDS_CONTRAST
from lmcore.text.tokens.markers import START

TOKENS_SHOWN = 1000
FULL_COLOUR = 4  # bits
FIRST, SECOND = "#8b5fc9", "#c2691f"  # the two ends of the diverging palette


def accuracy_bars(compared: ClassifierComparison, chosen: str | None = None) -> Bars:
    bars, colour = {}, colours(compared.classifiers)
    for name, classifier in compared.classifiers.items():
        accuracy = compared.accuracy(name)
        bars[name] = Bar(classifier.title, [accuracy], f"{accuracy:.1%}", colour[name])
    return Bars(
        bars,
        f"Accuracy on {len(compared.truth):,} test {compared.unit}",
        line=(f"Always naming the commonest class: {compared.baseline:.0%}", compared.baseline),
        longest=1,
        chosen=chosen,
    )


def confusion_matrix(
    compared: ClassifierComparison, smoother: str, document: int | None = None
) -> Matrices:
    """A cell is shaded by its share of its row. The one that counts `document` is outlined."""
    columns, counts = compared.confusion_table(smoother)
    title = compared.classifiers[smoother].title
    marked = None if document is None else compared.cell_of(smoother, document)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    matrix = Matrix(title, counts.astype(float), Scale(0, 1, palette="grey"), shades=shares)
    heading = f"{title}: truth down, answer across"
    return Matrices(compared.classes, columns, {smoother: matrix}, heading, marked)


def clue_bars(verdict: Verdict, count: int = 6) -> Bars:
    """The n-grams that weigh most, each in the colour of the class that it speaks for."""
    first, second = _sides(verdict)
    is_turned = verdict.rivals[0] != first
    bars = {}
    for place, clue in enumerate(verdict.clues(count)):
        in_turn = clue.probabilities[:: -1 if is_turned else 1]
        p, q = (three_figures(float(f"{probability:.2g}")) for probability in in_turn)
        title = " ".join(clue.ngram) + f" ×{clue.times}" * (clue.times > 1)
        colour = FIRST if (clue.bits > 0) != is_turned else SECOND
        bits = abs(clue.bits)
        bars[str(place)] = Bar(title, [bits], f"{p} : {q} → {bits:.2f}".replace("inf", "∞"), colour)
    return Bars(bars, f"What tipped it (P in {first} : P in {second} → bits)")


@dataclass(frozen=True, eq=False)
class ShadedDocument(TableFigure):
    """Each token in the colour of the class that it speaks for, and as strong as it speaks."""

    verdict: Verdict
    truth: str = ""  # the class that it really has, if that is known

    def html(self) -> str:
        sides = first, second = _sides(self.verdict)
        evidence = self.verdict.evidence * (1 if self.verdict.rivals[0] == first else -1)
        tokens = self.verdict.tokens
        shown = zip(tokens[:TOKENS_SHOWN], evidence.tolist(), strict=False)
        spans = [_token(token, bits, sides) for token, bits in shown if token != START]
        if len(tokens) > TOKENS_SHOWN:
            spans.append(f"… and {len(tokens) - TOKENS_SHOWN:,} more, which count too")
        key = _token(f"for {first}", FULL_COLOUR, sides) + _token(
            f"for {second}", -FULL_COLOUR, sides
        )
        title = f"Answer: {self.verdict.summary}" if self.verdict.label else self.verdict.summary
        if self.truth:
            title += " Right." if self.truth == self.verdict.label else f" It is {self.truth}."
        return (
            '<div class="lm-figure"><div class="diverging">'
            f"<header><b>{escape(title)}</b>{key}</header>"
            '<div tabindex="0" style="display:flex;flex-wrap:wrap;gap:2px;font-size:1.1em;'
            f'max-height:7.6em;overflow:auto;margin-top:0.3em">{"".join(spans)}</div></div></div>'
        )


def _sides(verdict: Verdict) -> tuple[str, str]:
    """The two rivals in the order of the classes, so that a class keeps its colour if it loses."""
    first, second = sorted(verdict.rivals, key=list(verdict.priors).index)
    return first, second


def _token(token: str, bits: float, sides: tuple[str, str]) -> str:
    strength = 0 if math.isnan(bits) else float(np.clip(abs(bits) / FULL_COLOUR, 0, 1))
    classes = "shaded" + " below" * (bits < 0) + " strong" * (strength > NEEDS_CONTRAST)
    says = f"{three_figures(abs(bits))} bits for {sides[bits < 0]}" if strength else "no say"
    return (
        f'<span class="{classes}" title="{escape(says)}" '
        f'style="--t:{strength:.2f};padding:0.1em 0.25em;border-radius:3px">{escape(token)}</span>'
    )
