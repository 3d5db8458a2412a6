"""What a run will cost in arithmetic and in memory, known before it starts."""

from typing import cast

import numpy as np

from lmcore.errors import LabError
from lmcore.simd import LANES
from lmcore.simd.alignment import round_up
from lmcore.text import Corpus
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.huffman import huffman_paths
from lmcore.word2vec.training.learner import BATCH
from lmcore.word2vec.training.sampling import keep_probability

MEMORY_LIMIT = 4 * 10**9  # bytes
SOFTMAX_WORDS = 5_000


def dot_products_per_pair(corpus: Corpus, settings: TrainingSettings) -> dict[str, float]:
    """How many context vectors each objective scores, and then moves, to learn from one pair."""
    settings = settings.resolved(corpus)
    counts = corpus.vocabulary.counts[: _size(corpus, settings)]
    kept = counts * keep_probability(counts, cast(float, settings.subsample))
    depth = np.average(huffman_paths(counts).sizes, weights=kept) if len(counts) > 1 else 0
    return {"negatives": 1 + settings.negatives, "hierarchical": float(depth), "softmax": len(kept)}


def memory_needed(corpus: Corpus, settings: TrainingSettings, threads: int = 1) -> int:
    """The most bytes that training, probing, previewing and querying add to those of `corpus`."""
    settings = settings.resolved(corpus)
    size, window = _size(corpus, settings), cast(int, settings.window)
    # Two matrices are learnt, and two serve queries or a preview. Threads need eight more.
    matrices = (12 if threads > 1 else 4) * size * 4 * round_up(settings.dim, LANES)
    lists = {"negatives": 0, "hierarchical": 500, "softmax": min(size, SOFTMAX_WORDS)}
    tables = size * (100 + lists[settings.objective]) + 100 * len(corpus.vocabulary)
    windows = min(corpus.token_count, 2 * BATCH) * (150 + 28 * window + 10 * settings.negatives)
    return matrices + tables + threads * windows + 5 * corpus.token_count


def check_costs(corpus: Corpus, settings: TrainingSettings, threads: int, limit: int) -> None:
    """Refuse a run that would take too long, or more than `limit` bytes."""
    size, needed = _size(corpus, settings), memory_needed(corpus, settings, threads)
    if settings.objective == "softmax" and size > SOFTMAX_WORDS:
        raise LabError(
            f"The full softmax scores every word for every pair, so it takes at most "
            f"{SOFTMAX_WORDS:,} words, and this text has {size:,}. Choose another objective, or "
            f"raise the minimum count to {corpus.vocabulary.counts[SOFTMAX_WORDS] + 1:,}."
        )
    if needed > limit:
        on_threads = ", on several threads," if threads > 1 else ""
        raise LabError(
            f"{size:,} words of {settings.dim:,} dimensions{on_threads} need about "
            f"{needed / 1e6:,.0f} MB, and the limit is {limit / 1e6:,.0f} MB. "
            "Use fewer dimensions, or a higher minimum count."
        )


def _size(corpus: Corpus, resolved: TrainingSettings) -> int:
    return corpus.vocabulary.size_at(cast(int, resolved.min_count))
