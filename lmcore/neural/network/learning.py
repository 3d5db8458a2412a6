"""Gradient descent: AdamW for the layers, and Adagrad for the word vectors that a step meets."""

import math
from typing import NamedTuple

from numba import float32

from lmcore.arrays import Floats, Ints
from lmcore.neural.network.operations import add, dot, operation, scale
from lmcore.neural.network.parameters import Dropout, Layers, Minibatch, Output, Parameters
from lmcore.neural.network.passes import backward, forward, sampled_softmax
from lmcore.simd.compiler import compiled

MEAN_MEMORY, SQUARE_MEMORY = 0.9, 0.999  # Adam's β₁ and β₂
TINY = 1e-6
FIRST_SQUARES = 10, 1  # for C and b. From 0, one example would move a rare word much too far.


class Steps(NamedTuple):
    """Several batches, and how to learn from each."""

    histories: Ints
    targets: Ints
    samples: Ints
    log_chance: Floats
    keys: Ints  # two for each step's dropout
    first: int  # how many steps came before
    total: int
    dropout: float
    rate: float
    vector_rate: float
    decay: float


class Workspace(NamedTuple):
    at: Layers
    d: Layers
    out: Output
    grad: Parameters
    mean: Parameters  # Adam's running mean of each gradient
    square: Parameters  # and of its square. For C and b, Adagrad's sum of squares for each row.

    @classmethod
    def of(cls, net: Parameters, batch: int, sampled: int) -> "Workspace":
        layers = Layers.of(net, batch), Layers.of(net, batch), Output.of(net, batch, sampled)
        rows = net._replace(C=net.C[:, :1])
        square = rows.zeros()
        square.C[:], square.b[:] = FIRST_SQUARES
        return cls(*layers, grad=net.zeros(), mean=rows.zeros(), square=square)


@compiled
def learn(net: Parameters, steps: Steps, work: Workspace, loss: float) -> float:
    """Take each step in turn. Returns `loss` with theirs added."""
    at, d, out, grad, mean, square = work
    for n in range(len(steps.targets)):
        batch = Minibatch(steps.histories[n], steps.targets[n], steps.samples[n], steps.log_chance)
        dropout = Dropout(steps.dropout, steps.keys[n, 0], steps.keys[n, 1])
        forward(net, batch.histories, dropout, at)
        loss += sampled_softmax(net, batch, at.z, out, d.z, grad)
        backward(net, batch.histories, dropout, at, d, grad)

        step = steps.first + n + 1
        left = 1 - (step - 1) / steps.total  # Both rates fall in a straight line to zero.
        rate, vector_rate = left * steps.rate, float32(left * steps.vector_rate)
        adamw(net.H, grad.H, mean.H, square.H, step, rate, steps.decay)
        adamw(net.d, grad.d, mean.d, square.d, step, rate, steps.decay)
        adamw(net.U, grad.U, mean.U, square.U, step, rate, steps.decay)
        adamw(net.W, grad.W, mean.W, square.W, step, rate, steps.decay)
        for i in range(len(batch.targets)):
            adagrad(net, grad, square, batch.targets[i], vector_rate)
            for row in batch.histories[i]:
                adagrad(net, grad, square, row, vector_rate)
        for j in range(len(batch.sample)):
            adagrad(net, grad, square, batch.sample[j, 0], vector_rate)
    return loss


@operation
def adamw(
    weights: Floats,
    grad: Floats,
    mean: Floats,
    square: Floats,
    step: int,
    rate: float,
    decay: float,
) -> None:
    """Each weight shrinks a little, and moves by its gradient's mean over its root mean square."""
    shrink, size = float32(1 - rate * decay), float32(rate / (1 - MEAN_MEMORY**step))
    unbias = float32(1 / (1 - SQUARE_MEMORY**step))
    for i in range(len(weights)):
        for k in range(weights.shape[1]):
            g = grad[i, k] + float32(1e-15)  # Means that fade right to zero slow some processors.
            mean[i, k] += float32(1 - MEAN_MEMORY) * (g - mean[i, k])
            square[i, k] += float32(1 - SQUARE_MEMORY) * (g * g - square[i, k])
            move = size * mean[i, k] / (math.sqrt(unbias * square[i, k]) + float32(TINY))
            weights[i, k] = shrink * weights[i, k] - move


@operation
def adagrad(net: Parameters, grad: Parameters, square: Parameters, row: int, rate: float) -> None:
    """A word moves less, the more it has moved before. Its gradient is then cleared."""
    g, g_bias = grad.C[row], grad.b[row]
    size = dot(g, g)
    if size == 0:
        return
    square.C[row, 0] += size / float32(len(g))
    add(net.C[row], -rate / math.sqrt(square.C[row, 0]), g)
    square.b[row] += g_bias * g_bias
    net.b[row] -= rate * g_bias / math.sqrt(square.b[row])
    scale(g, float32(0))
    grad.b[row] = 0
