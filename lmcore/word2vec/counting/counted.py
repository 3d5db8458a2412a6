"""Count, weight, and keep the table's strongest directions: the vectors are U·Sᵖ."""

import math
import time
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.progress import Progress, silent
from lmcore.text import Corpus
from lmcore.word2vec.counting import memory
from lmcore.word2vec.counting.settings import DEFAULTS, WEIGHTINGS, CountingSettings
from lmcore.word2vec.counting.svd import WANTED, truncated_svd
from lmcore.word2vec.counting.table import CountTable, count_table
from lmcore.word2vec.vectors import Vectors


@dataclass(frozen=True, eq=False, repr=False)
class Counted:
    corpus: Corpus
    settings: CountingSettings  # with the automatic ones filled in
    directions: Floats  # U, which may have more columns than the vectors use
    singular_values: Floats  # S, largest first: one for each of U's columns
    sum_of_squares: float  # of all the weights, which is also that of all the singular values
    seconds: float  # for counting, weighting and SVD

    @cached_property
    def vectors(self) -> Vectors:
        dim, words = self.settings.dim, self.corpus.vocabulary.words[: len(self.directions)]
        scale = self.singular_values[:dim] ** (self.settings.singular_power or 0)
        return Vectors(words, self.directions[:, :dim] * scale.astype(np.float32), self.corpus)

    @property
    def share_kept(self) -> float:
        """How much of the weighted table's sum of squares these dimensions account for."""
        kept = (self.singular_values[: self.settings.dim] ** 2).sum()
        return min(float(kept) / self.sum_of_squares, 1)

    @property
    def notes(self) -> list[str]:
        notes = []
        if (rank := len(self.singular_values)) < self.settings.dim:
            notes.append(f"The table's rank is {rank}, so the vectors have no more dimensions.")
        if empty := int((~self.directions.any(axis=1)).sum()):
            notes.append(
                f"Words whose weights are all 0, and so have a vector of zeros: {empty:,}."
            )
        return notes

    def with_dim(self, dim: int) -> "Counted":
        """The same decomposition, cut at another place."""
        if dim > (found := dimensions_found(self.settings.dim)):
            raise LabError(f"Only {found} dimensions were looked for. Count again to get {dim}.")
        return replace(self, settings=replace(self.settings, dim=dim))

    def __repr__(self) -> str:
        shape = f"{len(self.vectors):,} words, {self.vectors.dim} dimensions"
        return f"<Counted: {WEIGHTINGS[self.settings.weighting]} and SVD, {shape}>"


def count_vectors(
    corpus: Corpus, settings: CountingSettings = DEFAULTS, progress: Progress = silent
) -> Counted:
    progress("Counting", 0)
    compile_counting()  # This is not timed.
    start = time.perf_counter()
    counted = decompose(count_table(corpus, settings), progress)
    return replace(counted, seconds=time.perf_counter() - start)


def decompose(table: CountTable, progress: Progress = silent) -> Counted:
    """Weight a table, and take its SVD."""
    memory.check(memory.to_decompose(table.counts.shape, table.counts.nnz, table.settings.dim))
    start = time.perf_counter()
    corpus, settings, weights = table.corpus, table.settings, table.weights()
    del table  # Unless the caller keeps it, the counts can go.
    if not weights.nnz:
        raise LabError(
            "Every weight in the table is 0, so no word can be told from another. "
            "Use more text, other contexts or another weighting."
        )
    directions, values = truncated_svd(weights, dimensions_found(settings.dim), progress)
    squares = float(np.einsum("i,i", weights.data, weights.data, dtype=np.float64))
    return Counted(corpus, settings, directions, values, squares, time.perf_counter() - start)


def compile_counting() -> None:
    """Compile the loops, or load them from an earlier compilation. They serve every setting."""
    decompose(count_table(Corpus.from_sentences([["warm", "up"]])))


def dimensions_found(dim: int) -> int:
    """They are found a hundred at a time, so that fewer are always the start of the same answer."""
    return math.ceil(dim / WANTED) * WANTED
