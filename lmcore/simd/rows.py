"""Small matrix products on rows that are picked out of large matrices, and changed in place.

The rows of `c` are taken `GROUP` at a time, so its list of ids must run on to a whole group.
"""

from typing import NamedTuple

from numba import uint32

from lmcore.arrays import Floats, Ints
from lmcore.simd import GROUP, LANES
from lmcore.simd.compiler import inlined
from lmcore.simd.tiles import (
    add_to,
    load,
    load_as_column,
    prefetch,
    store,
    store_sums,
    sum_down,
    zeros,
)


class PickedRows(NamedTuple):
    """`matrix[ids[:size]]`, without the copy. A row that is named twice gets both its changes."""

    matrix: Floats
    ids: Ints
    size: int


@inlined
def dot_products(out: Floats, w: PickedRows, c: PickedRows, copy_of_w: Floats) -> None:
    """`out = w @ c.T`, and `copy_of_w = w` on the way."""
    for first in range(0, c.size, GROUP):
        group = group_at(c.ids, first)
        for i in range(w.size):
            row, products = w.ids[i], zeros()
            for column in range(0, w.matrix.shape[1], LANES):
                part = load(w.matrix, row, column)
                products += part * load(c.matrix, group, column)
                store(copy_of_w, i, column, part)
            store_sums(out, i, first, products)


@inlined
def add_product(w: PickedRows, factors: Floats, c: PickedRows) -> None:
    """`w += factors @ c`"""
    for first in range(0, c.size, GROUP):
        group = group_at(c.ids, first)
        for i in range(w.size):
            row, multiples = w.ids[i], load_as_column(factors, i, first)
            for column in range(0, w.matrix.shape[1], LANES):
                add_to(w.matrix, row, column, sum_down(multiples * load(c.matrix, group, column)))


@inlined
def add_transposed_product(
    c: PickedRows, factors: Floats, w: Floats, size: int, upcoming: PickedRows
) -> None:
    """`c += factors.T @ w[:size]`. Meanwhile the `upcoming` rows come into the cache."""
    for first in range(0, c.size, GROUP):
        group, fetching = group_at(c.ids, first), first < upcoming.size
        next_group = group_at(upcoming.ids, first if fetching else 0)
        for column in range(0, c.matrix.shape[1], LANES):
            if fetching:
                prefetch(upcoming.matrix, next_group, column)
            change = zeros()
            for i in range(size):
                change += load_as_column(factors, i, first) * load(w, i, column)
            add_to(c.matrix, group, column, change)


@inlined
def copy_mean(out: Floats, w: PickedRows) -> None:
    """`out[0] = w.mean(axis=0)`"""
    share = 1 / w.size
    for column in range(0, w.matrix.shape[1], LANES):
        store(out, 0, column, share * load(w.matrix, w.ids[0], column))
    for i in range(1, w.size):
        row = w.ids[i]
        for column in range(0, w.matrix.shape[1], LANES):
            add_to(out, 0, column, share * load(w.matrix, row, column))


@inlined
def add_difference(w: PickedRows, after: Floats, before: Floats) -> None:
    """`w += after[0] - before[0]`"""
    for i in range(w.size):
        row = w.ids[i]
        for column in range(0, w.matrix.shape[1], LANES):
            add_to(w.matrix, row, column, load(after, 0, column) - load(before, 0, column))


@inlined
def prefetch_row(matrix: Floats, row: int) -> None:
    for column in range(0, matrix.shape[1], LANES):
        prefetch(matrix, row, column)


@inlined
def group_at(ids: Ints, first: int) -> tuple[int, ...]:
    """`GROUP` ids as a tuple, which stays in registers."""
    at = uint32(first)  # numba need not check an unsigned index for counting from the end
    return ids[at], ids[at + 1], ids[at + 2], ids[at + 3], ids[at + 4], ids[at + 5]
