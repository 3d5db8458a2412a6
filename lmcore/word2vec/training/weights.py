"""The two matrices that word2vec learns, and what else the kernel is given to work with."""

import math
from typing import NamedTuple

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.word2vec.settings import TrainingSettings

LANES = 16  # floats handled at once: a cache line. Rows are padded with zeros to a multiple.
GROUP = 6  # targets handled at once: their running totals fill 12 of AVX2's 16 registers
MEASURED_TOKENS = 4_096  # a long epoch's loss is taken at about this many places
MEMORY_LIMIT = 4 * 10**9  # bytes


class Weights(NamedTuple):
    """One row for each word. With `one_matrix`, both names refer to the same array."""

    words: Floats
    contexts: Floats

    @classmethod
    def untrained(cls, size: int, settings: TrainingSettings) -> "Weights":
        """Small random word vectors, and context vectors of zero."""
        dim = settings.dim
        words = aligned_zeros(size, dim)
        uniform = np.random.default_rng(settings.seed).random((size, dim), np.float32)
        words[:, :dim] = (uniform - 0.5) * (2 / dim)
        return cls(words, words if settings.one_matrix else aligned_zeros(size, dim))

    def copy(self) -> "Weights":
        words = _aligned_copy(self.words)
        return Weights(
            words, words if self.contexts is self.words else _aligned_copy(self.contexts)
        )

    @property
    def matrices(self) -> list[Floats]:
        """Each distinct matrix once."""
        return [self.words] if self.contexts is self.words else [self.words, self.contexts]


class Schedule(NamedTuple):
    """The rate after n tokens is `rate - fall * n`."""

    rate: float
    fall: float
    measure_every: int  # Logarithms are slow, so the loss is taken at one token in so many.

    @classmethod
    def of(cls, settings: TrainingSettings, tokens_per_epoch: int, total: int) -> "Schedule":
        fall = 0.0 if settings.constant_rate else settings.rate / total
        return cls(float(settings.rate), float(fall), max(tokens_per_epoch // MEASURED_TOKENS, 1))

    def rate_at(self, position: int) -> float:
        return max(self.rate - self.fall * position, 0.0)


class Scratch(NamedTuple):
    """What the kernel works out for one window. The tables are neighbours by targets."""

    words: Floats  # the neighbours' word vectors, before the update
    labels: Floats  # 1 for the centre, 0 for a negative
    scores: Floats  # the dot products
    sigmoids: Floats
    steps: Floats  # rate * (label - sigmoid)

    @classmethod
    def empty(cls, settings: TrainingSettings) -> "Scratch":
        neighbours = 2 * settings.window
        spare = math.ceil(LANES / GROUP)  # rows for a table's last block to run over into
        shape = neighbours + spare, target_slots(settings)
        labels, *tables = np.zeros((4, *shape), np.float32)
        labels[:, 0] = 1
        return cls(aligned_zeros(neighbours, settings.dim), labels, *tables)


def target_slots(settings: TrainingSettings) -> int:
    """Room for the centre and its negatives, in whole groups."""
    return math.ceil((1 + settings.negatives) / GROUP) * GROUP


def aligned_zeros(rows: int, columns: int) -> Floats:
    """A padded float32 matrix, placed so that each row starts on a cache line."""
    width = _padded(columns)
    space = np.zeros(rows * width + LANES, np.float32)
    start = -(space.ctypes.data // space.itemsize) % LANES
    return space[start : start + rows * width].reshape(rows, width)


def memory_needed(size: int, settings: TrainingSettings, threads: int = 1) -> int:
    """Bytes for `size` words: two matrices, two to query the result, and eight for threads."""
    matrices = 12 if threads > 1 else 4
    return matrices * size * _padded(settings.dim) * np.float32().nbytes


def check_memory(size: int, settings: TrainingSettings, threads: int, limit: int) -> None:
    needed = memory_needed(size, settings, threads)
    if needed > limit:
        on_threads = ", on several threads," if threads > 1 else ""
        raise LabError(
            f"{size:,} words of {settings.dim:,} dimensions{on_threads} need about "
            f"{needed / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} MB. "
            "Use fewer dimensions, or a higher minimum count."
        )


def _aligned_copy(matrix: Floats) -> Floats:
    copy = aligned_zeros(*matrix.shape)
    copy[:] = matrix
    return copy


def _padded(columns: int) -> int:
    return math.ceil(columns / LANES) * LANES
