"""The closed vocabulary that models share, and text encoded with it."""

from collections.abc import Iterable
from itertools import filterfalse, repeat

import numpy as np

from lmcore.arrays import Ints
from lmcore.errors import LabError
from lmcore.text import Corpus

START, END, UNKNOWN = "<s>", "</s>", "<unk>"
MARKERS = frozenset([START, END, UNKNOWN])


class Lexicon:
    """The V words that a model can predict: `<unk>`, `</s>`, then the rest, most frequent first.

    `<s>` is never predicted, so it is not one of the V. It takes the next id.
    """

    unknown, end, first_word = 0, 1, 2

    def __init__(self, corpus: Corpus, min_count: int = 1) -> None:
        frequent = corpus.vocabulary.words[: corpus.vocabulary.size_at(min_count)]
        self.words = [UNKNOWN, END, *filterfalse(MARKERS.__contains__, frequent), START]
        self.ids = dict(zip(self.words, range(len(self.words)), strict=True))
        self.size = self.start = len(self.words) - 1
        if self.size == self.first_word:
            raise LabError(
                f"No word of the training text reaches the min count of {min_count}. "
                "Lower the min count, or use more text."
            )

    def number(self, words: Iterable[str]) -> Ints:
        return np.fromiter(map(self.ids.get, words, repeat(self.unknown)), np.int32)

    def spell(self, ids: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.words[token] for token in ids)

    def encode(self, corpus: Corpus) -> Ints:
        """The whole corpus as one run of ids: `<s> w1 ... wn </s> <s> ...`."""
        ids, offsets = self.number(corpus.vocabulary.words).take(corpus.ids), corpus.offsets
        is_boundary = (ids == self.start) | (ids == self.end)
        if is_boundary.any():  # Pretokenised text may come with its own.
            dropped_before = np.searchsorted(np.flatnonzero(is_boundary), offsets)
            ids, offsets = ids[~is_boundary], np.unique(offsets - dropped_before)
        if not len(ids):
            raise LabError(f"The text has nothing but {START} and {END}. Add some words.")
        boundaries = np.tile([self.start, self.end], len(offsets) - 1)
        return np.insert(ids, np.repeat(offsets, 2)[1:-1], boundaries)
