"""Which words have a vector of their own.

One example can't teach a vector, so the words seen once share the same one, with the words never
seen. The network says how likely "a rare word" is, and that is divided among them by their counts.
`<unk>` counts as seen once, so it gets what one rare word gets.
"""

import numpy as np

from lmcore.arrays import Flags, Ints, largest
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.queries import Queries
from lmcore.simd import LANES

MOST_WORDS = 20_000  # Beyond this, the exact softmax costs much more and gains little.


class Shortlist:
    """The rows of the network: frequent tokens, the rare ones' row, `<s>`, and a few unused."""

    def __init__(self, lexicon: Lexicon, learnt: Ints, everywhere: Ints) -> None:
        """`learnt` counts each of the V words in the examples, and `everywhere` in all the text."""
        # At least one word that was seen must be rare, or <unk> would be learnt to be impossible.
        self.rare = min(int(np.sum(learnt > 1)), int(np.sum(learnt > 0)) - 1, MOST_WORDS)
        self.size = -(-(self.rare + 2) // LANES) * LANES
        self.tokens = largest(learnt, self.rare + 1)[: self.rare]  # those with their own rows

        self.input_row = np.full(len(lexicon.words), self.rare, np.uint16)
        self.input_row[self.tokens] = np.arange(self.rare)
        self.output_row = self.input_row[: lexicon.size].copy()
        self.input_row[lexicon.start] = self.rare + 1

        self.counts = np.bincount(self.output_row, learnt, self.size).astype(np.int64)
        weights = np.maximum(everywhere, 1)
        self.log_share = np.log(weights / np.bincount(self.output_row, weights)[self.output_row])

    def is_rare(self, tokens: Ints) -> Flags:
        return self.input_row[tokens] == self.rare

    def histories(self, queries: Queries, order: int) -> Ints:
        """The rows that the network reads for each query. At order 1 it reads only `<s>`."""
        if order == 1:
            return np.full((len(queries), 1), self.rare + 1, np.uint16)
        return self.input_row[queries.histories(order - 1)]
