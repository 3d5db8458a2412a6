"""N-gram counts, as one sorted array of integer keys for each length.

An n-gram's key is (its history's position in the level below) × (how many ids there are) + (its
last word). So the followers of a history lie side by side, like a row of a sparse matrix; counting
is a sort; and finding is a binary search. Nothing of size V × V is ever built.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lmcore.arrays import Ints, largest
from lmcore.errors import LabError
from lmcore.ngram.lexicon import History, Lexicon
from lmcore.parallel import batches, in_batches, sort_together

UNSEEN = -1
DEVELOPMENT_SHARE, DEVELOPMENT_TOKENS = 0.1, 200_000


@dataclass(frozen=True, eq=False)
class Rows:
    """Counts c(hw), each with the row of its history h."""

    count: Ints
    history: Ints
    size: int

    def at(self, ngrams: Ints) -> Ints:
        """c(hw) at each position, and 0 for an n-gram that is UNSEEN."""
        return np.where(ngrams == UNSEEN, 0, self.count[ngrams])

    def sum(self, values: NDArray[Any], at: Ints | None = None) -> NDArray[Any]:
        """Add up one value for each n-gram, row by row. With `at`, they are `values[at]`."""
        sums = np.zeros(self.size, values.dtype)
        for batch in batches(len(self.history)):
            rows = self.history[batch]
            added = values[batch] if at is None else values.take(at[batch], mode="clip")
            sums[rows[0] : rows[-1] + 1] += np.bincount(rows - rows[0], added).astype(sums.dtype)
        return sums

    def sum_by_count(self, table: NDArray[Any]) -> NDArray[Any]:
        """Add up `table[c(hw)]`, row by row. Its last entry serves all the higher counts."""
        return self.sum(table, at=self.count)

    def counts_of_counts(self, highest: int) -> Ints:
        """N_r, how many n-grams were seen r times, for each r up to `highest`."""
        return np.array([np.count_nonzero(self.count == r) for r in range(highest + 1)])

    @cached_property
    def total(self) -> Ints:
        """c(h)"""
        return self.sum(self.count)

    @cached_property
    def followers(self) -> Ints:
        """T(h): how many different words were seen after h."""
        return self.sum_by_count(np.array([0, 1], np.int32))


@dataclass(frozen=True, eq=False)
class Level:
    """The n-grams of one length. The unigram level lists every token, even those never seen."""

    keys: Ints
    rows: Rows
    suffix: Ints  # where each n-gram, less its oldest token, is in the level below
    base: int  # how many ids there are

    def __len__(self) -> int:
        return len(self.keys)

    def words(self, ngrams: Ints | slice) -> Ints:
        return self.keys[ngrams] % self.base

    def row(self, history: int) -> slice:
        start, stop = np.searchsorted(self.keys, [history * self.base, (history + 1) * self.base])
        return slice(int(start), int(stop))

    def find(self, histories: Ints, words: Ints) -> tuple[Ints, Ints]:
        """An order that sorts these n-grams, and in that order the position of each, or UNSEEN.

        In order, the search and every later use of its answers run through memory one way.
        """
        keys, order = sort_together(histories * self.base + words, np.arange(len(words)))
        nearest = np.searchsorted(self.keys, keys)
        found = np.flatnonzero(nearest < len(self))
        found = found[self.keys[nearest[found]] == keys[found]]
        positions = np.full(len(keys), UNSEEN)
        positions[found] = nearest[found]
        return order, positions


@dataclass(frozen=True, eq=False, repr=False)
class Counts:
    """A text's n-grams. `levels[n - 1]` holds those of length n.

    A token's *full history* is the order − 1 tokens before it, or all of them back to `<s>`.
    """

    lexicon: Lexicon
    levels: tuple[Level, ...]
    text: Ints  # the tokens that were counted
    _derived: dict[Hashable, Rows] = field(default_factory=dict)

    @classmethod
    def of(cls, tokens: Ints, lexicon: Lexicon, order: int) -> "Counts":
        if not (tokens < lexicon.start).any():
            raise LabError("No word of the training text is in the vocabulary. List some that are.")
        return cls(lexicon, tuple(_count_levels(tokens, lexicon, order)), tokens)

    @property
    def order(self) -> int:
        return len(self.levels)

    @property
    def lengths(self) -> range:
        return range(1, self.order + 1)

    @property
    def size(self) -> int:
        """How many different n-grams there are, of all lengths."""
        return sum(map(len, self.levels))

    def __getitem__(self, length: int) -> Level:
        return self.levels[length - 1]

    def up_to(self, order: int) -> "Counts":
        return Counts(self.lexicon, self.levels[:order], self.text, self._derived)

    def row(self, history: History) -> int:
        """A history's position in its level, or UNSEEN if nothing ever followed it."""
        position = 0
        for level, token in zip(self.levels, history, strict=False):
            key = position * level.base + token
            position = int(level.keys.searchsorted(key))
            if position == len(level) or level.keys[position] != key:
                return UNSEEN
        return position if self[len(history) + 1].rows.total[position] else UNSEEN

    def commonest_histories(self, limit: int) -> list[History]:
        """Full histories, from the most frequent down."""
        totals: dict[History, float] = {}
        for length, rows in self.full.items():
            seen = np.flatnonzero(rows.total)
            common = seen[largest(rows.total[seen], limit)]
            histories = map(tuple, self.tokens(length - 1, common).tolist())
            totals.update(zip(histories, rows.total[common], strict=True))
        return sorted(totals, key=lambda history: -totals[history])[:limit]

    def first_opening(self, length: int) -> int:
        """Where the n-grams that start with `<s>` begin. They are the last ones."""
        if length == 1:
            return self.lexicon.start
        return self[length].row(self.first_opening(length - 1)).start

    @cached_property
    def full(self) -> dict[int, Rows]:
        """For each length, only the n-grams with a full history."""
        full = {self.order: self[self.order].rows}
        for length in range(2, self.order):
            rows, first = self[length].rows, self.first_opening(length)
            full[length] = Rows(rows.count[first:], rows.history[first:], rows.size)
        return full

    def shared(self, derive: Callable[["Counts", int], Rows], length: int) -> Rows:
        """`derive(counts, length)`, worked out once for all the models and orders that ask."""
        if (derive, length) not in self._derived:
            self._derived[derive, length] = derive(self, length)
        return self._derived[derive, length]

    def tokens(self, length: int, ngrams: Ints) -> Ints:
        """The tokens of some n-grams, one n-gram a row."""
        tokens = np.empty((len(ngrams), length), np.int64)
        for last in reversed(range(length)):
            ngrams, tokens[:, last] = np.divmod(self.levels[last].keys[ngrams], self[1].base)
        return tokens


