"""Facts about a corpus's n-grams that need no smoother."""

import numpy as np

from lmcore.arrays import largest
from lmcore.ngram.fitting import count, count_what_fits
from lmcore.ngram.memory import MEMORY_LIMIT
from lmcore.ngram.scoring import HeldOutText
from lmcore.ngram.settings import NgramSettings
from lmcore.text import Corpus


def top_ngrams(
    corpus: Corpus, order: int, limit: int, memory_limit: float = MEMORY_LIMIT
) -> list[tuple[tuple[str, ...], int]]:
    """The most frequent n-grams of words, leaving out those with `<s>` or `</s>`."""
    counts = count(corpus, NgramSettings(order=order), memory_limit)
    level, lexicon = counts[order], counts.lexicon
    is_inside = (level.words(slice(None)) != lexicon.end) & (level.rows.count > 0)
    is_inside[counts.first_opening(order) :] = False
    inside = np.flatnonzero(is_inside)
    top = inside[largest(level.rows.count[inside], limit)]
    spelled = map(lexicon.spell, counts.tokens(order, top))
    return list(zip(spelled, level.rows.count[top].tolist(), strict=True))


def unseen_shares(
    train: Corpus, test: Corpus, max_order: int, memory_limit: float = MEMORY_LIMIT
) -> dict[int, float]:
    """For each order, the share of test tokens that never followed their history in training.

    Orders that would not fit in memory are left out.
    """
    counts = count_what_fits(train, NgramSettings(order=max_order), memory_limit)
    text = HeldOutText.of(test, counts)
    return {n: 1 - float(text.up_to(n).is_seen.mean()) for n in counts.lengths}
