"""The loss on a fixed sample of pairs, so that training text and held-out text can be compared."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from lmcore.arrays import Ints
from lmcore.text import Corpus
from lmcore.word2vec.training.sampling import Sampler, Windows
from lmcore.word2vec.training.step import pair_losses, skipped_negatives
from lmcore.word2vec.training.trainer import Trainer

PAIRS = 2_000
MOST_NUMBERS = 5_000_000  # gathered at once; with very wide vectors, this means fewer pairs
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
            return trainer.chance_loss  # Every dot product is 0, or with one matrix very nearly.
        words, targets = self._sample
        if len(words) == 0:
            return math.nan
        dots = trainer.context_vectors[targets] @ trainer.word_vectors[words][:, :, None]
        return float(pair_losses(dots[:, :, 0], skipped_negatives(targets)).sum(axis=1).mean())

    @cached_property
    def _sample(self) -> tuple[Ints, Ints]:
        """Each pair's word, and its targets: the centre and the negatives."""
        settings, windows = self._trainer.settings, self._windows()
        window, place = np.nonzero(np.arange(2 * settings.window) < windows.sizes[:, None])
        random = np.random.default_rng(settings.seed)
        room = MOST_NUMBERS // (settings.dim * (1 + settings.negatives))
        chosen = random.choice(len(window), min(PAIRS, room, len(window)), replace=False)
        window, place = window[chosen], place[chosen]
        return windows.neighbours[window, place], windows.targets[window, : 1 + settings.negatives]

    def _windows(self) -> Windows:
        trainer, corpus = self._trainer, self._corpus
        rows, unknown = trainer.corpus.vocabulary.ids, len(trainer.words)
        row = np.array([min(rows.get(w, unknown), unknown) for w in corpus.vocabulary.words], "i4")
        renumbered = replace(corpus, ids=row[corpus.ids])  # Unknown words go as rare ones do.
        sampler = Sampler(
            renumbered, trainer.keep_probability, trainer.noise_probability, trainer.settings
        )
        tokens = corpus.token_count
        stretches = [
            sampler.windows(UNUSED_EPOCH, start, min(start + STRETCH, tokens))
            for start in range(0, tokens, max(tokens // STRETCHES, STRETCH))
        ]
        return Windows(*map(np.concatenate, zip(*stretches, strict=True)))
