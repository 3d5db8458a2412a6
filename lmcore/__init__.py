"""Language Model Lab: n-gram smoothing, word2vec and a neural model, open to inspection.

Read the packages in this order: `text`, `ngram`, `word2vec`, `neural`. The last two compute with
`simd`, and `plots` and `cli` sit on top.
"""

from lmcore.errors import LabError

__all__ = ["LabError"]
