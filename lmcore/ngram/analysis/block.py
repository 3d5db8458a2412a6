"""A block of the probability matrix: some histories down the side, some words along the top."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lmcore import display
from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.ngram.comparison import Comparison
from lmcore.ngram.counts import Counts
from lmcore.ngram.language_model import LanguageModel
from lmcore.ngram.lexicon import History
from lmcore.ngram.queries import Queries
from lmcore.ngram.smoothers.additive import Unsmoothed

DEFAULT_WORDS, MAX_WORDS = 7, 30
VIEWS = {
    "probability": "Probability",
    "counts": "Reconstituted counts",
    "robbed": "Ratio to unsmoothed",
    "versus": "Ratio to a smoother",
}


@dataclass(frozen=True, eq=False, repr=False)
class Block:
    counts: Counts
    histories: list[History]
    words: list[int]

    @classmethod
    def of(
        cls, counts: Counts, words: str | Sequence[str] = (), size: int = DEFAULT_WORDS
    ) -> "Block":
        """A column for each word, and a row for the commonest full history that ends with it.

        With no words given, they are the `size` most frequent, and the sentence boundaries.
        """
        lexicon = counts.lexicon
        frequent = range(lexicon.first_word, min(lexicon.first_word + size, lexicon.start))
        ids = list(dict.fromkeys(lexicon.read(words)))
        if len(ids) > MAX_WORDS:
            raise LabError(f"A heatmap has room for {MAX_WORDS} words, not {len(ids):,}.")
        ids = ids or [lexicon.start, *frequent, lexicon.end]
        rows = [token for token in ids if token != lexicon.end] or [lexicon.start]
        columns = [token for token in ids if token < lexicon.start]
        columns = columns or [min(lexicon.end, lexicon.first_word)]
        return cls(counts, list(dict.fromkeys(_commonest_histories(counts, rows))), columns)

    @property
    def row_labels(self) -> list[str]:
        return [" ".join(self.counts.lexicon.spell(history)) for history in self.histories]

    @property
    def column_labels(self) -> list[str]:
        return list(self.counts.lexicon.spell(self.words))

    @cached_property
    def queries(self) -> Queries:
        return Queries.of_block(self.counts.lexicon, self.histories, self.words)

    @cached_property
    def observed(self) -> tuple[Floats, Floats]:
        """c(hw) and c(h) for each cell."""
        count, total = self.queries.lookup(self.counts).observed(self.counts, self.counts.order)
        return self._shaped(count), self._shaped(total)

    def probabilities(self, model: LanguageModel) -> Floats:
        return self._shaped(model.answer(self.queries))

    def row_sums(self, model: LanguageModel) -> Floats:
        """Over all V words, not just the block's."""
        return np.array([model.row(history).sum() for history in self.histories])

    def reconstituted(self, model: LanguageModel) -> Floats:
        """The counts that would give the model's probabilities with no smoothing: P × c(h)."""
        return self.probabilities(model) * self.observed[1]

    def ratio(self, model: LanguageModel, other: LanguageModel) -> Floats:
        """Infinite where only `other` gives zero."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.probabilities(model) / self.probabilities(other)

    def view(self, view: str, comparison: Comparison, baseline: str = "mle") -> dict[str, Floats]:
        """One of the VIEWS for each smoother. Ratios are to `baseline`."""
        models = {"mle": Unsmoothed(self.counts, comparison.settings), **comparison.models}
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

    def table(self, model: LanguageModel | None = None) -> "BlockTable":
        """A model's probabilities, or else the counts, with their labels."""
        if model is None:
            return BlockTable("Counts", self, self.observed[0], ",.0f")
        return BlockTable(model.title, self, self.probabilities(model), ".3g")

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

    def _shaped(self, values: Floats) -> Floats:
        return values.reshape(len(self.histories), len(self.words))


@dataclass(frozen=True, eq=False, repr=False)
class BlockTable:
    title: str
    block: Block
    values: Floats
    layout: str

    def _printed(self) -> list[list[str]]:
        rows = zip(self.block.row_labels, self.values.tolist(), strict=True)
        printed = [[label, *(format(value, self.layout) for value in row)] for label, row in rows]
        return [["h \\ w", *self.block.column_labels], *printed]

    def __repr__(self) -> str:
        return display.plain_table(self._printed())

    def _repr_html_(self) -> str:
        headings, *rows = self._printed()
        return display.table(headings, rows, self.title)


def _commonest_histories(counts: Counts, endings: list[int]) -> list[History]:
    if counts.order <= 2:
        return [counts.lexicon.history([word], counts.order) for word in endings]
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
        histories.append(counts.lexicon.history(before, counts.order))
    return histories
