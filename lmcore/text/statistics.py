"""The shape of a corpus: Zipf's law, and how its vocabulary grows."""

from dataclasses import dataclass

import numpy as np

from lmcore.arrays import Ints
from lmcore.text.corpus import Corpus

_POINTS = 300


@dataclass(frozen=True, eq=False)
class Zipf:
    """Counts at ranks that are evenly spread on a log scale."""

    ranks: Ints
    counts: Ints
    words: list[str]
    slope: float | None  # of log count against log rank; Zipf's law says -1


@dataclass(frozen=True, eq=False)
class Growth:
    """`types[i]` distinct words occur in the first `tokens[i]` tokens."""

    tokens: Ints
    types: Ints
    new_in_second_half: int


def seen_once(corpus: Corpus) -> int:
    return len(corpus.vocabulary) - corpus.vocabulary.size_at(2)


def zipf(corpus: Corpus) -> Zipf:
    vocabulary = corpus.vocabulary
    ranks = np.unique(np.geomspace(1, len(vocabulary), _POINTS).round().astype(int))
    counts = vocabulary.counts[ranks - 1]
    slope = float(np.polyfit(np.log(ranks), np.log(counts), 1)[0]) if len(ranks) > 1 else None
    return Zipf(ranks, counts, [vocabulary.words[rank - 1] for rank in ranks], slope)


def growth(corpus: Corpus) -> Growth:
    total = corpus.token_count
    first_seen = np.full(len(corpus.vocabulary), total)
    np.minimum.at(first_seen, corpus.ids, np.arange(total))
    tokens = np.unique(np.linspace(0, total, _POINTS).round().astype(int))
    types = np.searchsorted(np.sort(first_seen), tokens)
    return Growth(tokens, types, int((first_seen >= total / 2).sum()))
