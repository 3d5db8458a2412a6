"""How much memory counting and comparing can need, known before any of it is done."""

from lmcore.errors import LabError
from lmcore.ngram.settings import MAX_CHARACTER_ORDER, MAX_ORDER
from lmcore.text import Corpus

MEMORY_LIMIT = 16e9  # bytes
BYTES_PER_NGRAM = 45  # at the peak, with the six classic smoothers on natural text


def peak_bytes(train: Corpus, order: int) -> int:
    return order * (train.token_count + 2 * train.sentence_count) * BYTES_PER_NGRAM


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
