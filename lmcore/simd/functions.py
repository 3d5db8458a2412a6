"""The exponential, the sigmoid and the softmax, by arithmetic that a vector register can do."""

import math
from typing import Any

from lmcore.arrays import Floats
from lmcore.simd import LANES
from lmcore.simd.compiler import inlined
from lmcore.simd.tiles import lane, load, store


@inlined
def sigmoid(x: Any) -> Any:
    """e^x / (e^x + 1) for each number of a tile, to within 1e-6."""
    above, below = exp_as_fraction(x)
    return above / (above + below)


@inlined
def softmax(scores: Floats, row: int, width: int, out: Floats) -> None:
    """e^x / sum of e^x, for the first `width` numbers of a row. The rest of `out`'s row is 0."""
    highest = largest(scores, row, width)  # Taking it away changes no ratio, and keeps e^x small.
    for column in range(0, width, LANES):
        above, below = exp_as_fraction(load(scores, row, column) - highest)
        store(out, row, column, above / below)
    for column in range(width, out.shape[1]):
        out[row, column] = 0

    totals = load(out, row, 0)
    for column in range(LANES, width, LANES):
        totals += load(out, row, column)
    total = 0.0
    for i in range(LANES):
        total += lane(totals, i)
    for column in range(0, width, LANES):
        store(out, row, column, load(out, row, column) * (1 / total))


@inlined
def largest(scores: Floats, row: int, width: int) -> float:
    """`scores[row, :width].max()`"""
    highest, whole_tiles = scores[row, 0], width - width % LANES
    tile = 0 * load(scores, row, 0) + highest
    for column in range(0, whole_tiles, LANES):
        tile = max(tile, load(scores, row, column))
    for i in range(LANES):
        highest = max(highest, lane(tile, i))
    for column in range(whole_tiles, width):
        highest = max(highest, scores[row, column])
    return highest


@inlined
def log_sum_exp(scores: Floats) -> float:
    """The logarithm of the softmax's denominator, slowly and in double precision."""
    highest, total = scores[0], 0.0
    for score in scores:
        highest = max(highest, score)
    for score in scores:
        total += math.exp(score - highest)
    return highest + math.log(total)


@inlined
def exp_as_fraction(x: Any) -> tuple[Any, Any]:
    """Two tiles whose ratio is e^x, with x kept within ±20.

    For small y, e^y is very nearly (1 + y/2 + y²/12) / (1 - y/2 + y²/12). Take y = x/16.
    """
    y = min(max(x, -20.0), 20.0) * (1 / 16)
    even = 1.0 + y * y * (1 / 12)
    return sixteenth_power(even + y * 0.5), sixteenth_power(even - y * 0.5)


@inlined
def sixteenth_power(x: Any) -> Any:
    fourth = (x * x) * (x * x)
    return (fourth * fourth) * (fourth * fourth)
