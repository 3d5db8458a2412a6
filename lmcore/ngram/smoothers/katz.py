"""Katz (1987): discount the low counts as Good-Turing would, and back off for unseen words only."""

import numpy as np

from lmcore.arrays import Flags, Floats, Ints
from lmcore.ngram.lookup import Cells, look_up_ngrams
from lmcore.ngram.model import Model
from lmcore.ngram.settings import USUAL_DISCOUNT
from lmcore.ngram.smoothers.discounting import discounted
from lmcore.ngram.smoothers.good_turing import counts_of_counts
from lmcore.ngram.term import Term, named, tabulated, where

ROUNDING = 1e-9


class KatzRatios:
    """d_r, the share of a count r that is kept, for the n-grams of one length."""

    def __init__(self, counts: Ints, k: int) -> None:
        self.N = np.bincount(np.minimum(counts, k + 2), minlength=k + 3)
        while k and not self.N[k + 1]:
            k -= 1
        self.k = k

    def __call__(self, count: Ints) -> Term:
        return tabulated(self._ratio, count, highest=self.k + 1)

    def _ratio(self, count: Ints) -> Term:
        r = named("r", count, "how often w followed h")
        n, n_next = counts_of_counts(self.N, r.value)
        k = named("k", self.k, "the highest count that is discounted")
        n_top = named("N_{k+1}", self.N[self.k + 1], "how many n-grams were seen k + 1 times")
        n_once = named("N_1", self.N[1], "how many n-grams were seen once")
        a = ((k + 1) * n_top / n_once).called(
            "A", "corrects for the counts above k being left whole"
        )
        d = ((r + 1) * n_next / (r * n) - a) / (1 - a)
        usable = (count <= self.k) & (a.value < 1) & (d.value > ROUNDING) & (d.value < 1 - ROUNDING)
        whole = named(
            "d_r", 1, f"the count is kept whole: it is over {self.k}, or has no usable ratio"
        )
        return where(usable, d.called("d_r", "the share of the count that is kept"), whole)


class Katz(Model):
    name = "katz"
    title = "Katz"
    idea = "Discount low counts as Good-Turing would, and ask the shorter history about the unseen."
    parameter = "katz_k"

    def prepare(self) -> None:
        self.ratios: dict[int, KatzRatios] = {}
        self.adds_one: dict[int, Flags] = {}
        self.freed: dict[int, Floats] = {}
        self.unseen_below: dict[int, Floats] = {}
        seen = self.evaluate(look_up_ngrams(self.counts, 1, self.counts[1].keys))
        for length in self.counts.lengths[1:]:
            seen = self._prepare_level(length, seen[self.counts[length].suffix])

    def formula(self, cells: Cells, lower: Term) -> Term:
        if cells.length == 1:
            return discounted(self, cells, lower, USUAL_DISCOUNT)
        length, h = cells.length, cells.history
        c, total = self.count(cells), self.total(cells)
        d = where(self.followers(cells).value < self.V.value, self.ratios[length](c.value), 1)
        freed = named("F(h)", self.freed[length][h], "the probability that h's followers gave up")
        unseen = named(
            "U(h)", self.unseen_below[length][h], "what h′ gives the words unseen after h"
        )
        alpha = (freed / unseen).called(r"\alpha(h)", "the back-off weight")
        seen = d * c / where(self.adds_one[length][h], total + 1, total)
        return where(c.value > 0, seen, alpha * lower)

    def _prepare_level(self, length: int, lower: Floats) -> Floats:
        """Set the back-off weights. Takes P(w | h′) of each seen n-gram, and returns P(w | h)."""
        rows = self.counts[length].rows
        ratios = self.ratios[length] = KatzRatios(rows.count, self.settings.katz_k)
        kept = ratios(rows.count).value * rows.count
        complete = rows.followers == self.V.value
        if complete.any():
            kept = np.where(complete[rows.history], rows.count, kept)
        kept_in_row = rows.sum(kept)
        adds_one = self.adds_one[length] = (kept_in_row == rows.total) & ~complete
        divisor = rows.total + adds_one
        self.freed[length] = 1 - kept_in_row / divisor
        self.unseen_below[length] = 1 - rows.sum(lower)
        self._note_fallbacks(length, (adds_one & (rows.total > 0)).sum(), complete.sum())
        return kept / divisor[rows.history]

    def _note_fallbacks(self, length: int, adding_one: int, complete: int) -> None:
        d, wanted = self.ratios[length], self.settings.katz_k
        k = d.k
        whole = ", ".join(str(r) for r in range(1, k + 1) if d(np.array(r)).item() == 1)
        fallbacks = [
            (k < wanted, f"none was seen {wanted + 1} times, so k is lowered to {k}"),
            (whole, f"Good-Turing gives no ratio between 0 and 1 for r = {whole}, so d_r = 1"),
            (
                adding_one,
                "where no follower is discounted, the divisor is c(h) + 1, to free some "
                f"probability (histories: {adding_one:,})",
            ),
            (complete, f"where every word was seen, none is discounted (histories: {complete:,})"),
        ]
        self.notes += [f"Among the {length}-grams, {what}." for taken, what in fallbacks if taken]
