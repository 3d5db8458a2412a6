"""What all the smoothers share: start from 1/V, and refine with ever longer histories."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.ngram.counts import Counts, Rows
from lmcore.ngram.lookup import Cells, History, Lookup, look_up_cell, look_up_row
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.term import Term, named


class Model(ABC):
    """A smoother fitted to some counts. A subclass gives its `formula`, and little else."""

    name: ClassVar[str]
    title: ClassVar[str]
    idea: ClassVar[str]  # one sentence for students
    parameter: ClassVar[str | None] = None  # its field in NgramSettings
    backs_off: ClassVar[bool] = True  # if not, it uses the full history alone

    def __init__(self, counts: Counts, settings: NgramSettings) -> None:
        self.counts = counts
        self.settings = settings
        self.V = named("V", counts.lexicon.size, "the size of the vocabulary")
        self.notes: list[str] = []  # each fallback taken, and why
        self.prepare()

    def prepare(self) -> None:  # noqa: B027
        """Estimate anything that the formula needs beyond the counts."""

    @abstractmethod
    def formula(self, cells: Cells, lower: Term) -> Term:
        """P(w | h) for a seen history h, where `lower` is P(w | h′), or 1/V below the unigrams."""

    def rows(self, cells: Cells) -> Rows:
        """The counts that the formula reads."""
        return self.counts[cells.length].rows

    def count(self, cells: Cells) -> Term:
        count = self.rows(cells).at(cells.ngram)
        return named("c(hw)", count, "how often w followed h")

    def total(self, cells: Cells) -> Term:
        return named("c(h)", self.rows(cells).total[cells.history], "how often any word followed h")

    def followers(self, cells: Cells) -> Term:
        followers = self.rows(cells).followers[cells.history]
        return named("T(h)", followers, "how many different words followed h")

    def unseen_history(self) -> Term:
        """The probability before any history is consulted, and so after one never seen."""
        return 1 / self.V

    def consulted(self, lookup: Lookup) -> Iterator[Cells]:
        return (cells for cells in lookup.cells if self.backs_off or cells.full)

    def probabilities(self, lookup: Lookup) -> Floats:
        """The answer to each of the lookup's questions."""
        answers = np.full(lookup.size, self.unseen_history().value)
        for cells in self.consulted(lookup):
            lower = lower_order(answers[cells.questions])
            answers[cells.questions] = self.formula(cells, lower).value
        return answers

    def matched(self, lookup: Lookup) -> Ints:
        """For each question, the length of the longest n-gram that this model used and had seen."""
        lengths = np.zeros(lookup.size, int)
        for cells in self.consulted(lookup):
            seen = self.count(cells).value > 0
            lengths[cells.questions] = np.where(seen, cells.length, lengths[cells.questions])
        return lengths

    def distribution(self, history: History) -> Floats:
        """P(w | history) for all V words."""
        return self.probabilities(look_up_row(self.counts, history))

    def probability(self, word: str, after: Sequence[str] = ()) -> float:
        """P(word | after). Too few words in `after` are taken as the opening of a sentence."""
        return float(self.probabilities(look_up_cell(self.counts, word, after))[0])

    def __repr__(self) -> str:
        return f"<{self.title}, order {self.counts.order}, V = {self.counts.lexicon.size:,}>"


def lower_order(probability: Floats) -> Term:
    meaning = "the estimate from the next shorter history, or 1/V if there is none"
    return named(r"P(w \mid h')", probability, meaning)
