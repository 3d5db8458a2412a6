"""A text, its windows and the contexts that they meet, in the types that compiled code takes."""

from typing import NamedTuple

import numpy as np

from lmcore.arrays import Ints
from lmcore.simd import GROUP, LANES
from lmcore.simd.alignment import round_up


class Source(NamedTuple):
    """A text and the rules for drawing from it."""

    ids: Ints
    offsets: Ints
    keep: Ints  # each word's chance in 2**31, which is 0 if the word is not in the model
    shares: Ints  # with `choices`, the alias table of the noise distribution
    choices: Ints  # for each slot: its alias, and its own word
    window: int
    negatives: int  # or -1 if none are drawn, because each word has a fixed list of contexts
    one_context: bool


class Contexts(NamedTuple):
    """Lists of context vectors, one list a row. Rows are padded for the kernel."""

    sizes: Ints
    ids: Ints  # If there is only one row of these, it serves every list.
    signs: Ints  # 1 to pull a context in, -1 to push it away, and 0 to leave it alone

    @classmethod
    def empty(cls, lists: int, longest: int, same_ids: bool = False) -> "Contexts":
        slots = round_up(longest, GROUP)
        return cls(
            np.full(lists, longest, np.uint32),
            np.zeros((1 if same_ids else lists, slots), np.uint32),
            np.zeros((lists, round_up(slots, LANES)), np.int8),
        )

    @classmethod
    def every_word(cls, size: int) -> "Contexts":
        """The full softmax's lists: for each centre word, itself against all the others."""
        contexts = cls.empty(size, size, same_ids=True)
        contexts.ids[0, :size] = np.arange(size)
        contexts.signs[:, :size] = -1
        np.fill_diagonal(contexts.signs, 1)
        return contexts

    def take(self, lists: Ints) -> "Contexts":
        ids = self.ids if len(self.ids) == 1 else self.ids[lists]
        return Contexts(self.sizes[lists], ids, self.signs[lists])


class Windows(NamedTuple):
    """One entry for each token that was kept, in the order of the text."""

    places: Ints  # where the token is in the text
    centres: Ints  # its word
    spans: Ints  # where its first and last neighbours are, if it has any
    sizes: Ints  # how many neighbours it has
    neighbours: Ints  # their words, in the first `size` columns; the rest mean nothing
    lists: Ints  # which row of `contexts` they meet
    contexts: Contexts
