"""A sparse table times a dense block, which is most of SVD's work.

SciPy's product adds each cell's share to a row in memory. This one keeps the row in registers.
"""

import numpy as np
from scipy.sparse import csr_array

from lmcore.arrays import Floats, Ints
from lmcore.simd import LANES
from lmcore.simd.alignment import aligned_zeros
from lmcore.simd.compiler import compiled, inlined
from lmcore.simd.tiles import load, store

PIECES = 7  # of LANES numbers each: as many running totals as the processor's registers can hold


def product(table: csr_array, block: Floats) -> Floats:
    """`table @ block` in float32, for a block whose width is a multiple of PIECES × LANES."""
    rows, width = block.shape
    given, result = aligned_zeros(rows, width), aligned_zeros(table.shape[0], width)
    given[:] = block
    in_pieces = given.reshape(-1, LANES), result.reshape(-1, LANES)
    _add_product(table.indptr, table.indices, table.data, *in_pieces, width // LANES)
    return result


@compiled
def _add_product(
    starts: Ints, columns: Ints, weights: Floats, block: Floats, result: Floats, pieces: int
) -> None:
    for first in range(0, pieces, PIECES):
        for row in range(len(starts) - 1):
            here = _seven_from(row * pieces + first)
            total = load(result, here, 0)
            for cell in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                there = _seven_from(columns[cell] * pieces + first)
                total = total + weights[cell] * load(block, there, 0)
            store(result, here, 0, total)


@inlined
def _seven_from(n: int) -> tuple[int, ...]:
    return n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6
