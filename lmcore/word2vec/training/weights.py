"""The two matrices that word2vec learns, and what else the kernel is given to work with."""

import math
from typing import NamedTuple, cast

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.simd.alignment import aligned_zeros
from lmcore.word2vec.settings import TrainingSettings

MEASURED_TOKENS = 4_096  # a long epoch's loss is taken at about this many places
RUNAWAY = 1000.0  # A healthy dot product stays within a few tens.


class Weights(NamedTuple):
    """One row for each word. With `one_matrix`, both names refer to the same array.

    Hierarchical softmax gives the rows of `contexts` to its tree's nodes, and leaves the last over.
    """

    words: Floats
    contexts: Floats

    @classmethod
    def untrained(cls, size: int, settings: TrainingSettings) -> "Weights":
        """Small random word vectors, and context vectors of zero."""
        dim = settings.dim
        words = aligned_zeros(size, dim)
        uniform = np.random.default_rng(settings.seed).random((size, dim), np.float32)
        # A mean of n random rows is √n times shorter, and a window has window + 1 rows on average.
        scale = math.sqrt(cast(int, settings.window) + 1) if settings.method == "cbow" else 1
        words[:, :dim] = (uniform - 0.5) * (2 * scale / dim)
        return cls(words, words if settings.one_matrix else aligned_zeros(size, dim))

    def copy(self, rows: Ints | slice = slice(None)) -> "Weights":
        copies = [_aligned_copy(matrix[rows]) for matrix in self.matrices]
        return Weights(copies[0], copies[-1])

    @property
    def matrices(self) -> list[Floats]:
        """Each distinct matrix once."""
        return [self.words] if self.contexts is self.words else [self.words, self.contexts]


class Recipe(NamedTuple):
    """The settings that the kernel reads. The rate after n tokens is `rate - fall * n`."""

    rate: float
    fall: float
    measure_every: int  # Logarithms are slow, so the loss is taken at one token in so many.
    cbow: bool
    sampled: bool  # whether the objective is negative sampling
    full_softmax: bool

    @classmethod
    def of(cls, settings: TrainingSettings, tokens_per_epoch: int, total: int) -> "Recipe":
        return cls(
            rate=float(settings.rate),
            fall=0.0 if settings.constant_rate else float(settings.rate / total),
            measure_every=max(tokens_per_epoch // MEASURED_TOKENS, 1),
            cbow=settings.method == "cbow",
            sampled=settings.objective == "negatives",
            full_softmax=settings.objective == "softmax",
        )

    def rate_at(self, position: int) -> float:
        return max(self.rate - self.fall * position, 0.0)


class Scratch(NamedTuple):
    """What the kernel works out for one window. The tables are rows of w by rows of c."""

    old_w: Floats
    mean: Floats  # CBOW's w
    first_row: Ints  # [0], to pick it out
    scores: Floats
    probabilities: Floats
    steps: Floats

    @classmethod
    def empty(cls, dim: int, neighbours: int, contexts: int) -> "Scratch":
        tables = (aligned_zeros(neighbours, contexts) for _ in range(3))
        first_row = np.zeros(1, np.uint32)
        return cls(aligned_zeros(neighbours, dim), aligned_zeros(1, dim), first_row, *tables)


def _aligned_copy(matrix: Floats) -> Floats:
    copy = aligned_zeros(*matrix.shape)
    copy[:] = matrix
    return copy
