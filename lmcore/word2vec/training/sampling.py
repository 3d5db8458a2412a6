"""What training draws from a text: which tokens are kept, their windows, and the negatives.

This module holds the probabilities; draws.py makes the draws.
"""

import copy
from collections.abc import Sequence
from typing import cast

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.text import Corpus
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.huffman import huffman_paths
from lmcore.word2vec.training.windows import Contexts, Source, Windows


def keep_probability(counts: Ints, threshold: float) -> Floats:
    """sqrt(t/f) + t/f, at most 1, where f is a word's share of the text. t = 0 keeps everything.

    >>> keep_probability(np.array([96, 4]), threshold=0.06)
    array([0.3125, 1.    ])
    """
    if threshold == 0:
        return np.ones(len(counts))
    ratio = threshold * counts.sum() / counts
    return np.minimum(np.sqrt(ratio) + ratio, 1)


def noise_probability(counts: Ints, exponent: float) -> Floats:
    """Each word's chance of being drawn as a negative.

    >>> noise_probability(np.array([81, 1]), exponent=0.25)
    array([0.75, 0.25])
    """
    weights = counts.astype(np.float64) ** exponent
    return weights / weights.sum()


def alias_table(probabilities: Floats) -> tuple[Floats, Ints]:
    """Walker's way to draw in one step: pick a slot evenly, then its own word or else its alias.

    Returns the share of each slot that is its own word's, and the aliases. The words with too much
    for one slot take turns to top up the others; one that gives too much is topped up by the next.
    """
    shares, aliases = probabilities * len(probabilities), np.arange(len(probabilities))
    is_rich = shares >= min(1, shares.max())
    rich, poor = np.flatnonzero(is_rich), np.flatnonzero(~is_rich)
    spare = np.cumsum(shares[rich] - 1)[:-1]
    given = np.concatenate([[0], np.cumsum(1 - shares[poor])])
    aliases[poor] = rich[np.searchsorted(spare, given[:-1], side="right")]
    aliases[rich[:-1]] = rich[1:]
    overdrawn = given[np.searchsorted(given[:-1], spare)] - spare
    shares[rich] = 1 - np.append(overdrawn, 0)
    return shares, aliases


class Sampler:
    """Draws windows. What a token gets depends only on the seed, the epoch and its place.

    `keep` and `noise` cover the model's words. Any word with a higher id is never kept.
    """

    def __init__(
        self, corpus: Corpus, keep: Floats, noise: Floats, settings: TrainingSettings
    ) -> None:
        self.corpus, self.settings, self.size = corpus, settings, len(keep)
        self.fixed_contexts: Contexts | None = None  # a list for each word, unless they are drawn
        if settings.objective == "hierarchical":
            # Rare words that first appear together tend to share a subject, and so should a branch.
            counts, ties = corpus.vocabulary.counts, _first_places(corpus)
            self.fixed_contexts = huffman_paths(counts[: self.size], ties[: self.size])
        elif settings.objective == "softmax":
            self.fixed_contexts = Contexts.every_word(self.size)

        shares, aliases = alias_table(noise)
        self._source = Source(
            _read_only(corpus.ids, np.int32).view(np.uint32),
            _read_only(corpus.offsets, np.int64),
            _as_chances(np.pad(keep, (0, len(corpus.vocabulary)))),
            _as_chances(shares),
            np.column_stack([aliases, np.arange(len(aliases))]).astype(np.uint32),
            int(cast(int, settings.window)),
            -1 if self.fixed_contexts else int(settings.negatives),
            settings.one_context,
        )

    @property
    def token_count(self) -> int:
        return len(self._source.ids)

    def on(self, other: Corpus) -> "Sampler":
        """The same rules for another text, whose unknown words go as rare ones do."""
        if other is self.corpus:
            return self
        rows = self.corpus.vocabulary.ids
        row = np.array([rows.get(word, self.size) for word in other.vocabulary.words], np.uint32)
        moved = copy.copy(self)
        moved._source = self._source._replace(
            ids=_read_only(row[other.ids], np.uint32), offsets=_read_only(other.offsets, np.int64)
        )
        return moved

    def windows(self, epoch: int, start: int, stop: int) -> Windows:
        """The windows whose centres are among the tokens from `start` up to `stop`."""
        return self.windows_in(epoch, [(start, stop)])

    def windows_in(self, epoch: int, stretches: Sequence[tuple[int, int]]) -> Windows:
        from lmcore.word2vec.training.draws import draw_windows  # numba is slow to import

        source, room, count = self._source, sum(stop - start for start, stop in stretches), 0
        windows = Windows(
            places=np.empty(room, np.int64),
            centres=np.empty(room, np.uint32),
            spans=np.empty((room, 2), np.int64),
            sizes=np.empty(room, np.uint32),
            neighbours=np.empty((room, 2 * source.window), np.uint32),
            lists=np.empty(room, np.uint32),
            contexts=self.fixed_contexts or Contexts.empty(room, 1 + source.negatives),
        )
        kept = np.zeros((2, room + 4 * source.window + 2), np.uint32)
        key = np.uint64(int(self.settings.seed) << 32 | epoch)
        for start, stop in stretches:
            sentence = int(source.offsets.searchsorted(start, side="right")) - 1
            count = draw_windows(source, key, sentence, start, stop, kept, windows, count)
        return Windows._make([*(column[:count] for column in windows[:-1]), windows.contexts])


def _first_places(corpus: Corpus) -> Ints:
    first = np.full(len(corpus.vocabulary), corpus.token_count, np.uint32)
    np.minimum.at(first, corpus.ids, np.arange(corpus.token_count, dtype=np.uint32))
    return first


def _as_chances(probabilities: Floats) -> Ints:
    """Whole numbers out of 2**31, which random bits can be compared with directly."""
    return np.rint(probabilities.clip(0, 1) * 2**31).astype(np.uint32)


def _read_only(array: Ints, dtype: type) -> Ints:
    """numba would compile again for each type, layout and write permission that it met."""
    view: Ints = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view
