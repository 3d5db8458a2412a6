"""How a page gets a result: from those that the server has kept, or within its memory budget.

Work on a sample is shared, so a class does it once. Work on a user's own text belongs to their tab,
and ends with it.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import TypeVar

from pages.server import memory, tabs
from pages.server.results import results

T = TypeVar("T")


@dataclass(frozen=True)
class Cache:
    owner: str | None
    usual_needs: int = 0  # bytes, for work that states none

    def get(self, key: Hashable, compute: Callable[[], T], needs: float = 0) -> T:
        """The result under `key`. If it must be computed, that may take `needs` bytes."""

        def compute_in_turn() -> T:
            with memory.reserved(needs or self.usual_needs):
                return compute()

        return results.get(self.owner, key, compute_in_turn)


shared = Cache(None)


def private() -> Cache:
    return Cache(tabs.current())
