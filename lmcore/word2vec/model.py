"""The two matrices that word2vec learns, and the kernel's working space, laid out for speed."""

import math
from typing import NamedTuple

import numpy as np

from lmcore.arrays import Floats
from lmcore.errors import LabError
from lmcore.word2vec.settings import TrainingSettings

LANES = 8  # floats in a vector register; rows are padded with zeros to a multiple of this
GROUP = 6  # targets handled at once: with a running total each, they fill 12 of 16 registers
MEMORY_LIMIT = 4 * 10**9  # bytes

_CACHE_LINE = 64  # bytes


class Model(NamedTuple):
    """One row for each word. With `one_matrix`, both names refer to the same array."""

    words: Floats
    contexts: Floats

    @classmethod
    def untrained(cls, size: int, settings: TrainingSettings) -> "Model":
        """Small random word vectors, and context vectors of zero."""
        dim = settings.dim
        words = aligned_zeros(size, dim)
        uniform = np.random.default_rng(settings.seed).random((size, dim), np.float32)
        words[:, :dim] = (uniform - 0.5) * (2 / dim)
        return cls(words, words if settings.one_matrix else aligned_zeros(size, dim))


class Scratch(NamedTuple):
    """What the kernel works out for one window. Each group of targets has `LANES` columns."""

    words: Floats  # the neighbours' word vectors, before the update
    contexts: Floats  # the targets' context vectors, before the update
    labels: Floats  # 1 for the centre, 0 for a negative
    counted: Floats  # 0 for a skipped negative, else 1
    scores: Floats  # neighbours x targets: the dot products
    sigmoids: Floats
    steps: Floats  # rate * (label - sigmoid)

    @classmethod
    def empty(cls, settings: TrainingSettings) -> "Scratch":
        neighbours, groups = 2 * settings.window, group_count(settings)
        labels = aligned_zeros(1, groups * LANES)
        labels[0, 0] = 1
        return cls(
            aligned_zeros(neighbours, settings.dim),
            aligned_zeros(groups * GROUP, settings.dim),
            labels,
            *(aligned_zeros(rows, groups * LANES) for rows in (1, *[neighbours] * 3)),
        )


def group_count(settings: TrainingSettings) -> int:
    """How many groups the centre and its negatives fill."""
    return math.ceil((1 + settings.negatives) / GROUP)


def aligned_zeros(rows: int, columns: int) -> Floats:
    """A padded float32 matrix, placed so that no vector load straddles two cache lines."""
    width = _padded(columns)
    space = np.zeros(rows * width + _CACHE_LINE // 4, np.float32)
    start = -space.ctypes.data % _CACHE_LINE // 4
    return space[start : start + rows * width].reshape(rows, width)


def memory_needed(size: int, settings: TrainingSettings) -> int:
    """Bytes for a vocabulary of `size` words: two matrices, and two more to query the result."""
    return 4 * size * _padded(settings.dim) * np.float32().nbytes


def check_memory(size: int, settings: TrainingSettings, limit: int) -> None:
    needed = memory_needed(size, settings)
    if needed > limit:
        raise LabError(
            f"{size:,} words of {settings.dim:,} dimensions need about {needed / 1e6:,.0f} MB, and "
            f"the limit is {limit / 1e6:,.0f} MB. Use fewer dimensions or a higher minimum count."
        )


def _padded(columns: int) -> int:
    return math.ceil(columns / LANES) * LANES
