"""Results kept for reuse. Any of them can be worked out again, so any of them may be dropped."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import cachetools

T = TypeVar("T")

MOST_RESULTS = 600


class Results:
    """Each result has an owner: a tab, or None for what all tabs share."""

    def __init__(self, most: int = MOST_RESULTS) -> None:
        self._kept: Any = cachetools.LRUCache(most)
        self._alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        # With a condition, users who ask for the same thing at once wait for one computation.
        self._lock = threading.Condition()
        remember = cachetools.cached(self._kept, lambda key, _: key, condition=self._lock)
        self._get = remember(self._find_or_compute)

    def get(self, owner: str | None, key: Hashable, compute: Callable[[], T]) -> T:
        return self._get((owner, key), compute)

    def drop_oldest(self) -> bool:
        """Drop the half that has gone unused for longest. False if there was nothing to drop."""
        with self._lock:
            count = (len(self._kept) + 1) // 2
            for _ in range(count):
                self._kept.popitem()
        return count > 0

    def forget(self, owner: str) -> None:
        with self._lock:
            for key in [key for key in self._kept if key[0] == owner]:
                del self._kept[key]

    def _find_or_compute(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A result that was dropped, but is still in use, costs nothing to use again."""
        if (result := self._alive.get(key)) is None:
            result = compute()
            with suppress(TypeError):  # Python can't watch a plain list, tuple or dict.
                self._alive[key] = result
        return result


results = Results()
