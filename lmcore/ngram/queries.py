"""What a language model is asked: for some places in a run of tokens, P(token | those before)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lmcore.arrays import Ints
from lmcore.ngram.counts import Counts
from lmcore.ngram.lexicon import History, Lexicon
from lmcore.ngram.lookup import Lookup, look_up_ngrams, look_up_text


@dataclass(frozen=True, eq=False, repr=False)
class Queries:
    lexicon: Lexicon
    tokens: Ints  # They begin with <s>.
    places: Ints
    lookups: dict[Counts, Lookup] = field(default_factory=dict)

    @classmethod
    def of_text(cls, lexicon: Lexicon, tokens: Ints) -> "Queries":
        """Every token that is scored: never `<s>`, and not a word that V has no place for."""
        return cls(lexicon, tokens, np.flatnonzero(tokens < lexicon.start))

    @classmethod
    def of_block(
        cls, lexicon: Lexicon, histories: Sequence[History], words: Sequence[int]
    ) -> "Queries":
        """Each word after each history, row by row."""
        longest = max(map(len, histories))
        block = np.full((len(histories), len(words), longest + 1), lexicon.start)
        for row, history in zip(block, histories, strict=True):
            row[:, longest - len(history) : -1] = history
        block[:, :, -1] = words
        return cls._of_rows(lexicon, block.reshape(-1, longest + 1))

    @classmethod
    def of_ngrams(cls, counts: Counts, length: int, ngrams: Ints) -> "Queries":
        """The last word of some training n-grams whose histories are full."""
        queries = cls._of_rows(counts.lexicon, counts.tokens(length, ngrams))
        queries.lookups[counts] = look_up_ngrams(counts, length, ngrams)
        return queries

    @classmethod
    def _of_rows(cls, lexicon: Lexicon, rows: Ints) -> "Queries":
        sentences = np.insert(rows, 0, lexicon.start, axis=1)
        width = sentences.shape[1]
        return cls(lexicon, sentences.ravel(), np.arange(width - 1, sentences.size, width))

    def __len__(self) -> int:
        return len(self.places)

    @cached_property
    def words(self) -> Ints:
        return self.tokens[self.places]

    @cached_property
    def openings(self) -> Ints:
        """For each query, the place of the `<s>` that opens its sentence."""
        starts = np.flatnonzero(self.tokens == self.lexicon.start)
        return np.repeat(starts, np.diff(starts, append=len(self.tokens)))[self.places - 1]

    def histories(self, length: int) -> Ints:
        """A row for each query: the `length` tokens before its word, padded with `<s>`."""
        before = self.places[:, None] + np.arange(-length, 0)
        return self.tokens[np.maximum(before, self.openings[:, None])]

    def lookup(self, counts: Counts) -> Lookup:
        """Made once, for all the models that share these counts."""
        if counts not in self.lookups:
            self.lookups[counts] = look_up_text(counts, self.tokens, self.places)
        return self.lookups[counts]
