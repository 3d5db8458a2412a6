"""Using a second core. numpy and Arrow release the GIL, so ordinary threads are enough."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from lmcore.arrays import Ints

T = TypeVar("T")
R = TypeVar("R")

WORTHWHILE = 50_000  # With shorter arrays, threads only wait for each other.
BATCH = 1 << 16  # A few arrays of this length fit in a core's cache.


def side_by_side(work: Callable[[T], R], items: Sequence[T], size: int) -> Iterator[R]:
    """`map(work, items)`, two at a time. `size` is about how long the arrays worked on are."""
    if size < WORTHWHILE or len(items) < 2:
        yield from map(work, items)
    else:
        with ThreadPoolExecutor(2) as pool:
            yield from pool.map(work, items)


def batches(size: int) -> list[slice]:
    """`range(size)` in pieces. Work on one piece at a time needs no large temporary arrays."""
    return [slice(start, min(start + BATCH, size)) for start in range(0, size, BATCH)]


def in_batches(work: Callable[[slice], None], size: int) -> None:
    """Does `work` on every batch, two at a time."""
    list(side_by_side(work, batches(size), size))


def sort_together(keys: Ints, cargo: Ints) -> tuple[Ints, Ints]:
    """The keys in order, each with its number from `cargo`. Overwrites `keys`."""
    cargo_bits = int(cargo.max(initial=0)).bit_length()
    if int(keys.max(initial=0)).bit_length() + cargo_bits > 64:
        order = np.argsort(keys)
        return keys[order], cargo[order]
    # A plain sort is several times as fast as argsort, so each key carries its cargo in spare bits.
    packed, carried = keys.view(np.uint64), np.empty_like(cargo)

    def pack(batch: slice) -> None:
        packed[batch] <<= cargo_bits
        keys[batch] |= cargo[batch]

    def unpack(batch: slice) -> None:
        carried[batch] = keys[batch] & ((1 << cargo_bits) - 1)
        packed[batch] >>= cargo_bits

    in_batches(pack, len(keys))
    if len(keys):
        packed.partition(len(keys) // 2)  # The lower half's keys are then the lowest.
    list(side_by_side(np.ndarray.sort, np.split(packed, [len(keys) // 2]), len(keys)))
    in_batches(unpack, len(keys))
    return keys, carried
