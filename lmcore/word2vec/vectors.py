"""A vector for each word, and the questions one can ask of them. Closeness is always the cosine.

>>> vectors = Vectors(["man", "woman", "king", "queen"], [[1, 0], [1, 1], [4, 0], [4, 3]])
>>> vectors.analogy("man", "woman", "king").answers[0].word
'queen'
"""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lmcore.arrays import Floats, largest
from lmcore.errors import LabError
from lmcore.text import Corpus
from lmcore.word2vec.word_index import WordIndex


class Match(NamedTuple):
    word: str
    cosine: float


@dataclass(frozen=True)
class Analogy:
    """a is to b as c is to what? The answers are the words nearest to b - a + c."""

    a: str
    b: str
    c: str
    answers: list[Match]
    nearest_input: Match | None  # set if one of a, b and c was nearer than every answer
    expected: Match | None
    expected_rank: int | None  # 1 is the first answer


def unit_rows(matrix: Floats) -> Floats:
    """Each row scaled to length 1. A zero row stays zero, so its cosines are 0."""
    squares = np.einsum("ij,ij->i", matrix, matrix)
    if np.isinf(squares).any():  # a diverging run's squares outgrow float32 before its numbers do
        squares = np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64)
    return matrix / np.sqrt(np.where(squares > 0, squares, 1))[:, None]


class Vectors:
    """Row i of `matrix` belongs to `words[i]`. A corpus tells how to prepare typed words."""

    def __init__(
        self, words: Sequence[str], matrix: ArrayLike, corpus: Corpus | None = None
    ) -> None:
        self.lexicon = WordIndex(words, corpus)
        self.matrix: Floats = np.ascontiguousarray(matrix, np.float32)
        self._unit: Floats | None = None
        if self.matrix.ndim != 2 or len(self.matrix) != len(words) or not self.matrix.size:
            raise LabError(f"{len(words):,} words need a matrix with one row for each of them.")

    def with_matrix(self, matrix: Floats) -> "Vectors":
        """The same words at another moment of training. They share one index."""
        moved = copy.copy(self)
        moved.matrix, moved._unit = matrix, None
        return moved

    @property
    def words(self) -> Sequence[str]:
        return self.lexicon.words

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    @property
    def unit(self) -> Floats:
        if self._unit is None:
            self._unit = unit_rows(self.matrix).astype(np.float32, copy=False)
        return self._unit

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.lexicon.rows

    def __getitem__(self, word: str) -> Floats:
        return self.matrix[self.row(word)]

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words, {self.dim} dimensions>"

    def row(self, typed: str) -> int:
        return self.lexicon.row(typed)

    def spelling(self, typed: str) -> str:
        """A typed word as the vocabulary has it."""
        return self.words[self.row(typed)]

    def similarity(self, first: str, second: str) -> float:
        return float(self.unit[self.row(first)] @ self.unit[self.row(second)])

    def neighbours(self, word: str, count: int = 10) -> list[Match]:
        row = self.row(word)
        return self._best(self.unit @ self.unit[row], [row], count)

    def odd_one_out(self, words: Sequence[str]) -> list[Match]:
        """The words with their cosines to the group's mean direction, the odd one first."""
        rows = list(dict.fromkeys(map(self.row, words)))
        if len(rows) < 3:
            raise LabError("Type at least three different words to find the odd one out.")
        cosines = self.unit[rows] @ unit_rows(self.unit[rows].mean(axis=0, keepdims=True))[0]
        return [Match(self.words[rows[i]], float(cosines[i])) for i in np.argsort(cosines)]

    def analogy(
        self, a: str, b: str, c: str, expected: str | None = None, count: int = 5
    ) -> Analogy:
        """Mikolov's vector offset method. The three given words are never answers."""
        given = [self.row(a), self.row(b), self.row(c)]
        a, b, c = (self.words[row] for row in given)
        target = self.unit[given[1]] - self.unit[given[0]] + self.unit[given[2]]
        cosines = self.unit @ unit_rows(target[None])[0]
        answers = self._best(cosines, given, count)
        if not answers:
            raise LabError("No other word has a vector, so there is nothing to answer with.")
        nearest = self._best(cosines, [], 1)[0]
        nearest_input = nearest if nearest.word in (a, b, c) else None
        if not expected:
            return Analogy(a, b, c, answers, nearest_input, None, None)
        row = self.row(expected)
        if row in given:
            raise LabError(f"“{self.words[row]}” is in the question, so it can't be the answer.")
        rank = 1 + int((np.delete(cosines, given) > cosines[row]).sum())
        match = Match(self.words[row], float(cosines[row]))
        return Analogy(a, b, c, answers, nearest_input, match, rank)

    def _best(self, cosines: Floats, left_out: list[int], count: int) -> list[Match]:
        ranked = largest(cosines, count + len(left_out)).tolist()
        best = [row for row in ranked if row not in left_out][:count]
        return [Match(self.words[row], float(cosines[row])) for row in best]
