"""One more word on a finished map, without moving the others."""

from dataclasses import replace

import numpy as np

from lmcore.arrays import largest
from lmcore.word2vec.analysis.projection import Layout
from lmcore.word2vec.vectors import Vectors

NEIGHBOURS = 3


def with_word(layout: Layout, vectors: Vectors, word: str) -> Layout:
    """PCA's axes place the word exactly. On any other map it goes among its nearest words."""
    if (word := vectors.spelling(word)) in layout.words:
        return layout
    shown, own = vectors.unit[vectors.rows(layout.words)], vectors.unit[vectors.row(word)]
    if layout.variance:
        centre = shown.mean(axis=0)
        axes = np.linalg.lstsq(shown - centre, layout.points, rcond=1e-5)[0]
        point = (own - centre) @ axes
    else:
        point = np.median(layout.points[largest(shown @ own, NEIGHBOURS)], axis=0)
    return replace(layout, words=[*layout.words, word], points=np.vstack([layout.points, point]))
