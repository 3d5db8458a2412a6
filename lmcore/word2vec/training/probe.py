"""The loss on a fixed sample of pairs, so that training text and held-out text can be compared."""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.text import Corpus
from lmcore.word2vec.training.step import pair_losses
from lmcore.word2vec.training.trainer import Trainer
from lmcore.word2vec.training.windows import Contexts

PAIRS = 2_000
MOST_PRODUCTS = 5 * 10**7  # multiplications in one measurement; beyond it, there are fewer pairs
AT_ONCE = 200_000  # numbers gathered
STRETCHES, STRETCH = 250, 200  # a long text is sampled in this many places, so many tokens in each
UNUSED_EPOCH = 2**31  # Training never gets this far, so it never makes the probe's own draws.


class _Pairs(NamedTuple):
    neighbours: Ints  # [pair, neighbour]
    shares: Floats  # each neighbour's part in the pair's target word: 1 in skip-gram
    contexts: Contexts  # a list for each pair


class LossProbe:
    """Pairs and negatives drawn from `corpus` just as the trainer draws them from its own text."""

    def __init__(self, trainer: Trainer, corpus: Corpus) -> None:
        self._trainer, self._corpus = trainer, corpus

    def measure(self) -> float:
        """The mean loss per pair now. NaN if the text has no pair of words that the model knows."""
        if self._trainer.position == 0:
            return self._trainer.chance_loss  # Every dot product is 0, or with one matrix nearly.
        if not self._parts:
            return math.nan
        return float(np.concatenate([self._losses(part) for part in self._parts]).mean())

    def _losses(self, pairs: _Pairs) -> Floats:
        # einsum keeps to the calling thread, where a matrix product would wake all of BLAS's.
        trainer, width = self._trainer, pairs.contexts.sizes.max()
        words = np.einsum("pn,pnd->pd", pairs.shares, trainer.word_vectors[pairs.neighbours])
        contexts = trainer.context_vectors[pairs.contexts.ids[:, :width]]
        dots = np.einsum("pd,pcd->pc", words, contexts)
        signs = pairs.contexts.signs[:, :width]
        return pair_losses(dots, signs, trainer.settings.objective).sum(axis=1)

    @cached_property
    def _parts(self) -> list[_Pairs]:
        """The sample, in parts whose vectors fit in the cache."""
        settings, sampler = self._trainer.settings, self._trainer.sampler.on(self._corpus)
        tokens = sampler.token_count
        starts = range(0, tokens, max(tokens // STRETCHES, STRETCH))
        windows = sampler.windows_in(UNUSED_EPOCH, [(s, min(s + STRETCH, tokens)) for s in starts])
        filled = np.arange(windows.neighbours.shape[1]) < windows.sizes[:, None]
        if settings.method == "cbow":
            window = np.flatnonzero(windows.sizes)
            neighbours = np.where(filled, windows.neighbours, 0)[window]
            shares = (filled[window] / windows.sizes[window, None]).astype(np.float32)
        else:
            window, neighbours = np.nonzero(filled)[0], windows.neighbours[filled][:, None]
            shares = np.ones(neighbours.shape, np.float32)

        numbers = settings.dim * (windows.contexts.ids.shape[1] + neighbours.shape[1])
        count = min(PAIRS, MOST_PRODUCTS // numbers, len(window))
        chosen = np.random.default_rng(settings.seed).choice(len(window), count, replace=False)
        size = max(AT_ONCE // numbers, 32)
        parts = (chosen[start : start + size] for start in range(0, count, size))
        return [
            _Pairs(
                neighbours[part], shares[part], windows.contexts.take(windows.lists[window[part]])
            )
            for part in parts
        ]
