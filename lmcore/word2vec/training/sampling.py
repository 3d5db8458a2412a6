"""What training draws from a text: which tokens are kept, their windows, and the negatives.

This module holds the probabilities; draws.py makes the draws.
"""

from typing import NamedTuple

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.text import Corpus
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.weights import target_slots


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


class Windows(NamedTuple):
    """One entry for each token that was kept, in the order of the text."""

    centres: Ints  # where the token is in the text
    spans: Ints  # where its first and last neighbours are, if it has any
    sizes: Ints  # how many neighbours it has
    neighbours: Ints  # their words, in the first `size` columns
    targets: Ints  # the centre's word, the negatives, then the centre's again to fill a group


class Source(NamedTuple):
    """A text and the rules for drawing from it, in the plain types that compiled code takes."""

    ids: Ints
    offsets: Ints
    keep: Ints  # each word's chance in 2**31, which is 0 if the word is not in the model
    shares: Ints  # with `choices`, the alias table of the noise distribution
    choices: Ints  # for each slot: its alias, and its own word
    window: int
    negatives: int
    one_context: bool


class Sampler:
    """Draws windows. What a token gets depends only on the seed, the epoch and its place.

    `keep` and `noise` cover the model's words. Any word with a higher id is never kept.
    """

    def __init__(
        self, corpus: Corpus, keep: Floats, noise: Floats, settings: TrainingSettings
    ) -> None:
        shares, aliases = alias_table(noise)
        self.settings, self.token_count = settings, corpus.token_count
        self._source = Source(
            _read_only(corpus.ids, np.int32).view(np.uint32),
            _read_only(corpus.offsets, np.int64),
            _as_chances(np.pad(keep, (0, len(corpus.vocabulary)))),
            _as_chances(shares),
            np.column_stack([aliases, np.arange(len(aliases))]).astype(np.uint32),
            int(settings.window),
            int(settings.negatives),
            settings.one_context,
        )

    def windows(self, epoch: int, start: int, stop: int) -> Windows:
        """The windows whose centres are among the tokens from `start` up to `stop`."""
        from lmcore.word2vec.training.draws import draw_windows  # numba is slow to import

        settings, room = self.settings, stop - start
        windows = Windows(
            centres=np.empty(room, np.int64),
            spans=np.empty((room, 2), np.int64),
            sizes=np.empty(room, np.int64),
            neighbours=np.empty((room, 2 * settings.window), np.uint32),
            targets=np.empty((room, target_slots(settings)), np.uint32),
        )
        kept = np.empty(room + 2 * settings.window + 1, np.int64)
        sentence = int(self._source.offsets.searchsorted(start, side="right")) - 1
        key = np.uint64(int(settings.seed) << 32 | epoch)
        count = draw_windows(self._source, key, sentence, start, stop, kept, windows)
        return Windows(*(column[:count] for column in windows))


def _as_chances(probabilities: Floats) -> Ints:
    """Whole numbers out of 2**31, which random bits can be compared with directly."""
    return np.rint(probabilities.clip(0, 1) * 2**31).astype(np.uint32)


def _read_only(array: Ints, dtype: type) -> Ints:
    """numba would compile again for each type, layout and write permission that it met."""
    view: Ints = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view
