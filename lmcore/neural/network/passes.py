"""The network of Bengio et al. (2003), and its gradient. Each row of x, a and z is one history.

    x = [C(w₁) ... C(wₙ)]           the vectors of the history's tokens, joined
    a = max(0, x H + d)             the hidden units
    z = a U + x W                   the vector that the network expects next
    score(w) = z · C(w) + b(w)      the same vectors serve for input and for output
    P(w) = exp score(w) / Σ exp score(v)

In training, dropout silences some of x and a, and the sum is estimated from a sample of words.
The passes write into arrays that are made once: `at` holds values, and `d` their gradients.
"""

import math

from numba import float32

from lmcore.arrays import Floats, Ints
from lmcore.neural.network.operations import (
    NEVER,
    add,
    add_up_rows,
    dot,
    drop_out,
    exp,
    exponentiate,
    hand_back,
    keep_where_active,
    look_up,
    rectify,
    scale,
)
from lmcore.neural.network.parameters import Dropout, Layers, Minibatch, Output, Parameters
from lmcore.simd.compiler import compiled
from lmcore.simd.products import add_product, multiply


@compiled
def forward(net: Parameters, histories: Ints, dropout: Dropout, at: Layers) -> None:
    look_up(net.C, histories, at.x)  # x = [C(w₁) ... C(wₙ)]
    drop_out(at.x, dropout.share, dropout.x_key)

    multiply(at.x, net.H, at.a)  # a = max(0, x H + d)
    rectify(at.a, net.d[0])
    drop_out(at.a, dropout.share, dropout.a_key)

    multiply(at.a, net.U, at.z)  # z = a U + x W
    add_product(at.x, net.W, at.z)


@compiled
def backward(
    net: Parameters, histories: Ints, dropout: Dropout, at: Layers, d: Layers, grad: Parameters
) -> None:
    """From ∂z back to the weights, through the steps of `forward` in reverse."""
    multiply(at.a.T, d.z, grad.U)  # ∂U = aᵀ ∂z
    multiply(at.x.T, d.z, grad.W)  # ∂W = xᵀ ∂z

    multiply(d.z, net.U.T, d.a)  # ∂a = ∂z Uᵀ, where a > 0
    drop_out(d.a, dropout.share, dropout.a_key)
    keep_where_active(d.a, at.a)
    multiply(at.x.T, d.a, grad.H)  # ∂H = xᵀ ∂a
    add_up_rows(d.a, grad.d[0])  # ∂d = Σ ∂a

    multiply(d.a, net.H.T, d.x)  # ∂x = ∂a Hᵀ + ∂z Wᵀ
    add_product(d.z, net.W.T, d.x)
    drop_out(d.x, dropout.share, dropout.x_key)
    hand_back(grad.C, histories, d.x)  # ∂C(wᵢ) += its part of ∂x


@compiled
def sampled_softmax(
    net: Parameters, batch: Minibatch, z: Floats, out: Output, dz: Floats, grad: Parameters
) -> float:
    """The sum of −log P(target) over a batch, and its gradient for z, C and b.

    A sampled word stands for 1 / chance words like it, so its score is raised by −log chance.
    """
    look_up(net.C, batch.sample, out.C)
    for j in range(len(out.b)):
        out.b[j] = net.b[batch.sample[j, 0]] - batch.log_chance[batch.sample[j, 0]]
    multiply(z, out.C.T, out.scores)

    loss = 0.0
    for i in range(len(z)):
        target, scores = batch.targets[i], out.scores[i]
        true_score = dot(z[i], net.C[target]) + net.b[target]
        for j in range(len(scores)):  # The target must not be counted twice.
            scores[j] = NEVER if batch.sample[j, 0] == target else scores[j]
        top, others = exponentiate(scores, out.b, true_score)
        total = others + exp(true_score - top)
        loss += math.log(total) + top - true_score

        scale(scores, float32(1) / total)  # ∂score(v) = P(v)
        error = -others / total  # ∂score(target) = P(target) − 1
        out.errors[i] = error
        add(grad.C[target], error, z[i])
        grad.b[target] += error

    multiply(out.scores, out.C, dz)  # ∂z = Σ ∂score(v) C(v)
    for i in range(len(z)):
        add(dz[i], out.errors[i], net.C[batch.targets[i]])
    multiply(out.scores.T, z, out.C)  # ∂C(v) += Σ ∂score(v) z
    hand_back(grad.C, batch.sample, out.C)
    add_up_rows(out.scores, out.b)  # ∂b(v) += Σ ∂score(v)
    for j in range(len(out.b)):
        grad.b[batch.sample[j, 0]] += out.b[j]
    return loss


@compiled
def exact_log_totals(net: Parameters, z: Floats, scores: Floats, out: Floats) -> None:
    """log Σ exp score(v) over every word, for each row of z. `scores` holds a block of words."""
    block = scores.shape[1]
    for first in range(0, len(net.C), block):
        vectors, biases = net.C[first : first + block], net.b[first : first + block]
        multiply(z, vectors.T, scores)
        for i in range(len(z)):
            so_far = float32(out[i]) if first else NEVER
            top, total = exponentiate(scores[i, : len(biases)], biases, so_far)
            out[i] = top + math.log(total + (math.exp(out[i] - top) if first else 0.0))
