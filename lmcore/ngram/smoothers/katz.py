"""Katz (1987): discount the low counts as Good-Turing would, and back off for unseen words only.

    P(w | h) = d_r r / c(h)                if w followed h r times
             = F(h) / U(h) · P(w | h′)     if it never did

F(h) is the probability that the discounts free, and U(h) is what h′ gives the words that are to
share it. The method comes first. What to do where a small text breaks it is in `Fallbacks`, below.
"""

from collections.abc import Iterator
from copy import copy
from functools import partial

import numpy as np

from lmcore.arrays import Floats, Ints, largest
from lmcore.ngram.counts import Counts, Rows
from lmcore.ngram.lookup import Cells, look_up_ngrams
from lmcore.ngram.model import Model
from lmcore.ngram.settings import USUAL_DISCOUNT, NgramSettings
from lmcore.ngram.smoothers.discounting import discounted
from lmcore.ngram.smoothers.good_turing import counts_of_counts
from lmcore.ngram.term import tabulated
from lmcore.ngram.working import MOST_LISTED
from lmcore.parallel import batches
from lmcore.term import Part, Term, constant, named, where

ROUNDING = 1e-9


def discount_ratio(count: Ints, n: Ints, highest: int) -> Term:
    """d_r, the share of a count r that is kept, where n[r] n-grams were seen r times."""
    r = named("r", count, "how often w followed h")
    k = named("k", highest, "the highest count that is discounted")
    n_r, n_next = counts_of_counts(n, count)
    n_top = named("N_{k+1}", n[highest + 1], "how many n-grams were seen k + 1 times")
    n_once = named("N_1", n[1], "how many n-grams were seen once")
    a = ((k + 1) * n_top / n_once).called("A", "corrects for the counts above k being left whole")
    d = ((r + 1) * n_next / (r * n_r) - a) / (1 - a)
    return d.called("d_r", "the share of the count that is kept")


class Katz(Model):
    name = "katz"
    title = "Katz"
    idea = "Discount low counts as Good-Turing would, and ask the shorter history about the unseen."
    parameter = "katz_k"

    def formula(self, cells: Cells, lower: Term) -> Term:
        if cells.length == 1:
            return discounted(self, cells, lower, USUAL_DISCOUNT)
        c, fallbacks = self.count(cells), self.fallbacks[cells.length]
        d = fallbacks.ratio(c.value, cells.history)
        seen = d * c / fallbacks.divisor(self.total(cells), cells.history)
        return where(c.value > 0, seen, self.alpha(cells) * lower)

    def alpha(self, cells: Cells) -> Term:
        fallbacks, h = self.fallbacks[cells.length], cells.history
        given_up = fallbacks.given_up[h] + fallbacks.adds_one[h]
        freed = named(
            "F(h)",
            given_up / fallbacks.divisor(self.total(cells), h).value,
            "the probability that h's followers gave up",
            partial(self._parts_of_freed, cells),
        )
        unseen = named(
            "U(h)",
            self.unseen_below[cells.length][h],
            "what h′ gives the words unseen after h",
            partial(self._parts_of_unseen, cells),
        )
        return (freed / unseen).called(r"\alpha(h)", "the back-off weight")

    def prepare(self) -> None:
        """The discounts, and U(h) for every history, from the shortest up."""
        self.fallbacks: dict[int, Fallbacks] = {}
        self.unseen_below: dict[int, Floats] = {}
        lower = self.evaluate(look_up_ngrams(self.counts, 1, self.counts[1].keys))
        for length in self.counts.lengths[1:]:
            level = self.counts[length]
            self.fallbacks[length] = Fallbacks(level.rows, self.settings.katz_k, self.V.value)
            self.unseen_below[length] = 1 - level.rows.sum(lower, at=level.suffix)
            self.notes += self.fallbacks[length].notes(length)
            if length < self.order:
                lower = self._seen_probabilities(length)

    def at_order(self, counts: Counts, settings: NgramSettings) -> "Katz":
        """Nothing about an n-gram depends on the longer ones, so there is no need to fit again."""
        lowered = copy(self)
        lowered.counts, lowered.settings, lowered.order = counts, settings, counts.order
        lowered.notes = [note for n in counts.lengths[1:] for note in self.fallbacks[n].notes(n)]
        return lowered

    def _seen_probabilities(self, length: int) -> Floats:
        rows, fallbacks = self.counts[length].rows, self.fallbacks[length]
        probabilities = np.empty(len(rows.count))
        for batch in batches(len(probabilities)):
            c, h = rows.count[batch], rows.history[batch]
            divisor = rows.total.take(h) + fallbacks.adds_one.take(h)
            probabilities[batch] = fallbacks.ratio(c, h).value * c / divisor
        return probabilities

    def _parts_of_freed(self, cells: Cells) -> Iterator[Part]:
        fallbacks = self.fallbacks[cells.length]
        divisor = fallbacks.divisor(self.total(cells), cells.history)
        if fallbacks.adds_one[cells.row]:
            yield Part.of("No follower is discounted, so one count is added", 1 / divisor)
        for label, count, n in self.followers_by_count(cells, highest=fallbacks.k + 1):
            if (d := fallbacks.ratio(count[:1], cells.row)).item() < 1:
                yield Part.of(label, n * (1 - d) * count[0] / divisor)

    def _parts_of_unseen(self, cells: Cells) -> Iterator[Part]:
        level = self.counts[cells.length]
        row = level.row(cells.row)
        lower = self.evaluate(look_up_ngrams(self.counts, cells.length - 1, level.suffix[row]))
        likeliest = largest(lower, MOST_LISTED)
        yield Part.of("what h′ gives all V words", 1)
        for word, p in zip(level.words(row)[likeliest], lower[likeliest], strict=True):
            yield Part.of(f"less its share for {self.lexicon.words[word]}", -constant(p))
        if len(others := np.delete(lower, likeliest)):
            yield Part.of(
                f"less its share for h's other followers ({len(others):,})", -others.sum()
            )


