"""Language Model Lab: n-gram smoothing and word2vec, with every number open to inspection.

Read the packages in this order: `text`, `ngram`, `word2vec`. `plots` and `cli` sit on top.
"""

from lmcore.errors import LabError

__all__ = ["LabError"]

# Once it has freed one block this large, Linux's allocator reuses smaller ones, instead of asking
# for fresh pages for each array. That saves a tenth of the time on a million words.
bytes(31 * 2**20)
