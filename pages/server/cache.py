"""Results kept for reuse, within a budget of bytes.

Work on a sample goes in the one shared cache, so a class does it once. Work on a user's own text
goes in a cache that belongs to their session, and ends with it.
"""

import sys
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import cachetools
import numpy as np
import streamlit as st

T = TypeVar("T")

SHARED_MEGABYTES = 300
SESSION_MEGABYTES = 200


class Cache:
    def __init__(self, megabytes: int) -> None:
        budget = megabytes << 20
        # A result that is over budget on its own displaces all the others.
        results: Any = cachetools.LRUCache(budget, lambda result: min(size_of(result), budget))
        # With a condition, users who ask for the same thing at once wait for one computation.
        remember = cachetools.cached(results, lambda key, _: key, condition=threading.Condition())
        self._get = remember(self._find_or_compute)
        self._alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result stored under `key`, computed if need be. Keys should be small."""
        return self._get(key, compute)

    def _find_or_compute(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A result that was displaced, but is still on screen, costs nothing to use again."""
        if (result := self._alive.get(key)) is None:
            result = compute()
            with suppress(TypeError):  # Python can't watch a plain list, tuple or dict.
                self._alive[key] = result
        return result


shared = Cache(SHARED_MEGABYTES)


def private() -> Cache:
    if "cache" not in st.session_state:
        st.session_state.cache = Cache(SESSION_MEGABYTES)
    return st.session_state.cache


def size_of(result: object) -> int:
    """Roughly the bytes that `result` keeps alive."""
    total, seen, waiting = 0, set(), [result]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or callable(item):
            continue
        seen.add(id(item))
        total += item.nbytes if isinstance(item, np.ndarray) else sys.getsizeof(item)
        if isinstance(item, dict):
            item = list(item.values())
        if isinstance(item, list | tuple):
            if len(item) > 1000:  # Words or numbers: too many to visit, and all much alike.
                total += len(item) * sys.getsizeof(item[-1])
            else:
                waiting.extend(item)
        elif hasattr(item, "to_plotly_json"):
            waiting.append(item.to_plotly_json())
        elif hasattr(item, "__dict__"):
            waiting.append(vars(item))
    return total
