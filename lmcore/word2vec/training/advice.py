"""What to tell someone whose text or settings can't give good vectors."""

import numpy as np

from lmcore.errors import LabError
from lmcore.text import Corpus

SMALL_TEXT, MODEST_TEXT = 10_000, 100_000  # tokens


def check_trainable(corpus: Corpus, min_count: int, objective: str) -> None:
    """Refuse a text that has no pair of words to learn from."""
    size = corpus.vocabulary.size_at(min_count)
    if corpus.token_count == corpus.sentence_count:
        raise LabError(
            "No sentence has more than one word, and word2vec learns from a word's neighbours. "
            "Use running text."
        )
    if size == 0:
        word, count = corpus.vocabulary.words[0], corpus.vocabulary.counts[0]
        raise LabError(
            f"No word reaches the minimum count of {min_count:,}: the most frequent, {word!r}, "
            f"has {count:,}. Lower the minimum count, or use a longer text."
        )
    if np.add.reduceat(corpus.ids < size, corpus.offsets[:-1], dtype=np.int32).max() < 2:
        raise LabError(
            f"With a minimum count of {min_count:,}, no sentence has two words left. "
            "Lower the minimum count, or use a longer text."
        )
    if size == 1 and objective != "negatives":
        raise LabError(
            f"Only {corpus.vocabulary.words[0]!r} reaches the minimum count of {min_count:,}, and "
            "a softmax needs two words to choose between. Lower it, or use a longer text."
        )


def notes_on(tokens: int, kept: float) -> list[str]:
    """For a text of so many `tokens`, of which an epoch can expect to have `kept` to train on."""
    notes = []
    if tokens < SMALL_TEXT:
        notes.append(
            f"With only {tokens:,} words, training can show how word2vec works but not what words "
            "mean: the vectors memorise these sentences, and another seed gives other neighbours."
        )
    elif tokens < MODEST_TEXT:
        notes.append(
            f"{tokens:,} words is little for word2vec. Expect only the frequent words to have "
            "sensible neighbours, and few analogies to work."
        )
    if kept < tokens / 5:
        notes.append(
            f"The minimum count and subsampling leave only {kept / tokens:.0%} of the text in each "
            "epoch. Lower the minimum count or raise the threshold to train on more."
        )
    return notes
