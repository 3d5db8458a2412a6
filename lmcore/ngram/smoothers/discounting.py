"""Two ways to tax the seen words: a share of each count, or a fixed amount from each.

Both are from Ney, Essen and Kneser (1994).
"""

import numpy as np

from lmcore.arrays import Flags, Floats, Ints
from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.term import Term, maximum, named, where

LARGEST_SHARE, FALLBACK_SHARE = 0.75, 0.25


class LinearDiscounting(Model):
    name = "linear"
    title = "Linear"
    idea = "Take the same share from every seen word, and spread it evenly over the unseen ones."
    parameter = "linear_share"
    backs_off = False

    def prepare(self) -> None:
        self.seen_once: dict[int, Ints] = {}
        fallbacks = complete = 0
        for length, rows in self.counts.full.items():
            is_complete = rows.followers == self.V.value
            complete += int(is_complete.sum())
            if self.settings.linear_share is None:
                once = self.seen_once[length] = rows.sum_by_count(np.array([0, 1, 0], np.int32))
                seen = np.flatnonzero((rows.followers > 0) & ~is_complete)
                fallbacks += int((~_is_usable(once[seen] / rows.total[seen])).sum())
        if fallbacks:
            self.notes.append(
                f"Where the share of followers seen once is 0 or above {LARGEST_SHARE}, it is no "
                f"guide, so a = {FALLBACK_SHARE} is used (histories: {fallbacks:,})."
            )
        if complete:
            self.notes.append(
                f"Where every word was seen, nothing is discounted (histories: {complete:,})."
            )

    def formula(self, cells: Cells, lower: Term) -> Term:
        c, total, followers = self.count(cells), self.total(cells), self.followers(cells)
        a = where(followers.value < self.V.value, self.share(cells), 0)
        return where(c.value > 0, (1 - a) * (c / total), a / (self.V - followers))

    def share(self, cells: Cells) -> Term:
        meaning = "the share kept for unseen words"
        if self.settings.linear_share is not None:
            return named("a", self.settings.linear_share, meaning)
        once = self.seen_once[cells.length][cells.history]
        a = named("N_1(h)", once, "how many words followed h just once") / self.total(cells)
        fallback = named("a", FALLBACK_SHARE, f"{meaning} (the fallback)")
        return where(_is_usable(a.value), a.called("a", meaning), fallback)


def _is_usable(share: Floats) -> Flags:
    return (share > 0) & (share <= LARGEST_SHARE)


class AbsoluteDiscounting(Model):
    name = "absolute"
    title = "Absolute"
    idea = "Take a fixed amount from every seen count, and share it as the shorter history would."
    parameter = "absolute_discount"

    def formula(self, cells: Cells, lower: Term) -> Term:
        return discounted(self, cells, lower, self.settings.absolute_discount)


def discounted(model: Model, cells: Cells, lower: Term, discount: float) -> Term:
    """Absolute discounting: what w keeps, plus its share of what all the followers gave up."""
    d = named("D", discount, "the discount")
    c, total, followers = model.count(cells), model.total(cells), model.followers(cells)
    return maximum(c - d, 0) / total + d * followers / total * lower
