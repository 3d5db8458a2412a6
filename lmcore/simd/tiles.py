"""Tiles of floats that live in the processor's vector registers, for use in compiled code.

A tile is one or more rows of `LANES` floats. Arithmetic on tiles works as in numpy: a number or
a single row stretches to fit the other operand. Each operation becomes a few instructions on LLVM's
portable vector type, which LLVM translates for whichever processor it finds.

Code that uses tiles can be read knowing only the docstrings below.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from lmcore.simd import GROUP, LANES
from lmcore.simd.tile_type import INT, ROW, Emitter, Tile, generator, height_of


@intrinsic
def keep_loops_rolled(_: Any) -> Any:
    """Ask LLVM not to unroll the calling function's loops, which are too short to gain by it.

    A function that uses a tile itself asks already.
    """
    return types.void(), generator(lambda out: None)


@intrinsic
def load(_: Any, matrix: Any, rows: Any, column: Any) -> Any:
    """`matrix[rows, column : column + LANES]`, where `rows` is one index or a tuple of them."""
    code = generator(lambda out: [out.read(address) for address in out.addresses()])
    return Tile(height_of(rows))(matrix, rows, column), code


@intrinsic
def load_bytes(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """As `load`, for one row of a matrix of int8."""

    def emit(out: Emitter) -> list[Any]:
        kind = ir.VectorType(ir.IntType(8), LANES)
        address = out.builder.bitcast(*out.addresses(), kind.as_pointer())
        return [out.builder.sitofp(out.builder.load(address, align=1), ROW)]

    return Tile(1)(matrix, row, column), generator(emit)


@intrinsic
def store(_: Any, matrix: Any, rows: Any, column: Any, tile: Any) -> Any:
    """`matrix[rows, column : column + LANES] = tile`"""

    def emit(out: Emitter) -> None:
        for address, row in zip(out.addresses(), out.rows(3), strict=True):
            out.write(address, row)

    return types.void(matrix, rows, column, tile), generator(emit)


@intrinsic
def add_to(_: Any, matrix: Any, rows: Any, column: Any, tile: Any) -> Any:
    """`matrix[rows, column : column + LANES] += tile`. A row that is named twice gets both."""

    def emit(out: Emitter) -> None:
        for address, row in zip(out.addresses(), out.rows(3), strict=True):
            out.write(address, out.add(out.read(address), row))

    return types.void(matrix, rows, column, tile), generator(emit)


@intrinsic
def prefetch(_: Any, matrix: Any, rows: Any, column: Any) -> Any:
    """Start to bring into the cache what `load` would read, without waiting for it."""

    def emit(out: Emitter) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT, INT, INT])
        hint = cgutils.get_or_insert_function(out.builder.module, kind, "llvm.prefetch.p0")
        to_write, keep_close, as_data = INT(1), INT(3), INT(1)
        for address in out.addresses():
            pointer = out.builder.bitcast(address, cgutils.voidptr_t)
            out.builder.call(hint, [pointer, to_write, keep_close, as_data])

    return types.void(matrix, rows, column), generator(emit)


@intrinsic
def load_as_column(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    """`matrix[row, column : column + GROUP, None]`: each number fills a row of the tile."""

    def emit(out: Emitter) -> list[Any]:
        [first] = out.addresses()
        return [out.fill(out.builder.load(out.builder.gep(first, [INT(i)]))) for i in range(GROUP)]

    return Tile(GROUP)(matrix, row, column), generator(emit)


@intrinsic
def zeros(_: Any) -> Any:
    """A tile of `GROUP` rows of zeros."""
    return Tile(GROUP)(), generator(lambda out: [ROW(None)] * GROUP)


@intrinsic
def sum_down(_: Any, tile: Any) -> Any:
    """`tile.sum(axis=0)`"""
    return Tile(1)(tile), generator(lambda out: [reduce(out.add, out.rows(0))])


@intrinsic
def lane(_: Any, row: Any, index: Any) -> Any:
    """`row[index]`"""

    def emit(out: Emitter) -> Any:
        return out.builder.extract_element(*out.rows(0), out.arguments[1][0])

    return types.float32(row, index), generator(emit)


@intrinsic
def store_sums(_: Any, matrix: Any, row: Any, column: Any, tile: Any) -> Any:
    """`matrix[row, column : column + GROUP] = tile.sum(axis=1)`"""
    halves = [*range(8), *range(16, 24)]
    evens = [4 * quarter + lane for quarter in range(4) for lane in (0, 2, 16, 18)]

    def emit(out: Emitter) -> None:
        def fold(a: Any, b: Any, lanes: Sequence[int], apart: int) -> Any:
            return out.add(out.pick(a, b, lanes), out.pick(a, b, [i + apart for i in lanes]))

        rows = out.rows(3)
        a, b, c = (fold(rows[i], rows[i + 3], halves, 8) for i in range(3))
        quarters = fold(fold(a, b, evens, 1), fold(c, c, evens, 1), evens, 1)
        out.write(out.addresses()[0], fold(quarters, quarters, [0, 1, 2, 8, 9, 10], 4))

    return types.void(matrix, row, column, tile), generator(emit)


@intrinsic
def all_below(_: Any, row: Any, limit: Any) -> Any:
    """`(row < limit).all()`"""

    def emit(out: Emitter) -> Any:
        below = out.builder.fcmp_ordered("<", *out.rows(0), *out.rows(1))
        bits = out.builder.bitcast(below, ir.IntType(LANES))
        return out.builder.icmp_unsigned("==", bits, bits.type(-1))

    return types.boolean(row, limit), generator(emit)
