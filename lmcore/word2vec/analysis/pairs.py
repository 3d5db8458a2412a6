"""The two ideas that come before training: a window makes pairs, and a dot product scores one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lmcore.arrays import Flags, Floats
from lmcore.text import Corpus

COMMON_WORDS = 500  # A vocabulary has its commonest words first.


def short_sentence(corpus: Corpus, longest: int) -> list[str]:
    """The first sentence of five or six words, or else the start of the very first.

    One of common words is preferred, since a book's first short lines are its title page.
    """
    lengths = np.diff(corpus.offsets)
    is_short = (lengths >= 5) & (lengths <= 6)
    is_common = np.maximum.reduceat(corpus.ids, corpus.offsets[:-1]) < COMMON_WORDS
    chosen = np.argmax(is_short * (1 + is_common))
    start, end = corpus.offsets[chosen : chosen + 2].tolist()
    return [corpus.vocabulary.words[word] for word in corpus.ids[start:end][:longest].tolist()]


def in_window(length: int, reach: int) -> Flags:
    """[w, c]: whether place c of a sentence is a context of place w.

    >>> in_window(3, reach=1).astype(int).tolist()
    [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    """
    distances = np.abs(np.subtract.outer(range(length), range(length)))
    return (distances > 0) & (distances <= reach)


def sigmoid(scores: ArrayLike) -> Floats:
    """1 / (1 + e^−score), in a form that can't overflow."""
    return (1 + np.tanh(np.divide(scores, 2))) / 2


@dataclass(frozen=True)
class Pair:
    r"""A target word's vector w, and a context's vector c.

    >>> print(Pair((2, 1), (-1, 3)).working[0])
    w \cdot c &= 2 \times (-1) + 1 \times 3 = \mathbf{1}
    """

    w: Sequence[float]
    c: Sequence[float]

    @property
    def dot(self) -> float:
        return float(np.dot(self.w, self.c)) + 0.0  # never a negative zero

    @property
    def probability(self) -> float:
        """How sure word2vec is that the two words really occurred together."""
        return float(sigmoid(self.dot))

    @property
    def working(self) -> list[str]:
        """Lines of LaTeX, to be aligned."""
        factors = zip(map(_bracketed, self.w), map(_bracketed, self.c), strict=True)
        products = " + ".join(rf"{first} \times {second}" for first, second in factors)
        return [
            rf"w \cdot c &= {products} = \mathbf{{{self.dot:g}}}",
            rf"\sigma(w \cdot c) &= \frac{{1}}{{1 + e^{{{0 - self.dot:g}}}}}"
            rf" = \mathbf{{{self.probability:.3f}}}",
        ]


def _bracketed(number: float) -> str:
    return f"({number:g})" if number < 0 else f"{number:g}"
