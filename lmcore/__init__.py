"""Language Model Lab: n-gram smoothing and word2vec, with every number open to inspection.

Read the packages in this order: `text`, `ngram`, `word2vec`. `plots` and `cli` sit on top.
"""

from lmcore.errors import LabError

__all__ = ["LabError"]
