"""What all the smoothers share: start from 1/V, and refine with ever longer histories."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.ngram.counts import Rows
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import History
from lmcore.ngram.lookup import Cells, Lookup, look_up_row
from lmcore.ngram.queries import Queries
from lmcore.ngram.term import lower_order
from lmcore.ngram.working import ExplanationStep, listed
from lmcore.term import Term, constant, named


class Model(LanguageModel):
    """A smoother fitted to some counts. A subclass gives its `formula`, and little else."""

    backs_off: ClassVar[bool] = True  # if not, it uses the full history alone

    @abstractmethod
    def formula(self, cells: Cells, lower: Term) -> Term:
        """P(w | h) for a seen history h, where `lower` is P(w | h′), or 1/V below the unigrams."""

    @cached_property
    def V(self) -> Term:  # noqa: N802
        held = self.lexicon.description.partition(": ")[2]
        return named("V", self.lexicon.size, f"the size of the vocabulary: {held}")

    def rows(self, cells: Cells) -> Rows:
        """The counts that the formula reads."""
        return self.counts[cells.length].rows

    def count(self, cells: Cells) -> Term:
        count = self.rows(cells).at(cells.ngram)
        return named("c(hw)", count, "how often w followed h")

    def total(self, cells: Cells) -> Term:
        total = self.rows(cells).total[cells.history].astype(float)
        return named("c(h)", total, "how often any word followed h")

    def followers(self, cells: Cells) -> Term:
        followers = self.rows(cells).followers[cells.history]
        return named("T(h)", followers, "how many different words followed h")

    def followers_by_count(self, cells: Cells, highest: int) -> Iterator[tuple[str, Ints, Term]]:
        """One history's followers in groups, for writing out a sum: label, counts, and how many."""
        level = self.counts[cells.length]
        row = level.row(cells.row)
        words, counts = level.words(row), self.rows(cells).count[row]
        for r in np.unique(np.minimum(counts[counts > 0], highest)):
            among = counts == r if r < highest else counts >= r
            label = (
                f"count {r}{' or more' * int(r == highest)}: {listed(self.lexicon, words[among])}"
            )
            yield label, counts[among], constant(among.sum())

    def unseen_history(self) -> Term:
        """The probability before any history is consulted, and so after one never seen."""
        return 1 / self.V

    def consulted(self, lookup: Lookup) -> Iterator[Cells]:
        return (cells for cells in lookup.cells if self.backs_off or cells.full)

    def evaluate(self, lookup: Lookup) -> Floats:
        """The formula, for each history that was seen, from the shortest to the longest."""
        answers = np.full(lookup.size, float(self.unseen_history().value))
        for cells in self.consulted(lookup):
            lower = lower_order(answers[cells.queries])
            answers[cells.queries] = self.formula(cells, lower).value
        return answers

    def probabilities(self, queries: Queries) -> Floats:
        return self.evaluate(queries.lookup(self.counts))

    def distribution(self, history: History) -> Floats:
        return self.evaluate(look_up_row(self.counts, history))

    def steps(self, history: History, word: int) -> list[ExplanationStep]:
        lookup = Queries.of_block(self.lexicon, [history], [word]).lookup(self.counts)
        seen = {cells.length: cells for cells in self.consulted(lookup)}
        words, full_length = self.lexicon.spell(history), len(history) + 1

        steps: list[ExplanationStep] = []
        term = self.unseen_history()
        for length in range(1 if self.backs_off else full_length, full_length + 1):
            lower = lower_order(term.item()) if steps else self._lowest()
            if length in seen:
                term, remark = self.formula(seen[length], lower), ""
            else:
                term, remark = self.after_unseen_history(lower)
            if not any(symbol.symbol.endswith(r"(w \mid h')") for symbol in term.definitions):
                steps.clear()  # This step doesn't rest on the ones below it.
            steps.insert(
                0, ExplanationStep(words[full_length - length :], term, term.item(), remark)
            )
        return steps

    def after_unseen_history(self, lower: Term) -> tuple[Term, str]:
        """What the working shows where the formula does not apply, and why."""
        if self.backs_off:
            return lower, "Training never saw this history, so the shorter one decides."
        outcome = "every word gets 1/V" if self.unseen_history().value else "no word is possible"
        return self.unseen_history(), f"Training never saw this history, so {outcome}."

    def matched(self, queries: Queries) -> Ints:
        """For each query, the length of the longest n-gram that this model used and had seen."""
        lengths = np.zeros(len(queries), int)
        for cells in self.consulted(queries.lookup(self.counts)):
            seen = self.count(cells).value > 0
            lengths[cells.queries] = np.where(seen, cells.length, lengths[cells.queries])
        return lengths

    def _lowest(self) -> Term:
        return self.unseen_history().called(r"P(w \mid h')", "what is below the unigrams")
