"""A block of the probability matrix: some histories down the side, some words along the top."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.counts import Counts
from lmcore.ngram.lookup import History, Lookup, full_history, look_up_block
from lmcore.ngram.model import Model
from lmcore.ngram.smoothers.additive import Unsmoothed

DEFAULT_WORDS, MAX_WORDS = 7, 30
VIEWS = {
    "probability": "Probability",
    "counts": "Reconstituted counts",
    "robbed": "Ratio to unsmoothed",
    "versus": "Ratio to a smoother",
}


@dataclass(frozen=True, eq=False)
class Block:
    counts: Counts
    histories: list[History]
    words: list[int]

    @classmethod
    def of(cls, counts: Counts, words: Sequence[str] = (), size: int = DEFAULT_WORDS) -> "Block":
        """A column for each word, and a row for the commonest full history that ends with it.

        With no words given, they are the `size` most frequent, and the sentence boundaries.
        """
        lexicon = counts.lexicon
        frequent = range(lexicon.first_word, min(lexicon.first_word + size, lexicon.size))
        ids = list(dict.fromkeys(lexicon.number(words).tolist()))
        if len(ids) > MAX_WORDS:
            raise LabError(f"A heatmap has room for {MAX_WORDS} words, not {len(ids):,}.")
        ids = ids or [lexicon.start, *frequent, lexicon.end]
        rows = [token for token in ids if token != lexicon.end] or [lexicon.start]
        columns = [token for token in ids if token != lexicon.start] or [lexicon.end]
        return cls(counts, list(dict.fromkeys(_commonest_histories(counts, rows))), columns)

    @property
    def row_labels(self) -> list[str]:
        return [" ".join(self.counts.lexicon.spell(history)) for history in self.histories]

    @property
    def column_labels(self) -> list[str]:
        return list(self.counts.lexicon.spell(self.words))

    @cached_property
    def lookup(self) -> Lookup:
        return look_up_block(self.counts, self.histories, self.words)

    @cached_property
    def observed(self) -> tuple[Floats, Floats]:
        """c(hw) and c(h) for each cell."""
        count, total = np.zeros((2, self.lookup.size))
        for cells in self.lookup.cells:
            if cells.full:
                rows = self.counts[cells.length].rows
                count[cells.questions] = rows.at(cells.ngram)
                total[cells.questions] = rows.total[cells.history]
        return self._shaped(count), self._shaped(total)

    def probabilities(self, model: Model) -> Floats:
        return self._shaped(model.probabilities(self.lookup))

    def reconstituted(self, model: Model) -> Floats:
        """The counts that would give the model's probabilities with no smoothing: P × c(h)."""
        return self.probabilities(model) * self.observed[1]

    def ratio(self, model: Model, other: Model) -> Floats:
        """Infinite where only `other` gives zero."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.probabilities(model) / self.probabilities(other)

    def view(self, view: str, comparison: Comparison, baseline: str = "mle") -> dict[str, Floats]:
        """One of the VIEWS for each smoother. Ratios are to `baseline`."""
        models = {"mle": Unsmoothed(self.counts, comparison.settings)} | comparison.models
        if view == "probability":
            return {name: self.probabilities(model) for name, model in models.items()}
        if view == "counts":
            return {name: self.reconstituted(model) for name, model in models.items()}
        return {
            name: self.ratio(model, models[baseline]) for name, model in comparison.models.items()
        }

    def busiest_cell(self) -> tuple[str, str]:
        """The history and word with the highest count, away from sentence boundaries if it can."""
        lexicon = self.counts.lexicon
        inner_rows = [lexicon.start not in history for history in self.histories]
        inner = np.outer(inner_rows, np.not_equal(self.words, lexicon.end))
        row, column = divmod(int(np.argmax((self.observed[0] + 1) * inner)), len(self.words))
        return self.row_labels[row], self.column_labels[column]

    def _shaped(self, values: Floats) -> Floats:
        return values.reshape(len(self.histories), len(self.words))


def _commonest_histories(counts: Counts, endings: list[int]) -> list[History]:
    if counts.order <= 2:
        return [full_history(counts, [word]) for word in endings]
    level = counts[counts.order - 1]
    last_words = level.words(slice(None))
    candidates = np.flatnonzero(np.isin(last_words, endings))
    histories = []
    for word in endings:
        ngrams = candidates[last_words[candidates] == word]
        before = [word]
        if len(ngrams):
            commonest = ngrams[np.argmax(level.rows.count[ngrams], keepdims=True)]
            before = counts.tokens(counts.order - 1, commonest)[0].tolist()
        histories.append(full_history(counts, before))
    return histories
