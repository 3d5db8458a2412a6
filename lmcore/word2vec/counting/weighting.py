"""From a count to a weight. Each formula is written once, for a whole table and for one cell.

tf-idf(w, c) = (1 + log₁₀ count) × log₁₀(N / df)
PPMI(w, c)   = max(0, log₂(P(w, c) / (P(w) Pα(c))))
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.term import Term, logarithm, maximum, named, where


@dataclass(frozen=True, eq=False)
class Margins:
    """The totals of a table of counts."""

    of_words: Floats  # each row's sum
    of_contexts: Floats  # each column's sum
    contexts_met: Ints  # how many of each row's cells are not 0
    total: float
    alpha: float
    smoothed_total: float  # the columns' sums, each to the power α

    @classmethod
    def of(cls, counts: Any, alpha: float) -> "Margins":
        rows, columns = (counts.sum(axis=axis, dtype=np.int64).astype(float) for axis in (1, 0))
        smoothed = (columns[columns > 0] ** alpha).sum()
        return cls(rows, columns, np.diff(counts.indptr), rows.sum(), alpha, smoothed)


def counts(count: Term, word: Ints, context: Ints, margins: Margins) -> Term:
    return count


def tfidf(count: Term, word: Ints, context: Ints, margins: Margins) -> Term:
    columns = named("N", len(margins.of_contexts), "the table's columns")
    df = named(r"\mathrm{df}(w)", margins.contexts_met[word], "the columns in which w occurs")
    weight = (1 + logarithm(count, 10)) * logarithm(columns / df, 10)
    return where(count.value > 0, weight, count)


def ppmi(count: Term, word: Ints, context: Ints, margins: Margins) -> Term:
    total = named("T", margins.total, "the whole table's sum")
    row = named(r"\#(w)", margins.of_words[word], "the sum of w's row")
    column = named(r"\#(c)", margins.of_contexts[context], "the sum of c's column")
    smoothed = named("Z", margins.smoothed_total, "the sum of #(c) to the α, over all c")

    together = (count / total).called("P(w, c)", "how often they meet")
    p_word = (row / total).called("P(w)", "w's share")
    p_context = (column**margins.alpha / smoothed).called(r"P_\alpha(c)", "c's smoothed share")
    weight = maximum(0, logarithm(together / (p_word * p_context), 2))
    return where((row.value > 0) & (column.value > 0), weight, count)


FORMULAS: dict[str, tuple[str, Callable[[Term, Ints, Ints, Margins], Term]]] = {
    "counts": (r"\mathrm{weight}(w, c)", counts),
    "tfidf": (r"\text{tf-idf}(w, c)", tfidf),
    "ppmi": (r"\mathrm{PPMI}(w, c)", ppmi),
}
