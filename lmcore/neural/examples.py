"""A training text as the network learns it: a history and a target for each token.

A few sentences are held out. They choose the epoch to keep and the mixture's weight, so that the
test text decides nothing.
"""

import math
from functools import cached_property

import numpy as np

from lmcore.arrays import Flags, Floats
from lmcore.neural.shortlist import Shortlist
from lmcore.ngram.counts import Counts
from lmcore.ngram.queries import Queries
from lmcore.ngram.settings import NgramSettings
from lmcore.ngram.smoothers.kneser_ney import ModifiedKneserNey

HELD_OUT_SHARE, HELD_OUT_TOKENS = 0.04, 5_000  # about so much is held out, whichever is less
MOST_HELD_OUT = 0.25  # Of a text with a few huge sentences, none can be spared.
AT_ONCE = 1_000_000  # tokens


class Examples:
    """They depend on the text, the order and the vocabulary alone, so many runs can share them."""

    def __init__(self, counts: Counts, settings: NgramSettings = NgramSettings()) -> None:
        self.counts, self.settings = counts, settings
        lexicon, self._is_held_out = counts.lexicon, _held_out(counts)
        self.held_out = Queries.of_text(lexicon, counts.text[self._is_held_out])
        self.learnt = learnt = Queries.of_text(lexicon, counts.text[~self._is_held_out])
        self.shortlist = shortlist = Shortlist(
            lexicon,
            np.bincount(learnt.words, minlength=lexicon.size),
            counts[1].rows.count[: lexicon.size],
        )
        self.targets = shortlist.output_row[learnt.words]
        parts = np.array_split(learnt.places, math.ceil(len(learnt) / AT_ONCE))
        asked = (Queries(lexicon, learnt.tokens, places) for places in parts)
        self.histories = np.concatenate([shortlist.histories(q, counts.order) for q in asked])

    def __len__(self) -> int:
        return len(self.targets)

    @cached_property
    def held_out_by_counting(self) -> Floats:
        """What modified Kneser-Ney gives each held-out token, if it too learns from the rest."""
        counts = Counts.of(self.learnt.tokens, self.counts.lexicon, self.counts.order)
        return ModifiedKneserNey(counts, self.settings).probabilities(self.held_out)


def _held_out(counts: Counts) -> Flags:
    """For each place in the text, whether its sentence is held out."""
    text, start = counts.text, counts.lexicon.start
    starts = np.flatnonzero(text == start)
    wanted = math.ceil(len(starts) * min(HELD_OUT_SHARE, HELD_OUT_TOKENS / len(text)))
    is_chosen = np.random.default_rng(0).permutation(len(starts)) < wanted
    is_held_out = np.repeat(is_chosen, np.diff(starts, append=len(text)))
    return is_held_out & (is_held_out[text < start].mean() <= MOST_HELD_OUT)
