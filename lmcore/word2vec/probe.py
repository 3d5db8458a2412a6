"""The loss on a fixed sample of pairs, so that training text and held-out text can be compared."""

import math
from functools import cached_property

import numpy as np

from lmcore.arrays import Ints
from lmcore.text import Corpus
from lmcore.word2vec.microscope import pair_losses
from lmcore.word2vec.sampling import Sampler
from lmcore.word2vec.trainer import Trainer

PAIRS = 2_000
STRETCHES, STRETCH = 250, 200  # a long text is sampled in this many places, so many tokens in each
UNUSED_EPOCH = 2**31  # Training never gets this far, so it never makes the probe's own draws.


class LossProbe:
    """Pairs and negatives drawn from `corpus` just as the trainer draws them from its own text."""

    def __init__(self, trainer: Trainer, corpus: Corpus) -> None:
        self._trainer, self._corpus = trainer, corpus

    def measure(self) -> float:
        """The mean loss per pair now. NaN if the text has no pair of words that the model knows."""
        trainer = self._trainer
        if trainer.position == 0:
            return trainer.chance_loss
        words, targets = self._sample
        if len(words) == 0:
            return math.nan
        dots = trainer.context_vectors[targets] @ trainer.word_vectors[words][:, :, None]
        skipped = targets == targets[:, :1]
        skipped[:, 0] = False
        return float(pair_losses(dots[:, :, 0], skipped).sum(axis=1).mean())

    @cached_property
    def _sample(self) -> tuple[Ints, Ints]:
        """Each pair's word, and its targets: the centre and the negatives."""
        trainer, corpus = self._trainer, self._corpus
        known = trainer.corpus.vocabulary.ids
        size = len(trainer.words)
        rows = np.array([min(known.get(word, size), size) for word in corpus.vocabulary.words])
        keep = np.append(trainer.keep_probability, 0)
        text = Corpus(rows[corpus.ids], corpus.offsets, corpus.vocabulary, corpus.preparation)
        sampler = Sampler(text, keep, trainer.noise_probability, trainer.settings)
        words, targets = [], []
        stride = max(corpus.token_count // STRETCHES, STRETCH)
        for start in range(0, corpus.token_count, stride):
            windows = sampler.windows(UNUSED_EPOCH, start, min(start + STRETCH, corpus.token_count))
            window, place = np.nonzero(
                np.arange(windows.neighbours.shape[1]) < windows.sizes[:, None]
            )
            words.append(windows.neighbours[window, place])
            targets.append(windows.targets[window, : 1 + trainer.settings.negatives])
        chosen = np.random.default_rng(trainer.settings.seed).permutation(sum(map(len, words)))[
            :PAIRS
        ]
        return np.concatenate(words)[chosen], np.concatenate(targets)[chosen]
