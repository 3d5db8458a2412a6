"""How much memory counting and comparing can need, known before any of it is done."""

from lmcore.errors import LabError
from lmcore.ngram.counts import Counts
from lmcore.ngram.settings import MAX_CHARACTER_ORDER, MAX_ORDER
from lmcore.text import Corpus
from lmcore.text.tokens.markers import MARKERS

MEMORY_LIMIT = 16e9  # bytes

# Measured on random text, where nearly every n-gram is new. Natural text needs about a third less.
PER_WORD = 160  # of the vocabulary
PER_TOKEN, PER_TOKEN_SORTED = 15, 20  # of the training text
PER_NGRAM, PER_HISTORY, PER_HISTORY_AND_MODEL = 22, 12, 5
PER_TEST_TOKEN, PER_TEST_NGRAM, PER_SCORE = 30, 30, 8


def peak_bytes(train: Corpus, order: int, test: Corpus | None = None, models: int = 6) -> int:
    """The most that `compare` can need. By default, the test text is the usual tenth."""
    tokens, words = _with_markers(train), len(train.vocabulary) + len(MARKERS)
    ngrams = [min(tokens, words**length) for length in range(1, order + 1)]
    test_tokens = tokens / 9 if test is None else _with_markers(test)
    return round(
        words * PER_WORD
        + tokens * (PER_TOKEN + PER_TOKEN_SORTED * (order > 1))
        + sum(ngrams[1:]) * PER_NGRAM
        + _for_models(ngrams, test_tokens, models)
    )


def fitting_bytes(counts: Counts, test_tokens: int, models: int = 6) -> int:
    """The part of that which is still to come, once the n-grams have been counted."""
    ngrams = [len(level) for level in counts.levels]
    return round(len(counts.text) * PER_TOKEN_SORTED + _for_models(ngrams, test_tokens, models))


def highest_order(corpus: Corpus, memory: float = MEMORY_LIMIT) -> int:
    """The highest order that is of use on this text and fits in `memory` bytes; at least 1."""
    useful = MAX_CHARACTER_ORDER if corpus.preparation.unit == "characters" else MAX_ORDER
    return max((n for n in range(2, useful + 1) if peak_bytes(corpus, n) <= memory), default=1)


def check_memory(train: Corpus, order: int, limit: float = MEMORY_LIMIT) -> None:
    if (needed := peak_bytes(train, order)) > limit:
        raise LabError(
            f"Order {order} on {train.token_count:,} tokens could need {needed / 1e9:.1f} GB, over "
            f"the limit of {limit / 1e9:g} GB. Lower the order, or use less text."
        )


def _for_models(ngrams: list[int], test_tokens: float, models: int) -> float:
    fitting = sum(ngrams[:-1]) * (PER_HISTORY + PER_HISTORY_AND_MODEL * models)
    per_test_token = PER_TEST_TOKEN + PER_TEST_NGRAM * len(ngrams) + PER_SCORE * models
    return fitting + test_tokens * per_test_token


def _with_markers(corpus: Corpus) -> int:
    return corpus.token_count + 2 * corpus.sentence_count
