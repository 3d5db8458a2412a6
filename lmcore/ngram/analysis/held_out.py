"""Church and Gale's (1991) experiment: how often do n-grams seen r times come back in new text?

A smoother predicts that hw occurs in the test text P(w | h) times for each occurrence of h there.
Both that and the real count are averaged over the n-grams with training count r, and scaled up to
a test text as long as the training text, so that they can be read against r itself.
"""

from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.queries import Queries
from lmcore.ngram.smoothers.good_turing import GoodTuring, SimpleGoodTuring


@dataclass(frozen=True)
class HeldOutCounts:
    estimator: SimpleGoodTuring  # the counts of counts, and the line through them
    r: Ints  # the training counts that occur, from 0
    ngrams: Ints  # N_r
    observed: Floats  # the mean held-out count
    r_star: Floats  # Good-Turing's estimate, before it is made to fit each row
    predicted: dict[str, Floats]
    titles: dict[str, str]

    @property
    def closest(self) -> str | None:
        """The smoother that misplaces the fewest tokens among the counts."""
        misplaced = {
            n: abs(mean - self.observed) @ self.ngrams for n, mean in self.predicted.items()
        }
        return min(misplaced, key=misplaced.__getitem__, default=None)


def held_out_counts(comparison: Comparison, highest: int = 7) -> HeldOutCounts:
    counts, test, bins = comparison.counts, comparison.test, highest + 1
    for name in comparison.scores:
        if (order := comparison.models[name].order) > counts.order:
            raise LabError(
                f"{comparison.titles[name]} is of order {order}, so it has no one prediction for "
                f"an n-gram of order {counts.order}. Make the comparison at order {order}."
            )
    good_turing = GoodTuring(counts, comparison.settings)

    def by_count(count: Ints, weights: Floats | None = None) -> Floats:
        return np.bincount(np.minimum(count, bins), weights, bins + 1).astype(float)

    observed = np.zeros(bins + 1)  # The last bin gathers all the higher counts.
    predicted = {name: np.zeros(bins + 1) for name in comparison.scores}
    for cells in good_turing.consulted(test.lookup):
        rows = counts[cells.length].rows
        observed += by_count(good_turing.count(cells).value)
        occurrences = np.bincount(cells.history, minlength=rows.size)[rows.history]
        ngrams = np.flatnonzero((occurrences > 0) & (rows.count > 0))
        queries = Queries.of_ngrams(counts, cells.length, ngrams)
        for name in predicted:
            expected = comparison.models[name].answer(queries) * occurrences[ngrams]
            seen = by_count(rows.count[ngrams], expected)
            predicted[name] += seen
            predicted[name][0] += max(len(cells.ngram) - seen.sum(), 0)  # Each row sums to 1.

    n = np.append(good_turing.never_seen, good_turing.estimator.N[1:bins])
    r = np.flatnonzero(n)
    scale = counts[1].rows.total[0] / test.lookup.size / n[r]
    return HeldOutCounts(
        estimator=good_turing.estimator,
        r=r,
        ngrams=n[r],
        observed=observed[r] * scale,
        r_star=np.atleast_1d(good_turing.r_star(r).value),
        predicted={name: expected[r] * scale for name, expected in predicted.items()},
        titles=comparison.titles,
    )