def development_share(tokens: int) -> float:
    """How much of a training text to hold out for fitting a few parameters."""
    return min(DEVELOPMENT_SHARE, DEVELOPMENT_TOKENS / tokens)


def _count_levels(tokens: Ints, lexicon: Lexicon, order: int) -> Iterator[Level]:
    base = len(lexicon.words)
    unigrams = np.bincount(tokens, minlength=base)
    unigrams[lexicon.size :] = 0  # not among the V words
    no_history = np.zeros(base, np.int32)
    level = Level(np.arange(base), Rows(unigrams, no_history, 1), no_history, base)
    yield level

    # No n-gram reaches into the next sentence, or holds a word that V has no place for.
    breaks = np.flatnonzero((tokens[1:] >= lexicon.start) | (tokens[:-1] > lexicon.start))
    ending_at = tokens  # for each place in the text, the n-gram of `level` that ends there
    for length in range(2, order + 1):
        # Places with no n-gram get a row past the last, so they sort to the end and are cut off.
        keys = np.multiply(ending_at[:-1], base, dtype=np.int64)
        keys[breaks] = len(level) * base
        keys += tokens[1:]
        level, ending_at = _tally(keys, level, ending_at, is_last=length == order)
        yield level


def _tally(keys: Ints, below: Level, ending_below: Ints, is_last: bool) -> tuple[Level, Ints]:
    """The level that has these keys, one for each place; and which of its n-grams ends where."""
    base = below.base
    suffixes = ending_below[1:]
    # The last level needs only each n-gram's suffix. Any other needs its places, for the next one.
    keys, cargo = sort_together(keys, suffixes if is_last else np.arange(len(keys), dtype=np.int32))
    keys = keys[: np.searchsorted(keys, len(below) * base)]
    is_edge = np.ones(len(keys) + 1, bool)  # between runs of equal keys, and at both ends
    np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
    edges = np.flatnonzero(is_edge)

    size = len(edges) - 1
    distinct = np.empty(size, np.int64)
    count, history, suffix = (np.empty(size, np.int32) for _ in range(3))
    ending_at = np.full(0 if is_last else len(ending_below), size, np.int32)

    def fill(ngrams: slice) -> None:
        firsts, lasts = edges[ngrams], edges[1:][ngrams]
        distinct[ngrams] = keys.take(firsts)
        count[ngrams] = lasts - firsts
        history[ngrams] = distinct[ngrams] // base
        suffix[ngrams] = cargo.take(firsts) if is_last else suffixes.take(cargo.take(firsts))
        if not is_last:
            numbers = np.arange(ngrams.start, ngrams.stop, dtype=np.int32)
            ending_at[1:][cargo[firsts[0] : lasts[-1]]] = numbers.repeat(count[ngrams])

    in_batches(fill, size)
    return Level(distinct, Rows(count, history, len(below)), suffix, base), ending_at
