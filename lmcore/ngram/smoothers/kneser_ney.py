"""Kneser and Ney (1995), and Chen and Goodman's (1998) modification, which KenLM implements.

A shorter history matters only when the longer one has failed. So it should ask how many different
contexts a word has appeared in, not how often it has appeared: see `Counts.adjusted`.
"""

from functools import partial
from typing import ClassVar

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.ngram.counts import Rows
from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.ngram.smoothers.discounting import discounted
from lmcore.ngram.term import Term, named, tabulated, where

FALLBACK_DISCOUNTS = np.array([0, 0.5, 1, 1.5])


class KneserNey(Model):
    name = "kneser_ney"
    title = "Kneser-Ney"
    idea = "Discount absolutely, but back off to how many different words each word has followed."
    parameter: ClassVar[str | None] = "kneser_ney_discount"

    def formula(self, cells: Cells, lower: Term) -> Term:
        return discounted(self, cells, lower, self.settings.kneser_ney_discount)

    def rows(self, cells: Cells) -> Rows:
        return self.counts.adjusted[cells.length]

    def count(self, cells: Cells) -> Term:
        c = super().count(cells)
        meaning = "the continuation count: how many different tokens came before hw"
        return c if cells.full else named(r"\tilde{c}(hw)", c.value, meaning)

    def total(self, cells: Cells) -> Term:
        total = super().total(cells)
        meaning = "the continuation counts of all h's followers, added up"
        return total if cells.full else named(r"\tilde{c}(h)", total.value, meaning)


class ModifiedKneserNey(KneserNey):
    name = "modified_kneser_ney"
    title = "Modified Kneser-Ney"
    idea = "Kneser-Ney with three discounts, estimated from the text: for counts of 1, 2, and more."
    parameter = None

    def prepare(self) -> None:
        self.counts_of_counts: dict[int, Ints] = {}  # only for lengths where they give discounts
        self.freed: dict[int, Floats] = {}
        k = np.arange(4)
        for length, rows in sorted(self.counts.adjusted.items()):
            t = np.bincount(np.minimum(rows.count, 5, dtype=np.intp), minlength=5)
            estimates = _estimate_discount(k, t).value
            if t[1:4].all() and ((estimates > 0) & (estimates <= k))[1:].all():
                self.counts_of_counts[length] = t
            else:
                self.notes.append(
                    f"The {length}-gram counts are too few or too uneven to estimate discounts "
                    "from, so the fallbacks 0.5, 1 and 1.5 are used."
                )
            self.freed[length] = rows.sum(self.discount(length, rows.count).value)

    def formula(self, cells: Cells, lower: Term) -> Term:
        c, total = self.count(cells), self.total(cells)
        freed = self.freed[cells.length][cells.history]
        all_discounts = named("F(h)", freed, "the discounts of all h's followers, added up")
        return (c - self.discount(cells.length, c.value)) / total + all_discounts / total * lower

    def discount(self, length: int, count: Ints) -> Term:
        return tabulated(partial(self._discount, length), count, highest=3)

    def _discount(self, length: int, k: Ints) -> Term:
        if length not in self.counts_of_counts:
            return named("D", FALLBACK_DISCOUNTS[k], "the fallback discount for this count")
        estimate = _estimate_discount(k, self.counts_of_counts[length])
        return where(k > 0, estimate, 0).called("D", "the discount for this count")


def _estimate_discount(count: Ints, t: Ints) -> Term:
    """D for counts of 1, 2 or 3, where t[k] is the number of n-grams with the count k."""
    t1 = named("t_1", t[1], "how many n-grams have the count 1")
    t2 = named("t_2", t[2], "how many n-grams have the count 2")
    y = (t1 / (t1 + t2 * 2)).called("Y", "the best single discount")
    k = named("k", count, "the count, or 3 if it is higher")
    t_k = named("t_k", t[count], "how many n-grams have the count k")
    t_next = named("t_{k+1}", t[count + 1], "how many n-grams have the count k + 1")
    return k - (k + 1) * y * (t_next / t_k)
