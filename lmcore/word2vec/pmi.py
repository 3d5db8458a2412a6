"""word2vec is counting too (Levy and Goldberg 2014).

With dimensions enough, the loss is lowest where w·c = log P(c | w) / P(c) - log k: the pointwise
mutual information of the two words, shifted by the number of negatives.
"""

import math
from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.errors import LabError
from lmcore.word2vec.analysis.evaluation import pearson
from lmcore.word2vec.training.sampling import Sampler
from lmcore.word2vec.training.trainer import Trainer

WORDS = 1_000  # Pairs are counted among this many of the most frequent words.
PAIRS = 2_000
RELIABLE_COUNT = 3
STRETCH, STRETCHES = 16_384, 64  # A long text is sampled, and a short one is read several times.


@dataclass(frozen=True, eq=False)
class Cooccurrence:
    counts: Floats  # [w, c]: how often in one epoch w is in the window of c
    totals: Floats  # [w]: how often w is in any word's window
    background: Floats  # [c]: P(c), the chance of meeting c by accident
    negatives: int

    def shifted_pmi(self, words: Ints, contexts: Ints) -> Floats:
        given_word = self.counts[words, contexts] / self.totals[words]
        return np.log(given_word / self.background[contexts]) - math.log(self.negatives)


def count_pairs(trainer: Trainer, as_trained: bool = True) -> Cooccurrence:
    """Count the pairs in the trainer's windows.

    As trained, the text is subsampled and P(c) is the noise distribution. Otherwise no word is
    skipped, and P(c) is c's share of the pairs: the textbook's PMI.
    """
    if (trainer.settings.method, trainer.settings.objective) != ("skipgram", "negatives"):
        raise LabError("Dot products match PMI only for skip-gram with negative sampling.")
    if not trainer.settings.negatives:
        raise LabError("With no negatives, log k is −∞: the dot products just grow without end.")
    corpus, size, sampler = trainer.corpus, len(trainer.words), trainer.sampler
    if not as_trained:
        sampler = Sampler(corpus, np.ones(size), trainer.noise_probability, trainer.settings)

    top = min(size, WORDS)  # Row and column `top` stand for all the other words.
    counts, tokens = np.zeros((top + 1) ** 2), 0
    for epoch, start, stop in _stretches(corpus.token_count):
        windows = sampler.windows(epoch, start, stop)
        filled = np.arange(windows.neighbours.shape[1]) < windows.sizes[:, None]
        words = np.minimum(windows.neighbours[filled], top)
        centres = np.minimum(windows.centres, top).repeat(windows.sizes)
        np.add.at(counts, words * (top + 1) + centres, 1.0)
        tokens += stop - start
    table = counts.reshape(top + 1, top + 1) * (corpus.token_count / tokens)
    background = trainer.noise_probability if as_trained else table.sum(axis=0) / (table.sum() or 1)
    return Cooccurrence(
        table[:top, :top].astype(np.float32),
        table.sum(axis=1)[:top],
        background[:top],
        trainer.settings.negatives,
    )


def _stretches(tokens: int) -> list[tuple[int, int, int]]:
    starts = range(0, tokens, max(STRETCH, tokens // STRETCHES))
    epochs = range(max(STRETCHES // len(starts), 1))
    return [(epoch, start, min(start + STRETCH, tokens)) for epoch in epochs for start in starts]


@dataclass(frozen=True, eq=False)
class PmiComparison:
    """One entry for each pair of a word and a context."""

    words: list[str]
    contexts: list[str]
    shifted_pmi: Floats
    dots: Floats

    @property
    def correlation(self) -> float | None:
        return pearson(self.shifted_pmi, self.dots)


def compare_with_pmi(trainer: Trainer, pairs: Cooccurrence) -> PmiComparison:
    """What the counts predict and what was learnt, for a fixed sample of well-attested pairs."""
    seen = np.flatnonzero(pairs.counts >= RELIABLE_COUNT)
    if len(seen) < 50:
        seen = np.flatnonzero(pairs.counts)
    if not len(seen):
        raise LabError("No two words share a window, so there is nothing to count.")
    chosen = np.random.default_rng(0).choice(seen, min(PAIRS, len(seen)), replace=False)
    words, contexts = np.divmod(np.sort(chosen), len(pairs.counts))
    return PmiComparison(
        [trainer.words[row] for row in words.tolist()],
        [trainer.words[row] for row in contexts.tolist()],
        pairs.shifted_pmi(words, contexts),
        dot_products(trainer, words, contexts),
    )


def dot_products(trainer: Trainer, words: Ints, contexts: Ints) -> Floats:
    """w·c for each pair, in double precision: a diverged run's would overflow float32."""
    left, right = trainer.word_vectors[words], trainer.context_vectors[contexts]
    return np.einsum("ij,ij->i", left, right, dtype=np.float64)
