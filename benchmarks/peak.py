"""One core's peak rate of float32 arithmetic, measured by a loop of nothing but multiply-adds."""

import numpy as np

from benchmarks.measure import seconds
from lmcore.arrays import Floats
from lmcore.simd import GROUP, LANES
from lmcore.simd.compiler import compiled
from lmcore.simd.tiles import load, store

REPEATS = 20_000_000


def peak_flops() -> float:
    numbers = np.ones((GROUP, LANES), np.float32)
    best = min(seconds(lambda: _multiply_and_add(numbers, REPEATS)) for _ in range(10))
    return 2 * numbers.size * REPEATS / best


@compiled
def _multiply_and_add(numbers: Floats, repeats: int) -> None:
    """The tile's registers don't wait for one another, so they keep the arithmetic units full."""
    rows = 0, 1, 2, 3, 4, 5
    tile = load(numbers, rows, 0)
    for _ in range(repeats):
        tile = tile * 0.75 + 0.25
    store(numbers, rows, 0, tile)