class Fallbacks:
    """Katz's ratios and divisors for the n-grams of one length, mended where they would fail."""

    def __init__(self, rows: Rows, k: int, vocabulary_size: int) -> None:
        self.N = rows.counts_of_counts(k + 2)
        self.wanted_k = k
        self.k = k = max((r for r in range(k + 1) if self.N[r + 1]), default=0)
        r = np.arange(k + 2)
        d = discount_ratio(r, self.N, k).value
        self.is_usable = (r <= k) & (d > ROUNDING) & (d < 1 - ROUNDING)
        self.is_usable &= (k + 1) * self.N[k + 1] < self.N[1]  # A < 1
        # With every word seen, no mass is needed. With none discounted, none would be freed.
        self.is_complete = rows.followers == vocabulary_size
        self.given_up = rows.sum_by_count(r * (1 - np.where(self.is_usable, d, 1)))
        self.adds_one = (self.given_up == 0) & ~self.is_complete
        self.adding_one = np.count_nonzero(self.adds_one & (rows.followers > 0))

    def ratio(self, count: Ints, history: Ints | int) -> Term:
        d = tabulated(self._ratio, count, highest=self.k + 1)
        return where(self.is_complete[history], 1, d) if self.is_complete.any() else d

    def divisor(self, total: Term, history: Ints | int) -> Term:
        return where(self.adds_one[history], total + 1, total)

    def notes(self, length: int) -> list[str]:
        return [f"Among the {length}-grams, {taken}." for taken in self._taken()]

    def _taken(self) -> Iterator[str]:
        if self.k < self.wanted_k:
            yield f"none was seen {self.wanted_k + 1} times, so k is lowered to {self.k}"
        if whole := ", ".join(str(r) for r in range(1, self.k + 1) if not self.is_usable[r]):
            yield f"Good-Turing gives no ratio between 0 and 1 for r = {whole}, so d_r = 1"
        if self.adding_one:
            yield (
                "where no follower is discounted, the divisor is c(h) + 1, to free some "
                f"probability (histories: {self.adding_one:,})"
            )
        if complete := np.count_nonzero(self.is_complete):
            yield f"where every word was seen, none is discounted (histories: {complete:,})"

    def _ratio(self, count: Ints) -> Term:
        meaning = f"the count is kept whole: it is over {self.k}, or has no usable ratio"
        d = discount_ratio(count, self.N, self.k)
        return where(self.is_usable[count], d, named("d_r", 1, meaning))
