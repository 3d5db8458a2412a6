"""A table of words against their contexts: its counts, its weights, and the working of each.

>>> table = count_table(Corpus.from_sentences([["I", "like", "tea"], ["I", "like", "you"]]))
>>> table.part(["like"], ["I", "tea"]).counts
array([[2, 1]], dtype=int32)
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from lmcore import display
from lmcore.arrays import Floats, Ints, largest
from lmcore.errors import LabError
from lmcore.term import Term, named
from lmcore.text import Corpus
from lmcore.word2vec.counting import memory
from lmcore.word2vec.counting.counts import document_counts, window_counts
from lmcore.word2vec.counting.settings import DEFAULTS, WEIGHTINGS, CountingSettings
from lmcore.word2vec.counting.weighting import FORMULAS, Margins
from lmcore.word2vec.word_index import WordIndex
from lmcore.word2vec.working import Working, cosine_working

_CELLS_AT_ONCE = 2**15  # few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class TablePart:
    """Some rows and columns, in full."""

    words: list[str]
    contexts: list[str]
    columns: list[int]  # each context's place in the whole table
    counts: Ints
    weights: Floats
    weighting: str

    def _repr_html_(self) -> str:
        tables = {"Counts": self.counts, WEIGHTINGS[self.weighting]: self.weights.round(3)}
        return "".join(
            display.table(
                ["", *self.contexts],
                (
                    [w, *(f"{n:,.10g}" for n in row)]
                    for w, row in zip(self.words, cells, strict=True)
                ),
                title,
            )
            for title, cells in tables.items()
        )


@dataclass(frozen=True, eq=False, repr=False)
class CountTable:
    """A context is named by its word, or by its number from 0 if it is a document or a sentence."""

    corpus: Corpus
    settings: CountingSettings  # with the automatic ones filled in
    index: WordIndex
    counts: csr_array

    @cached_property
    def margins(self) -> Margins:
        return Margins.of(self.counts, self.settings.context_exponent)

    def weights(self) -> csr_array:
        """The whole table, weighted. A count of 0 has a weight of 0, so it is no less sparse."""
        counts, weights = self.counts, np.empty(self.counts.nnz, np.float32)
        rows = np.arange(counts.shape[0], dtype=np.int32).repeat(np.diff(counts.indptr))
        for start in range(0, counts.nnz, _CELLS_AT_ONCE):
            cells = slice(start, start + _CELLS_AT_ONCE)
            weights[cells] = self._weight(
                counts.data[cells], rows[cells], counts.indices[cells]
            ).value
        table = csr_array((weights, counts.indices.copy(), counts.indptr.copy()), counts.shape)
        table.eliminate_zeros()
        return table

    def part(self, words: list[str], contexts: list[str] | list[int] | int = 8) -> TablePart:
        """The rows of these words, with the given columns or that many of their most telling."""
        rows = list(dict.fromkeys(map(self.index.row, words)))
        if not rows:
            raise LabError("Type at least one word for the table's rows.")
        if isinstance(contexts, int):
            columns = self._telling_columns(rows, contexts)
        else:
            columns = list(dict.fromkeys(map(self._column, contexts)))
        counts = self.counts[rows][:, columns].toarray()
        weights = self._weight(counts, np.array(rows)[:, None], np.array(columns, int)).value
        return TablePart(
            [self.index.words[row] for row in rows],
            [self.context_name(column) for column in columns],
            columns,
            counts,
            np.broadcast_to(weights, counts.shape).astype(float),
            self.settings.weighting,
        )

    def cell_working(self, word: str, context: str | int) -> Working:
        row, column = np.array([self.index.row(word)]), np.array([self._column(context)])
        weight = self._weight(self.counts[row, column], row, column)
        return Working(FORMULAS[self.settings.weighting][0], weight)

    def cosine_working(self, first: str, second: str, weighted: bool = True) -> Working:
        """The cosine of two whole rows, before SVD."""
        u, v = (self._row(self.index.row(word), weighted) for word in (first, second))
        return cosine_working(u, v, self.context_name)

    def example_words(self, count: int = 4) -> list[str]:
        """Rows to start from: common long words, but not the very commonest, which say little."""
        skipped = min(150, len(self.index.words) // 16)
        common = self.index.words[skipped : skipped + 100]
        return sorted(common, key=lambda word: len(word) < 5)[:count]

    def context_name(self, column: int) -> str:
        if self.settings.contexts == "words":
            return self.index.words[column]
        if self.settings.contexts == "documents" and self.corpus.documents:
            return self.corpus.documents.name(column)
        return f"sentence {column + 1}"

    def __repr__(self) -> str:
        rows, columns = self.counts.shape
        shape = f"{rows:,} words by {columns:,} {self.settings.contexts}"
        return f"<CountTable: {shape}, {self.counts.nnz:,} cells filled>"

    def _weight(self, counts: Ints, rows: Ints, columns: Ints) -> Term:
        where = "is in w's window" if self.settings.contexts == "words" else "holds w"
        count = named(r"\#(w, c)", counts, f"how many times c {where}")
        return FORMULAS[self.settings.weighting][1](count, rows, columns, self.margins)

    def _row(self, row: int, weighted: bool) -> Floats:
        filled, whole = self.counts[[row]], np.zeros(self.counts.shape[1])
        weights = self._weight(filled.data, np.full(filled.nnz, row), filled.indices).value
        whole[filled.indices] = weights if weighted else filled.data
        return whole

    def _column(self, context: str | int) -> int:
        if isinstance(context, str) and self.settings.contexts == "words":
            return self.index.row(context)
        if isinstance(context, str) or not 0 <= context < self.counts.shape[1]:
            last = self.counts.shape[1] - 1
            raise LabError(f"The {self.settings.contexts} are numbered from 0 to {last:,}.")
        return context

    def _telling_columns(self, rows: list[int], count: int) -> list[int]:
        """The commonest context, and then each word's in turn by how far it exceeds chance.

        They don't depend on the weighting, so that weightings can be compared on the same cells.
        """
        if self.counts.shape[1] <= count:
            return list(range(self.counts.shape[1]))
        sums = self.margins.of_contexts
        rankings = []
        for row in rows:
            expected = self.margins.of_words[row] * sums / (self.margins.total or 1)
            excess = (self._row(row, weighted=False) - expected) / np.sqrt(expected + 1)
            rankings.append(largest(excess, count))
        commonest = int(self.counts[rows].sum(axis=0).argmax())
        return list(dict.fromkeys([commonest, *np.transpose(rankings).ravel().tolist()]))[:count]


def count_table(corpus: Corpus, settings: CountingSettings = DEFAULTS) -> CountTable:
    settings = settings.resolved(corpus)
    size = corpus.vocabulary.size_at(settings.min_count or 1)
    if size < 2:
        raise LabError(
            f"Fewer than two words occur {settings.min_count:,} times or more. "
            "Lower the minimum count, or use more text."
        )
    memory.check(memory.to_count(corpus, settings))
    if settings.contexts == "words":
        counts = window_counts(corpus, size, settings.window)
    elif settings.contexts == "sentences":
        counts = document_counts(
            corpus, size, np.arange(corpus.sentence_count), corpus.sentence_count
        )
    elif corpus.documents is not None and len(corpus.documents) > 1:
        counts = document_counts(corpus, size, corpus.documents.of_sentence, len(corpus.documents))
    else:
        raise LabError(
            "This text is only one document. Give several files, or a table with a document in "
            "each row; or take sentences as the contexts."
        )
    return CountTable(corpus, settings, WordIndex(corpus.vocabulary.words[:size], corpus), counts)
