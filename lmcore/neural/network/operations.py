"""The small operations that the network's passes are made of. Each works in place, in float32.

They are plain loops, which the compiler turns into vector instructions.
"""

import math

import numba
import numpy as np
from numba import float32, int32, uint32

from lmcore.arrays import Floats, Ints

_OPTIONS = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
operation = numba.njit(fastmath={"contract", "nnan", "nsz"}, **_OPTIONS)

# Only a bare sum may be added up in any order. numba optimises saved code a second time, so with
# more freedom a seed would give one network just after compiling, and another ever after.
summing = numba.njit(fastmath={"reassoc", "contract", "nnan", "nsz"}, **_OPTIONS)

NEVER = float32(-1e9)  # the score of what can't come next


@operation
def look_up(table: Floats, rows: Ints, out: Floats) -> None:
    """`out[i] = table[rows[i]].ravel()`"""
    dim = table.shape[1]
    for i in range(len(rows)):
        for j in range(rows.shape[1]):
            source, place = table[rows[i, j]], out[i, j * dim :]
            for k in range(dim):
                place[k] = source[k]


@operation
def hand_back(table: Floats, rows: Ints, joined: Floats) -> None:
    """The reverse of `look_up`: each part of `joined[i]` is added to the row that it came from."""
    dim = table.shape[1]
    for i in range(len(rows)):
        for j in range(rows.shape[1]):
            add(table[rows[i, j]], float32(1), joined[i, j * dim :])


@operation
def add(total: Floats, factor: float, vector: Floats) -> None:
    """`total += factor * vector`"""
    for k in range(len(total)):
        total[k] += factor * vector[k]


@summing
def dot(a: Floats, b: Floats) -> float:
    total = float32(0)
    for k in range(len(a)):
        total += a[k] * b[k]
    return total


@summing
def add_up(vector: Floats) -> float:
    total = float32(0)
    for k in range(len(vector)):
        total += vector[k]
    return total


@operation
def add_up_rows(matrix: Floats, out: Floats) -> None:
    """`out[:] = matrix.sum(axis=0)`"""
    for k in range(len(out)):
        out[k] = 0
    for i in range(len(matrix)):
        add(out, float32(1), matrix[i])


@operation
def rectify(units: Floats, bias: Floats) -> None:
    """`units[:] = maximum(0, units + bias)`"""
    for i in range(len(units)):
        for k in range(len(bias)):
            units[i, k] = max(units[i, k] + bias[k], float32(0))


@operation
def keep_where_active(gradient: Floats, units: Floats) -> None:
    """`gradient *= units > 0`"""
    for i in range(len(units)):
        for k in range(units.shape[1]):
            gradient[i, k] *= float32(units[i, k] > 0)


@operation
def drop_out(matrix: Floats, share: float, key: int) -> None:
    """Zero a share of the cells, and scale up the rest. The same key picks the same cells."""
    cut, scale = uint32(share * 2**32), float32(1 / (1 - share))
    for i in range(len(matrix) if share else 0):
        first = uint32(key + i * matrix.shape[1])
        for k in range(matrix.shape[1]):
            matrix[i, k] *= scale if _scramble(uint32(first + uint32(k))) >= cut else float32(0)


@operation
def _scramble(bits: int) -> int:
    """32 bits that look random: the last step of MurmurHash3."""
    bits = uint32((bits ^ bits >> 16) * 0x85EBCA6B)
    bits = uint32((bits ^ bits >> 13) * 0xC2B2AE35)
    return uint32(bits ^ bits >> 16)


@operation
def exponentiate(scores: Floats, bias: Floats, least: float) -> tuple[float, float]:
    """`scores[:] = exp(scores + bias - top)`. Returns `top` and the sum.

    `top` is the highest score, or `least` if that is higher. Taking it off prevents overflow.
    """
    top = least
    for k in range(len(scores)):
        scores[k] += bias[k]
        top = scores[k] if scores[k] > top else top
    for k in range(len(scores)):
        scores[k] = exp(scores[k] - top)
    return top, add_up(scores)


_LN_2, _LOG2_E = float32(math.log(2)), float32(math.log2(math.e))


@operation
def exp(x: float) -> float:
    """e^x for x ≤ 0, as 2^n × e^r with a whole n and a small r. Below −40 it stays at e^−40."""
    x = max(x, float32(-40))
    n = int32(x * _LOG2_E - float32(0.5))
    r = x - float32(n) * _LN_2
    series = float32(1 / 24) + r * (float32(1 / 120) + r * float32(1 / 720))
    series = float32(1) + r * (
        float32(1) + r * (float32(1 / 2) + r * (float32(1 / 6) + r * series))
    )
    return series * np.int32((n + 127) << 23).view(np.float32)


@operation
def scale(vector: Floats, factor: float) -> None:
    for k in range(len(vector)):
        vector[k] *= factor
