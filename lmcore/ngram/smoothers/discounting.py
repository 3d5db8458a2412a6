"""Two ways to tax the seen words: a share of each count, or a fixed amount from each.

Both are from Ney, Essen and Kneser (1994).
"""

from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.ngram.term import Term, maximum, named, where

LARGEST_SHARE, FALLBACK_SHARE = 0.75, 0.25


class LinearDiscounting(Model):
    name = "linear"
    title = "Linear"
    idea = "Take the same share from every seen word, and spread it evenly over the unseen ones."
    parameter = "linear_share"
    backs_off = False

    def prepare(self) -> None:
        self.seen_once = {}
        fallbacks = complete = 0
        for length, rows in self.counts.full.items():
            once = self.seen_once[length] = rows.sum(rows.count == 1)
            has_room = (rows.followers > 0) & (rows.followers < self.V.value)
            fallbacks += (has_room & ((once == 0) | (once > LARGEST_SHARE * rows.total))).sum()
            complete += (rows.followers == self.V.value).sum()
        if fallbacks and self.settings.linear_share is None:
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
        return where((a.value > 0) & (a.value <= LARGEST_SHARE), a.called("a", meaning), fallback)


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
