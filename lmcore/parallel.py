"""Using a second core. numpy and Arrow release the GIL, so ordinary threads are enough."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

WORTHWHILE = 50_000  # With shorter arrays, threads only wait for each other.


def side_by_side(work: Callable[[T], R], items: Sequence[T], size: int) -> Iterator[R]:
    """`map(work, items)`, two at a time. `size` is about how long the arrays worked on are."""
    if size < WORTHWHILE or len(items) < 2:
        yield from map(work, items)
    else:
        with ThreadPoolExecutor(2) as pool:
            yield from pool.map(work, items)
