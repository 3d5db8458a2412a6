"""Kneser and Ney (1995), and Chen and Goodman's (1998) modification, which KenLM implements.

    P(w | h) = max(c(hw) − D, 0) / c(h) + D T(h) / c(h) · P(w | h′)

That is absolute discounting. What is new is the counts. A shorter history matters only when the
longer one has failed, so it asks how many different tokens hw has followed, not how often it has
occurred. "Kong" is common, but follows only "Hong", so it is a poor guess after anything else.
"""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.ngram.counts import UNSEEN, Counts, Rows
from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.ngram.term import tabulated
from lmcore.ngram.working import listed
from lmcore.parallel import side_by_side
from lmcore.term import Part, Term, maximum, named, where

FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


def continuation_counts(counts: Counts, length: int) -> Rows:
    """For each n-gram hw of this length, how many different tokens came before it."""
    rows, longer = counts[length].rows, counts[length + 1]
    # Each longer n-gram that ends with hw is one such token.
    continuations = np.bincount(longer.suffix, minlength=len(rows.count)).astype(np.int32)
    if not counts.lexicon.settings.unknown_word:  # A skipped word is one too.
        continuations += np.bincount(longer.suffix, longer.rows.count, len(rows.count)) < rows.count
    # Nothing comes before <s>, so an n-gram that starts with it keeps its count.
    openings = slice(counts.first_opening(length), None)
    continuations[openings] = rows.count[openings]
    return Rows(continuations, rows.history, rows.size)


class KneserNey(Model):
    name = "kneser_ney"
    title = "Kneser-Ney"
    idea = "Discount absolutely, but back off to how many different words each word has followed."
    parameter: ClassVar[str | None] = "kneser_ney_discount"

    def formula(self, cells: Cells, lower: Term) -> Term:
        d = named("D", self.settings.kneser_ney_discount, "the discount")
        c, total, followers = self.count(cells), self.total(cells), self.followers(cells)
        return maximum(c - d, 0) / total + d * followers / total * lower

    def rows(self, cells: Cells) -> Rows:
        return self.adjusted(cells.length)

    def adjusted(self, length: int) -> Rows:
        """Real counts for the longest n-grams, and continuation counts below them."""
        if length == self.order:
            return self.counts[length].rows
        return self.counts.shared(continuation_counts, length)

    def count(self, cells: Cells) -> Term:
        c = super().count(cells)
        meaning = "the continuation count: how many different tokens came before hw"
        before = partial(self._tokens_before, cells, c)
        return c if cells.full else named(r"\tilde{c}(hw)", c.value, meaning, before)

    def total(self, cells: Cells) -> Term:
        total = super().total(cells)
        meaning = "the continuation counts of all h's followers, added up"
        return total if cells.full else named(r"\tilde{c}(h)", total.value, meaning)

    def _tokens_before(self, cells: Cells, count: Term) -> Iterator[Part]:
        (ngram,) = cells.ngram
        longer = np.flatnonzero(self.counts[cells.length + 1].suffix == ngram)
        if ngram != UNSEEN and len(longer):
            before = self.counts.tokens(cells.length + 1, longer)[:, 0]
            yield Part.of(f"after {listed(self.lexicon, before)}", len(before))
            if count.item() > len(before):
                yield Part.of("after a skipped word", 1)


class ModifiedKneserNey(KneserNey):
    name = "modified_kneser_ney"
    title = "Modified Kneser-Ney"
    idea = "Kneser-Ney with three discounts, estimated from the text: for counts of 1, 2, and more."
    parameter = None

    def formula(self, cells: Cells, lower: Term) -> Term:
        c, total = self.count(cells), self.total(cells)
        meaning = "the discounts of all h's followers, added up"
        freed = self.freed[cells.length][cells.history]
        all_discounts = named("F(h)", freed, meaning, partial(self._discounts_of_row, cells))
        return (c - self.discount(cells.length, c.value)) / total + all_discounts / total * lower

    def discount(self, length: int, count: Ints) -> Term:
        return tabulated(partial(self._discount, length), count, highest=3)

    def prepare(self) -> None:
        self.counts_of_counts: dict[int, Ints] = {}  # only for lengths where they give discounts
        self.freed: dict[int, Floats] = {}
        list(side_by_side(self._prepare_length, self.counts.lengths[::-1], self.counts.size))
        self.notes += [
            f"The {length}-gram counts are too few or too uneven to estimate discounts from, so "
            "the fallbacks 0.5, 1 and 1.5 are used."
            for length in self.counts.lengths
            if length not in self.counts_of_counts
        ]

    def _prepare_length(self, length: int) -> None:
        rows, k = self.adjusted(length), np.arange(4)
        t = rows.counts_of_counts(4)
        estimates = _estimate_discount(k, t).value
        if t[1:4].all() and ((estimates > 0) & (estimates <= k))[1:].all():
            self.counts_of_counts[length] = t
        self.freed[length] = rows.sum_by_count(self._discount(length, k).value)

    def _discount(self, length: int, k: Ints) -> Term:
        if length not in self.counts_of_counts:
            return named("D", FALLBACK_DISCOUNTS[k], "the fallback discount for this count")
        estimate = _estimate_discount(k, self.counts_of_counts[length])
        return where(k > 0, estimate, 0).called("D", "the discount for this count")

    def _discounts_of_row(self, cells: Cells) -> Iterator[Part]:
        for label, count, n in self.followers_by_count(cells, highest=3):
            yield Part.of(label, n * self.discount(cells.length, count[:1]))


def _estimate_discount(count: Ints, t: Ints) -> Term:
    """D for counts of 1, 2 or 3, where t[k] is the number of n-grams with the count k."""
    t1 = named("t_1", t[1], "how many n-grams have the count 1")
    t2 = named("t_2", t[2], "how many n-grams have the count 2")
    y = (t1 / (t1 + 2 * t2)).called("Y", "the best single discount")
    k = named("k", count, "the count, or 3 if it is higher")
    t_k = named("t_k", t[count], "how many n-grams have the count k")
    t_next = named("t_{k+1}", t[count + 1], "how many n-grams have the count k + 1")
    return k - (k + 1) * y * (t_next / t_k)
