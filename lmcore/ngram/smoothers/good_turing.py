"""Good-Turing: how often things seen r times come back is told by the things seen r + 1 times.

This is Gale and Sampson's (1995) Simple Good-Turing. Counts of counts are used as they are while
they are reliable, and from then on a straight line is fitted through them, on log scales.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from lmcore.arrays import Ints
from lmcore.errors import LabError
from lmcore.ngram.lookup import Cells
from lmcore.ngram.model import Model
from lmcore.term import Part, Term, maximum, minimum, named, where

CONFIDENCE = 1.96  # standard deviations
MOST_GROUPS = 8  # of followers with one count, when a row's sum is written out


class SimpleGoodTuring:
    """r* for every count r, given the counts of all the things seen."""

    def __init__(self, counts: Ints) -> None:
        self.N = np.bincount(counts[counts > 1], minlength=counts.max() + 2)  # seen r times
        self.N[1] = np.count_nonzero(counts == 1)  # These are most, and this is quicker.
        self.r = r = np.flatnonzero(self.N)

        # High counts are sparse, so each N_r is spread over the gap between its neighbours.
        below = np.append(0, r[:-1])
        above = np.append(r[1:], 2 * r[-1] - below[-1])
        self.Z = 2 * self.N[r] / (above - below)
        line = np.polyfit(np.log(r), np.log(self.Z), 1) if len(r) > 1 else (0.0, np.log(self.Z[0]))
        self.slope, self.intercept = map(float, line)
        self.line_is_usable = self.slope < -1 - 1e-9  # A flatter line would raise the counts.

        n, n_next = self.N[r], self.N[r + 1]
        deviation = (r + 1) * np.sqrt(n_next / n**2 * (1 + n_next / n))
        differs = abs(self._observed(r).value - self._fitted(r).value) > CONFIDENCE * deviation
        self.line_from = int(r[np.argmin(differs & (n_next > 0))])

    def r_star(self, r: Ints) -> Term:
        if not self.line_is_usable:
            return _count(r) - 0.5
        return where(r < self.line_from, self._observed(r), self._fitted(r))

    def _observed(self, r: Ints) -> Term:
        n, n_next = counts_of_counts(self.N, r)
        return (_count(r) + 1) * (n_next / n)

    def _fitted(self, r: Ints) -> Term:
        b = named("b", self.slope, "the slope of the line through the counts of counts")
        return _count(r) * (1 + 1 / _count(r)) ** (b + 1)


class GoodTuring(Model):
    name = "good_turing"
    title = "Good-Turing"
    idea = "Re-estimate each count from how many n-grams were seen one time more."
    backs_off = False

    def prepare(self) -> None:
        tables = self.counts.full
        counts = np.concatenate([rows.count for rows in tables.values()])
        if not counts.any():
            raise LabError(
                "Good-Turing has nothing to count: every n-gram holds a word that is not in V. "
                "Lower the order, or keep the unknown word."
            )
        self.estimator = SimpleGoodTuring(counts)
        if not self.estimator.line_is_usable:
            self.notes.append(
                "The counts of counts are too few, or fall too slowly, to fit a line through, "
                "so the fallback r* = r − 0.5 is used."
            )
        r_star = np.zeros(len(self.estimator.N))
        r_star[self.estimator.r] = self.estimator.r_star(self.estimator.r).value
        self.unseen = self._unseen_count(r_star[self.estimator.r].min())
        self.seen_sums = {length: rows.sum_by_count(r_star) for length, rows in tables.items()}

    def formula(self, cells: Cells, lower: Term) -> Term:
        unseen = (self.V - self.followers(cells)) * self.unseen
        row_sum = named(
            r"\Sigma(h)",
            self.seen_sums[cells.length][cells.history] + unseen.value,
            "the re-estimated counts of all V words after h, added up",
            partial(self._parts_of_row, cells),
        )
        return self.r_star(self.count(cells).value) / row_sum

    def r_star(self, r: Ints) -> Term:
        estimate = where(r > 0, self.estimator.r_star(r), self.unseen)
        return estimate.called("r^*", "the re-estimated count")

    def _parts_of_row(self, cells: Cells) -> Iterator[Part]:
        if (unseen := self.V - self.followers(cells)).item():
            yield Part.of("count 0: every other word", unseen * self.r_star(np.array(0)).item())
        for label, counts, n in self.followers_by_count(cells, MOST_GROUPS):
            r_star = np.ravel(self.r_star(counts).value)
            yield Part.of(label, r_star.sum() if np.ptp(counts) else n * r_star[0])

    def _unseen_count(self, smallest_seen: float) -> Term:
        """r*(0): the unseen n-grams share the weight of those seen once."""
        histories = sum(np.count_nonzero(rows.total) for rows in self.counts.full.values())
        self.never_seen = int(histories * self.V.value - self.estimator.N.sum())
        n0 = named("N_0", max(self.never_seen, 1), "how many possible n-grams were never seen")
        n1 = named("N_1", self.estimator.N[1], "how many n-grams were seen once")
        if not n1.value and self.never_seen:
            self.notes.append("No n-gram was seen just once, so the unseen share a count of 1.")
        estimate = (n1 if n1.value else maximum(n1, 1)) / n0
        cap = named(r"r^*_{\min}", smallest_seen, "the smallest r* of a seen n-gram") / 2
        if self.counts.order == 1 or not self.never_seen or estimate.value <= cap.value:
            return estimate
        self.notes.append(
            "An unseen n-gram would come too near a seen one, so r*(0) is capped at half the "
            "smallest seen r*."
        )
        return minimum(estimate, cap)


def counts_of_counts(n: Ints, r: Ints) -> tuple[Term, Term]:
    return (
        named("N_r", n[r], "how many n-grams were seen r times"),
        named("N_{r+1}", n[r + 1], "how many n-grams were seen r + 1 times"),
    )


def _count(r: Ints) -> Term:
    return named("r", r, "how often w followed h")
