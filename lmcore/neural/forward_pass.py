"""One history's way through the network, with its real numbers."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, largest
from lmcore.neural.model import NeuralModel
from lmcore.ngram.lexicon import History
from lmcore.term import latex_number


class Candidate(NamedTuple):
    word: str
    product: float  # z · C(w)
    bias: float  # b(w)
    probability: float

    @property
    def score(self) -> float:
        return self.product + self.bias


@dataclass(frozen=True, eq=False, repr=False)
class ForwardPass:
    tokens: tuple[str, ...]  # what the network reads, padded with <s>
    rare: tuple[str, ...]  # those of them that have only the rare words' vector
    x: Floats  # a row for each token
    a: Floats
    z: Floats
    top: list[Candidate]  # the likeliest words
    log_total: float  # log Σ exp score(v), over all V words

    def latex(self, candidate: Candidate) -> str:
        """How the softmax turns a score into a probability."""
        sum_of = f"{candidate.product:z.2f} {candidate.bias:+.2f}"
        own, total = (_exponential(x) for x in (candidate.score, self.log_total))
        return (
            r"P(w \mid h) = \frac{e^{z \cdot C(w) + b(w)}}{\sum_v e^{z \cdot C(v) + b(v)}}"
            rf" = \frac{{e^{{{sum_of}}}}}{{{total}}} = \frac{{{own}}}{{{total}}}"
            f" = {latex_number(candidate.probability)}"
        )

    def table(self) -> list[list[str]]:
        """The likeliest words as they are printed, headings first."""
        rows = [
            [c.word, f"{c.product:.2f}", f"{c.bias:.2f}", f"{c.score:.2f}", f"{c.probability:.4f}"]
            for c in self.top
        ]
        return [["w", "z · C(w)", "b(w)", "score", "P(w | h)"], *rows]

    def __repr__(self) -> str:
        return display.plain_table(self.table())

    def _repr_html_(self) -> str:
        headings, *rows = self.table()
        active = f"{np.count_nonzero(self.a)} of {len(self.a)} hidden units are active"
        table = display.table(headings, rows, f"After {' '.join(self.tokens)}, {active}")
        return table + display.formulas(self.latex(self.top[0]))


def forward_pass(model: NeuralModel, after: str | list[str], count: int = 8) -> ForwardPass:
    """`after` is read as the training text was. Too few words open a sentence."""
    lexicon, shortlist = model.lexicon, model.shortlist
    history = lexicon.history(lexicon.read(after), model.order)
    x, a, z = (layer[0] for layer in model.layers_after(history))
    x = x.reshape(-1, len(z))
    read = np.array([*[lexicon.start] * (len(x) - len(history)), *history])

    scores = model.scores(z)
    log_total = float(np.logaddexp.reduce(scores))
    top = []
    for word in largest(scores, count).tolist():
        product = float(z @ model.net.C[shortlist.output_row[word]])
        bias, probability = float(scores[word]) - product, float(np.exp(scores[word] - log_total))
        top.append(Candidate(lexicon.words[word], product, bias, probability))
    rare = lexicon.spell(dict.fromkeys(read[shortlist.is_rare(read)].tolist()))
    return ForwardPass(lexicon.spell(read.tolist()), rare, x, a, z, top, log_total)


def commonest_history(model: NeuralModel) -> History:
    """A history worth trying: the training text's most frequent one that is all words."""
    length, lexicon = model.order - 1, model.lexicon
    if not length:
        return ()
    frequent = model.counts.tokens(length, largest(model.counts[length].rows.count, 50)).tolist()
    return tuple(max(frequent, key=lambda ids: all(map(str.isalpha, lexicon.spell(ids)))))


def _exponential(power: float) -> str:
    return latex_number(float(np.exp(power))) if abs(power) < 100 else f"e^{{{power:.2f}}}"
