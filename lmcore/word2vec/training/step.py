"""One training step in full: what was drawn, what the kernel worked out, and what moved."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from lmcore.arrays import Flags, Floats, Ints
from lmcore.word2vec.analysis.pairs import sigmoid

Role = Literal["centre", "neighbour", "outside", "subsampled", "rare"]


@dataclass(frozen=True)
class Token:
    word: str
    role: Role


class Branch(NamedTuple):
    size: int  # how many words lie down it
    words: list[str]  # the commonest few of them


class Fork(NamedTuple):
    """A node on the centre word's path down the Huffman tree."""

    node: int
    label: int  # 1 if the path takes the heavier branch
    taken: Branch
    other: Branch


class Plane(NamedTuple):
    """One word vector and all the context vectors, as points in a plane."""

    word_before: Floats
    word_after: Floats
    contexts_before: Floats
    contexts_after: Floats


@dataclass(frozen=True, eq=False)
class Step:
    """Each target word w meets each context c. The tables have a row for w and a column for c.

    In skip-gram each neighbour is a target word, and in CBOW their mean is the only one. The
    contexts are the centre word (the positive) and then the negatives; or the nodes of `path`; or,
    for the full softmax, all the words.
    """

    method: str
    objective: str
    position: int  # of the centre, in tokens over all epochs
    sentence: list[Token]  # of a very long sentence, the part round the window
    centre: str
    neighbours: list[str]
    contexts: list[str]
    path: list[Fork]  # from the root down; empty except in hierarchical softmax
    signs: Ints  # for each context: 1 if it is pulled in, -1 if pushed away, 0 if skipped
    rate: float
    dots: Floats
    probabilities: Floats  # the sigmoid of each dot product, or the softmax of each row
    steps: Floats  # rate * (label - probability): each vector gains this multiple of the other
    neighbours_before: Floats
    neighbours_after: Floats
    contexts_before: Floats
    contexts_after: Floats
    note: str = ""  # what makes a preview differ from the run's own next step

    @property
    def words(self) -> list[str]:
        """The name of each row."""
        return ["mean of the window"] if self.method == "cbow" else self.neighbours

    @property
    def words_before(self) -> Floats:
        return self._as_targets(self.neighbours_before)

    @property
    def words_after(self) -> Floats:
        return self._as_targets(self.neighbours_after)

    @property
    def negatives(self) -> list[str]:
        return self.contexts[1:] if self.objective == "negatives" else []

    @property
    def labels(self) -> Ints:
        return self.signs.clip(0)

    @property
    def skipped(self) -> Flags:
        """For each context: a negative that is the centre word counts for nothing."""
        return self.signs == 0

    @property
    def sigmoids(self) -> Floats:
        """The sigmoid of each dot product, which only the full softmax has no use for."""
        return sigmoid(self.dots)

    @property
    def losses(self) -> Floats:
        return pair_losses(self.dots, self.signs, self.objective)

    @property
    def loss(self) -> float:
        """The mean per pair: a pair is one target word with all its contexts."""
        return float(self.losses.sum(axis=1).mean())

    @property
    def dots_after(self) -> Floats:
        return self.words_after @ self.contexts_after.T

    @property
    def gains(self) -> Floats:
        """How far each dot product rises. The kernel's `dots` round differently, so aren't used."""
        return self.dots_after - self.words_before @ self.contexts_before.T

    @property
    def pull_wins(self) -> Flags:
        """For each target word: whether it moves towards its positive, and their score rises.

        It takes the pull and all the pushes at once, and a negative may lie beside the positive.
        """
        positive = self.labels.argmax()
        towards = (self.words_after - self.words_before) @ self.contexts_before[positive]
        return (towards >= 0) & (self.gains[:, positive] >= 0)

    @property
    def clearest_row(self) -> int:
        """Of the target words whose pull wins, if any, the one with the strongest pull and push."""
        strength = np.minimum(self.steps.max(axis=1), -self.steps.min(axis=1))
        return int(np.lexsort([-strength, ~self.pull_wins])[0])

    def plane(self, row: int = 0) -> Plane:
        """The plane that holds one target word before and after, with the word along x before.

        The contexts are projected into it, which keeps every dot product with the word exact.
        """
        before, after = self.words_before[row], self.words_after[row]
        # A word that stays still leaves the second axis free, so the contexts choose it.
        pulled = self.signs @ self.contexts_after
        second = after - before if (after != before).any() else pulled
        axes, lengths = np.linalg.qr(np.column_stack([before, second]).astype(np.float64))
        axes *= np.where(lengths.diagonal() < 0, -1, 1)
        vectors = before, after, self.contexts_before, self.contexts_after
        return Plane(*(vector @ axes for vector in vectors))

    def _as_targets(self, neighbours: Floats) -> Floats:
        return neighbours.mean(axis=0, keepdims=True) if self.method == "cbow" else neighbours


def pair_losses(dots: Floats, signs: Ints, objective: str) -> Floats:
    """Each term of the loss: -log of the probability given to the right answer."""
    dots = dots.astype(np.float64)
    if objective != "softmax":
        return np.logaddexp(0, -signs * dots) * (signs != 0)
    dots -= dots.max(axis=1, keepdims=True)
    return (np.log(np.exp(dots).sum(axis=1, keepdims=True)) - dots) * (signs > 0)
