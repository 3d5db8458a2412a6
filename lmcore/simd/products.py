"""Products of float32 matrices for compiled code, on the calling thread.

numpy's products go to BLAS, whose threads belong to the whole process and whose sums depend on
how many there are. These add each cell's terms in order, so their results are repeatable.

The right-hand matrix is copied a panel at a time to where the fastest cache keeps it. Six rows of
the result then stay in registers while six rows of the left-hand matrix pass along the panel.
"""

from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic

from lmcore.arrays import Floats
from lmcore.simd import LANES
from lmcore.simd.compiler import compiled, inlined
from lmcore.simd.tile_type import Emitter, Tile, generator, height_of
from lmcore.simd.tiles import load, store, zeros

HEIGHT, WIDTH, DEPTH = 6, 4 * LANES, 128
# Only AVX-512 has registers enough for four tiles at once.
FOUR_FIT = "+avx512f" in get_host_cpu_features()


@inlined
def multiply(left: Floats, right: Floats, out: Floats) -> None:
    """`left @ right`, into the top left of `out`. `right` is a multiple of `LANES` wide."""
    _product(left, right, out, numba.boolean(False))


@inlined
def add_product(left: Floats, right: Floats, out: Floats) -> None:
    """`out += left @ right`"""
    _product(left, right, out, numba.boolean(True))


@compiled
def _product(left: Floats, right: Floats, out: Floats, adding: bool) -> None:
    panel, last = _empty_panel(), len(left) - 1
    for column in range(0, right.shape[1], WIDTH):
        width = min(WIDTH, right.shape[1] - column)
        for first in range(0, len(right), DEPTH):
            depth, add = min(DEPTH, len(right) - first), adding or first > 0
            _copy(right, first, column, panel[:depth], width)
            for i in range(0, len(left), HEIGHT):
                rows = _six_rows(i, last)
                if FOUR_FIT and width == WIDTH:
                    _four_tiles(left, rows, first, panel[:depth], out, column, add)
                else:
                    for j in range(0, width, LANES):
                        _one_tile(left, rows, first, panel[:depth], j, out, column + j, add)


@inlined
def _copy(right: Floats, first: int, column: int, panel: Floats, width: int) -> None:
    if right.strides[1] == right.itemsize:
        for k in range(len(panel)):
            for j in range(0, width, LANES):
                store(panel, k, j, load(right, first + k, column + j))
    else:
        for j in range(width):
            for k in range(len(panel)):
                panel[k, j] = right[numba.uint64(first + k), numba.uint64(column + j)]


@inlined
def _six_rows(i: int, last: int) -> tuple[int, ...]:
    """Where the matrix ends, its last row is worked out several times."""
    a, b, c = min(i + 1, last), min(i + 2, last), min(i + 3, last)
    return i, a, b, c, min(i + 4, last), min(i + 5, last)


@inlined
def _one_tile(
    left: Floats, rows: Any, first: int, panel: Floats, j: int, out: Floats, column: int, add: bool
) -> None:
    tile = load(out, rows, column) if add else zeros()
    for k in range(len(panel)):
        tile += _spread(left, rows, first + k) * load(panel, k, j)
    store(out, rows, column, tile)


@inlined
def _four_tiles(
    left: Floats, rows: Any, first: int, panel: Floats, out: Floats, column: int, add: bool
) -> None:
    a = b = c = d = zeros()
    if add:
        a, b = load(out, rows, column), load(out, rows, column + LANES)
        c, d = load(out, rows, column + 2 * LANES), load(out, rows, column + 3 * LANES)
    for k in range(len(panel)):
        factors = _spread(left, rows, first + k)
        a += factors * load(panel, k, 0)
        b += factors * load(panel, k, LANES)
        c += factors * load(panel, k, 2 * LANES)
        d += factors * load(panel, k, 3 * LANES)
    store(out, rows, column, a)
    store(out, rows, column + LANES, b)
    store(out, rows, column + 2 * LANES, c)
    store(out, rows, column + 3 * LANES, d)


@intrinsic
def _spread(_: Any, matrix: Any, rows: Any, column: Any) -> Any:
    """`matrix[rows, column, None]`: each number fills a row of the tile."""

    def emit(out: Emitter) -> list[Any]:
        return [out.fill(out.builder.load(address)) for address in out.addresses()]

    return Tile(height_of(rows))(matrix, rows, column), generator(emit)


@intrinsic
def _empty_panel(_: Any) -> Any:
    """`np.empty((DEPTH, WIDTH), np.float32)`, on the stack and at the start of a cache line."""
    kind = types.Array(types.float32, 2, "C")

    def emit(out: Emitter) -> Any:
        room = cgutils.alloca_once(out.builder, ir.FloatType(), size=DEPTH * WIDTH)
        room.align = 64
        panel = out.context.make_array(kind)(out.context, out.builder)
        shape, strides = (
            [*map(cgutils.intp_t, (DEPTH, WIDTH))],
            [*map(cgutils.intp_t, (4 * WIDTH, 4))],
        )
        out.context.populate_array(
            panel, data=room, shape=shape, strides=strides, itemsize=4, meminfo=None
        )
        return panel._getvalue()

    return kind(), generator(emit)
