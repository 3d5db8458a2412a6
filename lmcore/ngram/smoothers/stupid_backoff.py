"""Stupid back-off (Brants and others 2007): nothing is discounted, so rows sum to more than 1."""

from dataclasses import replace

import numpy as np

from lmcore.arrays import Floats
from lmcore.ngram.lexicon import History
from lmcore.ngram.lookup import Cells, Lookup, look_up_row
from lmcore.ngram.model import Model
from lmcore.ngram.queries import Queries
from lmcore.ngram.working import ExplanationStep
from lmcore.term import Term, named, where

PENALTY = 0.4


class StupidBackoff(Model):
    name = "stupid_backoff"
    title = "Stupid back-off"
    idea = "Use the longest n-gram that was seen, and pay a fixed penalty for each step down to it."
    normalized = False

    def prepare(self) -> None:
        self.notes.append("These are scores, not probabilities, so there is no perplexity or rank.")
        for history in filter(None, self.counts.commonest_histories(1)):
            words, total = " ".join(self.lexicon.spell(history)), self.distribution(history).sum()
            self.notes.append(f"After “{words}”, for example, they add up to {total:.4g}.")

    def formula(self, cells: Cells, lower: Term) -> Term:
        c, total = self.count(cells), self.total(cells)
        if cells.length == 1:
            return c / total
        return where(c.value > 0, c / total, _penalized(lower))

    def after_unseen_history(self, lower: Term) -> tuple[Term, str]:
        return _penalized(lower), "Training never saw this history, so the shorter one decides."

    def probabilities(self, queries: Queries) -> Floats:
        lookup = queries.lookup(self.counts)
        lengths = np.minimum(queries.places - queries.openings + 1, self.order)
        return self.evaluate(lookup) * PENALTY ** (lengths - _seen_histories(lookup))

    def distribution(self, history: History) -> Floats:
        lookup = look_up_row(self.counts, history)
        return self.evaluate(lookup) * PENALTY ** (len(history) + 1 - len(lookup.cells))

    def steps(self, history: History, word: int) -> list[ExplanationStep]:
        top, *below = (replace(s, symbol=r"S(w \mid h)") for s in super().steps(history, word))
        row_sum = f"The scores of all V words add up to {self.distribution(history).sum():.4g}."
        return [replace(top, remark=f"{top.remark} {row_sum}".lstrip()), *below]


def _penalized(lower: Term) -> Term:
    return PENALTY * named(r"S(w \mid h')", lower.value, "the score from the next shorter history")


def _seen_histories(lookup: Lookup) -> Floats:
    """For each query, how many of its histories were seen. Each other costs a penalty too."""
    seen = np.zeros(lookup.size)
    for cells in lookup.cells:
        seen[cells.queries] = cells.length
    return seen
