"""The random choices of training: the order of the examples, the sampled words, and dropout.

They are drawn an epoch at a time, so a run makes the same ones however it is sliced.
"""

import math
from typing import cast

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.neural.examples import Examples
from lmcore.neural.network.learning import Steps
from lmcore.neural.settings import NeuralSettings

NOISE_EXPONENT = 0.75
VECTOR_RATE = 200  # times the layers' rate: Adagrad's steps shrink much faster than Adam's


def sampling_chances(counts: Ints, size: int) -> Floats:
    """Each word's chance of being in a sample of `size`: by count^0.75, but at most 1.

    >>> sampling_chances(np.array([10_000, 81, 1, 1, 1]), size=3)
    array([1.        , 1.        , 0.33333333, 0.33333333, 0.33333333])
    """
    weights = np.maximum(counts, 1) ** NOISE_EXPONENT
    chances = np.zeros(len(counts))
    while (is_open := chances < 1).any():
        room = size - np.count_nonzero(~is_open)
        chances[is_open] = room * weights[is_open] / weights[is_open].sum()
        if (chances[is_open] < 1).all():
            break
    return np.minimum(chances, 1)


class Batches:
    """`settings` must have the automatic ones filled in."""

    def __init__(self, examples: Examples, settings: NeuralSettings) -> None:
        self.examples, self.settings = examples, settings
        self.size = min(cast(int, settings.batch), len(examples))
        self.per_epoch = math.ceil(len(examples) / self.size)
        self.total = cast(int, settings.epochs) * self.per_epoch
        # A sample as large as the vocabulary is the full softmax.
        self.sampled = min(settings.sampled, examples.shortlist.size)
        chances = sampling_chances(examples.shortlist.counts, self.sampled)
        self._edges, self._log_chances = chances.cumsum()[:-1], np.log(chances, dtype=np.float32)
        self._epoch = -1

    def steps(self, first: int, count: int) -> Steps:
        """So many steps from `first` on, or as many as are left in its epoch."""
        epoch, start = divmod(first, self.per_epoch)
        if epoch != self._epoch:
            self._draw(epoch)
        these, settings = slice(start, start + count), self.settings
        # Lay the chances end to end, and take the words under a comb whose teeth are 1 apart.
        samples = self._edges.searchsorted(self._shifts[these] + np.arange(self.sampled), "right")
        return Steps(
            histories=self.examples.histories.take(self._order[these], axis=0),
            targets=self.examples.targets.take(self._order[these]),
            samples=samples.astype(np.uint16).reshape(-1, self.sampled, 1),
            log_chance=self._log_chances,
            keys=self._keys[these],
            first=first,
            total=self.total,
            dropout=float(cast(float, settings.dropout)),
            rate=float(settings.rate),
            vector_rate=VECTOR_RATE * float(settings.rate),
            decay=float(cast(float, settings.decay)),
        )

    def _draw(self, epoch: int) -> None:
        random, self._epoch = np.random.default_rng([self.settings.seed, 1 + epoch]), epoch
        # The last batch is filled up with examples from the first.
        order = np.resize(random.permutation(len(self.examples)), (self.per_epoch, self.size))
        self._order = order.astype(np.int32)
        self._shifts = random.random((self.per_epoch, 1))
        self._keys = random.integers(2**32, size=(self.per_epoch, 2))
