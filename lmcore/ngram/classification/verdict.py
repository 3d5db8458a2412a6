"""Which class one document goes to, and which of its tokens tipped it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, Ints
from lmcore.ngram.classification.encoded import EncodedDocuments
from lmcore.text.tokens.markers import START

UNDECIDED = -1
TIE = 1e-9  # bits


def with_priors(log2_probabilities: Floats, priors: Mapping[str, float]) -> Floats:
    """log P(c) + log P(d | c), with the classes along the last axis."""
    with np.errstate(divide="ignore"):
        return log2_probabilities + np.log2(list(priors.values()))


def decide(scores: Floats) -> Ints:
    """The best class in each row. A tie is UNDECIDED, as when every class gives 0."""
    is_best = scores >= scores.max(axis=-1, keepdims=True) - TIE
    return np.where(is_best.sum(axis=-1) == 1, scores.argmax(axis=-1), UNDECIDED)


@dataclass(frozen=True)
class Clue:
    """A token after its history, and what it says for the best class against the runner-up."""

    ngram: tuple[str, ...]
    times: int
    probabilities: tuple[float, float]  # in those two classes
    bits: float  # times × log2 of their ratio


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    priors: dict[str, float]
    token_log2: Floats  # classes × tokens; NaN for <s> and for a word that is skipped
    text: EncodedDocuments
    span: slice  # of the text's tokens
    order: int

    @property
    def tokens(self) -> list[str]:
        return self.text.spell(self.span)

    @cached_property
    def log2_probability(self) -> dict[str, float]:
        """log P(d | c) for each class, without the prior."""
        return dict(zip(self.priors, np.nansum(self.token_log2, axis=1).tolist(), strict=True))

    @cached_property
    def scores(self) -> dict[str, float]:
        scores = with_priors(np.array(list(self.log2_probability.values())), self.priors)
        return dict(zip(self.priors, scores.tolist(), strict=True))

    @property
    def label(self) -> str | None:
        """The best class, or None if no one class is best."""
        return None if decide(np.array([*self.scores.values()])) == UNDECIDED else self.rivals[0]

    @cached_property
    def rivals(self) -> tuple[str, str]:
        """The best class and the runner-up."""
        best, second, *_ = sorted(self.scores, key=lambda name: -self.scores[name])
        return best, second

    @property
    def margin(self) -> float:
        """In bits. It is the sum of `evidence`, plus the log of the ratio of the two priors."""
        return self.scores[self.rivals[0]] - self.scores[self.rivals[1]] if self.label else 0.0

    @cached_property
    def evidence(self) -> Floats:
        """Each token's bits for the best class against the runner-up, or NaN if it has no say."""
        best, second = self._rivals_log2
        with np.errstate(invalid="ignore"):
            return best - second

    def clues(self, count: int = 8) -> list[Clue]:
        """The n-grams that weigh most, either way. One that is repeated counts each time."""
        places = np.flatnonzero(np.abs(self.evidence) > TIE)
        _, firsts, times = np.unique(self._ngrams()[places], return_index=True, return_counts=True)
        places = places[firsts]
        bits = self.evidence[places] * times
        heaviest = np.lexsort((places, -np.abs(bits)))[:count]
        best, second = 2 ** self._rivals_log2[:, places[heaviest]]
        return [
            Clue(self._ngram_at(places[n]), int(times[n]), (float(p), float(q)), float(bits[n]))
            for n, p, q in zip(heaviest, best, second, strict=True)
        ]

    @property
    def summary(self) -> str:
        best, second = self.rivals
        if self.scores[best] == -np.inf:
            return "Undecided: every class gives it a probability of 0."
        if not self.label:
            return f"Undecided: {best} and {second} tie."
        if self.margin == np.inf:
            return f"{best}, since every other class gives it a probability of 0."
        return f"{best}, by {self.margin:,.2f} bits over {second}."

    @property
    def working(self) -> str:
        """The sums that were compared."""
        priors = dict(zip(self.priors, with_priors(np.zeros(1), self.priors), strict=True))
        sums = [
            f"{_bits(priors[name])} − {_bits(abs(self.log2_probability[name]))} = "
            f"{_bits(self.scores[name])} for {name}"
            for name in self.rivals
        ]
        return f"log₂ P(class) + log₂ P(document | class) is {sums[0]}, and {sums[1]}."

    @property
    def _rivals_log2(self) -> Floats:
        return self.token_log2[[list(self.priors).index(name) for name in self.rivals]]

    def _ngrams(self) -> Ints:
        """For each token, a number that is the same wherever it has the same history."""
        is_start = self.text.tokens[self.span] == self.text.lexicon.start
        words = self.text.written[self.span].astype(np.int64) + 2 - is_start
        ngrams = words
        for _ in range(self.order - 1):
            histories = np.where(is_start, 0, np.roll(ngrams, 1))
            ngrams = np.unique(histories * (words.max(initial=0) + 1) + words, return_inverse=True)[
                1
            ]
        return ngrams

    def _ngram_at(self, place: int) -> tuple[str, ...]:
        first = self.span.start + max(place + 1 - self.order, 0)
        tokens = self.text.spell(slice(first, self.span.start + place + 1))
        opening = max((n for n, token in enumerate(tokens) if token == START), default=0)
        return tuple(tokens[opening:])

    def __repr__(self) -> str:
        return f"<Verdict: {self.summary.removesuffix('.')}>"

    def _repr_html_(self) -> str:
        classes = (
            [
                name,
                f"{prior:.4g}",
                f"{self.log2_probability[name]:,.2f}",
                f"{self.scores[name]:,.2f}",
            ]
            for name, prior in self.priors.items()
        )
        clues = (
            [" ".join(clue.ngram), clue.times, f"{p:.3g}", f"{q:.3g}", f"{clue.bits:+.2f}"]
            for clue in self.clues()
            for p, q in [clue.probabilities]
        )
        best, second = self.rivals
        return (
            display.paragraph(self.summary, bold=True)
            + display.table(["class", "prior", "log₂ P(document)", "with the prior"], classes)
            + display.table(
                ["n-gram", "times", f"P in {best}", f"P in {second}", f"bits for {best}"], clues
            )
        )


def _bits(bits: float) -> str:
    return f"{bits:,.2f}".replace("-", "−").replace("inf", "∞")
