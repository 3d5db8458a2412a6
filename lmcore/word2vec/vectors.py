"""A vector for each word, and the questions one can ask of them. Closeness is always the cosine.

>>> vectors = Vectors(["man", "woman", "king", "queen"], [[1, 0], [1, 1], [4, 0], [4, 3]])
>>> vectors.query("king - man + woman")[0].word
'queen'
"""

import hashlib
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from lmcore.arrays import Floats, largest
from lmcore.errors import LabError
from lmcore.text import Corpus
from lmcore.word2vec.answers import Analogy, Match, Matches
from lmcore.word2vec.word_index import WordIndex
from lmcore.word2vec.working import Working, cosine_working

Words = str | Sequence[str]
"""Several words: a list of them, or one text with spaces or commas between them."""


def unit_rows(matrix: Floats) -> Floats:
    """Each row scaled to length 1. A zero row stays zero, so its cosines are 0."""
    squares = np.einsum("ij,ij->i", matrix, matrix)
    if np.isinf(squares).any():  # a diverging run's squares outgrow float32 before its numbers do
        squares = np.einsum("ij,ij->i", matrix, matrix, dtype=np.float64)
    return matrix / np.sqrt(np.where(squares > 0, squares, 1))[:, None]


class Vectors:
    """Row i of `matrix` belongs to `words[i]`, however the numbers were made.

    A corpus tells how to prepare typed words. `diverged` marks the remains of a failed run, and
    `notes` tell what a user might not expect.
    """

    def __init__(
        self,
        words: Sequence[str],
        matrix: ArrayLike,
        corpus: Corpus | None = None,
        diverged: bool = False,
        notes: Sequence[str] = (),
    ) -> None:
        self.index = WordIndex(words, corpus)
        self.matrix: Floats = np.ascontiguousarray(matrix, np.float32)
        self.diverged = diverged
        self.notes = list(notes)
        if self.matrix.ndim != 2 or len(self.matrix) != len(words) or not self.matrix.size:
            raise LabError(f"{len(words):,} words need a matrix with one row for each of them.")

    def with_matrix(self, matrix: Floats, diverged: bool = False) -> "Vectors":
        """The same words with other numbers, as at a later moment of training."""
        moved = Vectors(self.words, matrix, None, diverged or self.diverged, self.notes)
        moved.index = self.index
        return moved

    @property
    def words(self) -> Sequence[str]:
        return self.index.words

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def unit(self) -> Floats:
        return unit_rows(self.matrix).astype(np.float32, copy=False)

    @cached_property
    def digest(self) -> str:
        """Names the content, so that equal vectors share what is worked out from them."""
        content = hashlib.sha256(self.matrix.data)
        content.update("\n".join(self.words).encode(errors="replace"))
        return content.hexdigest()

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index.rows

    def __getitem__(self, word: str) -> Floats:
        return self.matrix[self.row(word)]

    def __repr__(self) -> str:
        state = ", diverged" if self.diverged else ""
        return f"<Vectors: {len(self):,} words, {self.dim} dimensions{state}>"

    def row(self, typed: str) -> int:
        return self.index.row(typed)

    def spelling(self, typed: str) -> str:
        """A typed word as the vocabulary has it."""
        return self.words[self.row(typed)]

    def listed(self, words: Words) -> list[str]:
        """The words as typed, one by one."""
        if not isinstance(words, str):
            return list(words)
        return [words] if words in self else self.index.split(words)

    def rows(self, words: Words) -> list[int]:
        """The row of each different word. One that has no vector is refused."""
        return list(dict.fromkeys(map(self.row, self.listed(words))))

    def find(self, words: Words) -> tuple[list[str], list[str]]:
        """Those that have vectors, as the vocabulary spells them, and those that have none."""
        rows = {typed: self.index.find(typed) for typed in self.listed(words)}
        known = dict.fromkeys(self.words[row] for row in rows.values() if row is not None)
        return list(known), [typed for typed, row in rows.items() if row is None]

    def similarity(self, first: str, second: str) -> float:
        return float(self.unit[self.row(first)] @ self.unit[self.row(second)])

    def cosine_working(self, first: str, second: str) -> Working:
        """`similarity`, as a formula."""
        return cosine_working(self[first], self[second], lambda column: f"dimension {column + 1}")

    def neighbours(self, word: str, count: int = 10) -> Matches:
        return self._nearest([self.row(word)], [], count, allow_inputs=False)

    def query(self, text: str, count: int = 10, allow_inputs: bool = False) -> Matches:
        """The words nearest to any sum and difference of words, each scaled to length 1 first."""
        plus, minus = ([self.row(word) for word in side] for side in self.index.signed(text))
        if not plus and not minus:
            raise LabError("Type a word, or a sum such as king - man + woman.")
        if sorted(plus) == sorted(minus):
            raise LabError("The words cancel out, and nothing is near to a sum of zero.")
        return self._nearest(plus, minus, count, allow_inputs)

    def analogy(
        self,
        a: str,
        b: str,
        c: str,
        expected: str | None = None,
        count: int = 5,
        allow_inputs: bool = False,
    ) -> Analogy:
        """Mikolov's vector offset method, in which the given words are not usually answers."""
        given = [self.row(a), self.row(b), self.row(c)]
        a, b, c = (self.words[row] for row in given)
        left_out = [] if allow_inputs else given
        cosines = self._cosines(given[1:], given[:1])
        answers = self._best(cosines, left_out, count, f"Nearest to {b} − {a} + {c}")
        if not answers:
            raise LabError("No other word has a vector, so there is nothing to answer with.")
        nearest = int(cosines.argmax())
        nearest_input = self._match(nearest, cosines) if nearest in left_out else None
        if not expected:
            return Analogy(a, b, c, answers, nearest_input, None, None)
        row = self.row(expected)
        if row in left_out:
            raise LabError(f"“{self.words[row]}” is in the question, so it can't be the answer.")
        rank = 1 + int((np.delete(cosines, left_out) > cosines[row]).sum())
        return Analogy(a, b, c, answers, nearest_input, self._match(row, cosines), rank)

    def odd_one_out(self, words: Words) -> Matches:
        """The words with their cosines to the group's mean direction, the odd one first."""
        rows = self.rows(words)
        if len(rows) < 3:
            raise LabError("Type at least three different words to find the odd one out.")
        cosines = self._cosines(rows, [])
        matches = [self._match(row, cosines) for row in sorted(rows, key=lambda row: cosines[row])]
        return Matches(matches, "Cosine with the group's mean", self.diverged)

    def _nearest(
        self, plus: list[int], minus: list[int], count: int, allow_inputs: bool
    ) -> Matches:
        added = " + ".join(self.words[row] for row in plus)
        title = f"Nearest to {added}".strip() + "".join(f" − {self.words[row]}" for row in minus)
        left_out = [] if allow_inputs else plus + minus
        return self._best(self._cosines(plus, minus), left_out, count, title)

    def _cosines(self, plus: list[int], minus: list[int]) -> Floats:
        """Every word's cosine with the sum of some rows less others."""
        target = self.unit[plus].sum(axis=0) - self.unit[minus].sum(axis=0)
        return self.unit @ unit_rows(target[None])[0]

    def _best(self, cosines: Floats, left_out: list[int], count: int, title: str) -> Matches:
        ranked = largest(cosines, count + len(left_out)).tolist()
        best = [row for row in ranked if row not in left_out][:count]
        return Matches((self._match(row, cosines) for row in best), title, self.diverged)

    def _match(self, row: int, cosines: Floats) -> Match:
        return Match(self.words[row], float(cosines[row]))
