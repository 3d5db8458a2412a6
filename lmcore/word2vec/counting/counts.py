"""Exact counts, as sparse tables with a row for each of a corpus's `size` commonest words.

Nothing is sampled or skipped. A word that is too rare to have a row still takes up its place in a
window, so a cell is what a person would count in the text.
"""

import numpy as np
from scipy.sparse import csr_array

from lmcore.arrays import Ints
from lmcore.text import Corpus


def document_counts(
    corpus: Corpus, size: int, document_of_sentence: Ints, columns: int
) -> csr_array:
    """[w, d]: how often w occurs in the document d."""
    documents = document_of_sentence.astype(np.int32).repeat(np.diff(corpus.offsets))
    return _tally(corpus.ids, documents, (size, columns))


def window_counts(corpus: Corpus, size: int, window: int) -> csr_array:
    """[w, c]: how often c is within `window` tokens of w, in the same sentence."""
    from lmcore.word2vec.counting.windows import BOUNDARY, count_rows  # numba is slow to import

    text = np.insert(corpus.ids, corpus.offsets, BOUNDARY)
    places = _tally(text, np.arange(len(text), dtype=np.int32), (size, len(text)))
    room = most_cells(corpus, size, window) + 1  # Only the part that is filled takes up memory.
    starts = np.zeros(size + 1, np.int32)
    columns, counts = np.empty(room, np.int32), np.empty(room, np.int32)
    row = np.zeros(size, np.int32)
    count_rows(text, places.indptr, places.indices, window, row, starts, columns, counts)
    table = csr_array((counts[: starts[-1]], columns[: starts[-1]], starts), (size, size))
    return table.T.tocsr()  # The table is symmetric, and this puts each row's cells in order.


def most_cells(corpus: Corpus, size: int, window: int) -> int:
    """No table of window counts has more cells filled than this."""
    reach = min(2 * window, int(np.diff(corpus.offsets).max()) - 1)
    return int(np.minimum(corpus.vocabulary.counts[:size] * reach, size).sum())


def _tally(words: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    kept = (words >= 0) & (words < shape[0])
    return csr_array((np.ones(kept.sum(), np.int32), (words[kept], columns[kept])), shape)
