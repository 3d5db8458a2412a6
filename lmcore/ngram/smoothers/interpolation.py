"""Simple interpolation (Jelinek and Mercer 1980): every order has one weight, and they sum to 1.

    P(w | h) = λ₀ / V + λ₁ c(w) / N + λ₂ c(w₋₁ w) / c(w₋₁) + ...

Unless the weights are given, expectation-maximisation fits them on held-out training text.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.ngram.counts import UNSEEN, Counts, development_share
from lmcore.ngram.lexicon import History
from lmcore.ngram.lookup import Cells, Lookup
from lmcore.ngram.model import Model
from lmcore.ngram.queries import Queries
from lmcore.ngram.working import ExplanationStep
from lmcore.term import Term, constant, named

MOST_STEPS = 100
SETTLED = 1e-5  # bits a token: a smaller gain ends the fitting
LEAST_UNIFORM = 1e-6  # The test text may have a new word, even if the held-out text has none.


class Interpolation(Model):
    name = "interpolation"
    title = "Interpolation"
    idea = "Take a weighted average of the unsmoothed estimates of every order."

    def prepare(self) -> None:
        self.em_steps: list[EmStep] = []
        if given := self.settings.listed_weights:
            self.weights = _with_uniform_weight(given, self.order)
        elif len(estimates := _held_out_estimates(self.counts)):
            self.em_steps = list(expectation_maximization(estimates))
            self.weights = self.em_steps[-1].weights
        else:
            self.weights = (1 / (self.order + 1),) * (self.order + 1)
            self.notes.append("There is too little text to hold any out, so the weights are equal.")

    def formula(self, cells: Cells, lower: Term) -> Term:
        """One order's estimate."""
        c, total, n = self.count(cells).value, self.total(cells).value, cells.length - 1
        if not n:
            return named("c(w)", c, "how often w occurred") / named("N", total, "all the tokens")
        h, last = f"h_{{{n}}}", f"the history's last {f'{n} tokens' if n > 1 else 'token'}"
        after_h = named(f"c({h})", total, f"how often any word followed {last}")
        return named(f"c({h} w)", c, f"how often w followed {last}") / after_h

    def mixture(self, lookup: Lookup) -> Term:
        terms = [self._weight(n) * self._estimate(lookup, n) for n in self.counts.lengths]
        return reduce(add, [self._weight(0) / self.V, *terms] if self.weights[0] else terms)

    def evaluate(self, lookup: Lookup) -> Floats:
        return np.broadcast_to(self.mixture(lookup).value, lookup.size).copy()

    def steps(self, history: History, word: int) -> list[ExplanationStep]:
        term = self.mixture(Queries.of_block(self.lexicon, [history], [word]).lookup(self.counts))
        is_new = self.counts.row(history) == UNSEEN
        remark = "An order whose history training never saw gives 1/V." * is_new
        return [ExplanationStep(self.lexicon.spell(history), term, term.item(), remark)]

    def _weight(self, n: int) -> Term:
        source = "fitted by EM" if self.em_steps else "as set"
        weighed = f"order {n}" if n else "the uniform distribution"
        return named(rf"\lambda_{{{n}}}", self.weights[n], f"the weight of {weighed}, {source}")

    def _estimate(self, lookup: Lookup, n: int) -> Term:
        """The estimate of order n, which is 1/V where its history was never seen."""
        term = uniform = 1 / self.V
        estimates = np.full(lookup.size, uniform.value)
        for cells in lookup.longest(n):
            term = self.formula(cells, uniform)
            estimates[cells.queries] = term.value
        return term if lookup.size == 1 else constant(estimates)


@dataclass(frozen=True)
class EmStep:
    weights: tuple[float, ...]  # λ₀ upwards
    perplexity: float  # on the held-out training text


def expectation_maximization(estimates: Floats) -> Iterator[EmStep]:
    """From equal weights on. `estimates` has a row for each token, and a column for each weight."""
    weights = np.full(estimates.shape[1], 1 / estimates.shape[1])
    last = np.inf
    for _ in range(MOST_STEPS):
        mixed = estimates @ weights
        bits = -float(np.log2(mixed).mean())
        yield EmStep(tuple(weights.tolist()), 2**bits)
        if last - bits < SETTLED:
            return
        last = bits
        # Expect: each order's share of the credit for each token. Maximise: weigh it by its mean.
        weights = weights * ((1 / mixed) @ estimates) / len(estimates)
        weights[0] = max(weights[0], LEAST_UNIFORM)
        weights /= weights.sum()


def _held_out_estimates(counts: Counts) -> Floats:
    """What each order gives some training sentences, once their own counts are taken away."""
    lexicon = counts.lexicon
    lengths = np.diff(np.flatnonzero(counts.text == lexicon.start), append=len(counts.text))
    wanted = max(round(len(lengths) * development_share(len(counts.text))), len(lengths) > 1)
    is_held_out = np.random.default_rng(0).permutation(len(lengths)) < wanted
    queries = Queries.of_text(lexicon, counts.text[np.repeat(is_held_out, lengths)])
    estimates = np.full((len(queries), counts.order + 1), 1 / lexicon.size)
    if len(queries):
        own = Counts.of(queries.tokens, lexicon, counts.order)
        for n in counts.lengths:
            everywhere, here = (queries.lookup(c).observed(c, n) for c in (counts, own))
            count, total = np.subtract(everywhere, here)
            np.divide(count, total, out=estimates[:, n], where=total > 0)
    return estimates


def _with_uniform_weight(given: tuple[float, ...], order: int) -> tuple[float, ...]:
    if len(given) not in (order, order + 1):
        raise LabError(
            f"Order {order} needs {order} weights, from the unigrams up, or {order + 1} with the "
            f"uniform weight first; not {len(given)}. Give none to have them fitted."
        )
    return (0.0, *given)[-order - 1 :]
