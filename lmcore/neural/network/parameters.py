"""The arrays that the network's passes work on."""

from typing import NamedTuple

import numpy as np

from lmcore.arrays import Floats, Ints
from lmcore.neural.network.operations import NEVER
from lmcore.simd.alignment import aligned_zeros


class Parameters(NamedTuple):
    """What the network learns, under the paper's names. passes.py has the equations."""

    C: Floats  # rows × dim: the word vectors
    H: Floats  # inputs × hidden
    d: Floats  # 1 × hidden
    U: Floats  # hidden × dim
    W: Floats  # inputs × dim: a direct path, past the hidden units
    b: Floats  # rows: how likely each word is whatever the history

    @classmethod
    def untrained(
        cls, counts: Ints, tokens: int, dim: int, hidden: int, random: np.random.Generator
    ) -> "Parameters":
        """Small random numbers for a history of so many tokens, and the unigram model in b."""

        def drawn(rows: int, columns: int, spread: float) -> Floats:
            matrix = aligned_zeros(rows, columns)
            random.standard_normal(dtype=np.float32, out=matrix)
            matrix *= spread
            return matrix

        inputs = tokens * dim
        unigrams = np.log(counts / counts.sum(), np.full(len(counts), NEVER), where=counts > 0)
        return cls(
            C=drawn(len(counts), dim, 0.05),
            H=drawn(inputs, hidden, inputs**-0.5),
            d=aligned_zeros(1, hidden),
            U=drawn(hidden, dim, hidden**-0.5 / 2),
            W=drawn(inputs, dim, inputs**-0.5 / 2),
            b=unigrams,
        )

    @property
    def size(self) -> int:
        return sum(array.size for array in self)

    def zeros(self) -> "Parameters":
        matrices = [aligned_zeros(*matrix.shape) for matrix in self[:-1]]
        return Parameters._make([*matrices, np.zeros_like(self.b)])

    def copy(self) -> "Parameters":
        copy = self.zeros()
        for array, values in zip(copy, self, strict=True):
            array[:] = values
        return copy


class Layers(NamedTuple):
    """One row for each history."""

    x: Floats
    a: Floats
    z: Floats

    @classmethod
    def of(cls, net: Parameters, histories: int) -> "Layers":
        return cls(*(aligned_zeros(histories, width) for width in (len(net.H), *net.U.shape)))


class Output(NamedTuple):
    """Room for the sampled softmax."""

    C: Floats  # the sampled words' vectors
    b: Floats  # and their biases
    scores: Floats  # histories × sampled words
    errors: Floats  # P(target) − 1 for each history

    @classmethod
    def of(cls, net: Parameters, histories: int, sampled: int) -> "Output":
        vectors, scores = aligned_zeros(sampled, net.C.shape[1]), aligned_zeros(histories, sampled)
        return cls(vectors, np.zeros(sampled, np.float32), scores, np.zeros(histories, np.float32))


class Minibatch(NamedTuple):
    """What one step learns from. Tokens are given by their rows of C."""

    histories: Ints
    targets: Ints
    sample: Ints  # one column: the words that all the targets are scored against
    log_chance: Floats  # of being in a sample, for every row


class Dropout(NamedTuple):
    share: float = 0.0
    x_key: int = 0
    a_key: int = 0
