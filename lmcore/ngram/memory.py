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
    fitting = _for_models(_most_ngrams(train, order), _test_tokens(train, test), models)
    return counting_bytes(train, order, test) + round(fitting)


def counting_bytes(train: Corpus, order: int, test: Corpus | None = None) -> int:
    """The first part of that: counting the n-grams, and looking up those of the test text."""
    words, *longer = _most_ngrams(train, order)
    return round(
        words * PER_WORD
        + _with_markers(train) * (PER_TOKEN + PER_TOKEN_SORTED * (order > 1))
        + sum(longer) * PER_NGRAM
        + _for_lookups(_test_tokens(train, test), order)
    )


def fitting_bytes(counts: Counts, test_tokens: int, models: int = 6) -> int:
    """The rest. Once the n-grams have been counted, it is known more closely."""
    ngrams = [len(level) for level in counts.levels]
    passing = len(counts.text) * PER_TOKEN_SORTED + _for_lookups(test_tokens, counts.order)
    return round(passing + _for_models(ngrams, test_tokens, models))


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


def _for_lookups(test_tokens: float, order: int) -> float:
    return test_tokens * (PER_TEST_TOKEN + PER_TEST_NGRAM * order)


def _for_models(ngrams: list[int], test_tokens: float, models: int) -> float:
    fitting = sum(ngrams[:-1]) * (PER_HISTORY + PER_HISTORY_AND_MODEL * models)
    return fitting + test_tokens * PER_SCORE * models


def _most_ngrams(train: Corpus, order: int) -> list[int]:
    tokens, words = _with_markers(train), len(train.vocabulary) + len(MARKERS)
    return [min(tokens, words**length) for length in range(1, order + 1)]


def _test_tokens(train: Corpus, test: Corpus | None) -> float:
    return _with_markers(train) / 9 if test is None else _with_markers(test)


def _with_markers(corpus: Corpus) -> int:
    return corpus.token_count + 2 * corpus.sentence_count
