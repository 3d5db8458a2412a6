"""A limit on memory that many threads keep to, by asking before they use much.

What is in use is measured, not added up, so whatever anyone holds is counted. A job that doesn't
fit first has cached results dropped, then waits for other jobs to end, and is refused only when
nothing is left to wait for.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lmcore import LabError

SMALL_SHARE = 0.01  # A job below this share of the budget goes ahead of the queue, if it fits.
LOOK_AGAIN = 0.25  # seconds


class Budget:
    def __init__(
        self,
        total: int,
        in_use: Callable[[], int],
        drop_results: Callable[[], bool],
        patience: float = 8,
    ) -> None:
        """`drop_results` frees some memory, or returns False. `patience` is the seconds to wait
        when no job is running: a page holds its job's result until it has been drawn."""
        self.total, self._patience = total, patience
        self._in_use, self._drop_results = in_use, drop_results
        self._promised: dict[object, tuple[int, int]] = {}  # job -> its thread and its bytes
        self._queue: dict[object, int] = {}  # job -> its thread, in order of arrival
        self._changed = threading.Condition()

    @contextmanager
    def reserved(
        self, needs: int, waiting: Callable[[int], None] = lambda ahead: None
    ) -> Iterator[None]:
        """Run a block that may add `needs` bytes. Until its turn, `waiting` is told its place."""
        job = object()
        try:
            self._wait_for_room(job, needs, waiting)
            yield
        finally:
            with self._changed:
                self._queue.pop(job, None)
                self._promised.pop(job, None)
                self._changed.notify_all()

    def _wait_for_room(self, job: object, needs: int, waiting: Callable[[int], None]) -> None:
        thread, hopeful_until = threading.get_ident(), time.monotonic() + self._patience
        while True:
            with self._changed:
                self._queue.setdefault(job, thread)
                ahead = list(self._queue).index(job)
                has_begun = any(holder == thread for holder, _ in self._promised.values())
                may_go = not ahead or has_begun or needs < SMALL_SHARE * self.total
                if may_go and self._make_room(needs, thread):
                    self._promised[job] = self._queue.pop(job), needs
                    return
                if not may_go or self._running():
                    hopeful_until = time.monotonic() + self._patience
                elif time.monotonic() >= hopeful_until:
                    raise LabError(self._refusal(needs))
                self._changed.wait(LOOK_AGAIN)
            waiting(ahead + self._running())

    def _make_room(self, needs: int, thread: int) -> bool:
        promised = sum(size for holder, size in self._promised.values() if holder != thread)
        if promised + needs > self.total:
            return False
        while self._in_use() + needs > self.total:
            if not self._drop_results():
                return False
        return self._in_use() + promised + needs <= self.total

    def _running(self) -> int:
        """How many threads have a job that will end without asking for more."""
        with self._changed:
            holders = {holder for holder, _ in self._promised.values()}
            return len(holders - set(self._queue.values()))

    def _refusal(self, needs: int) -> str:
        free = max(self.total - self._in_use(), 0)
        return (
            f"This needs about {needs / 1e9:.2f} GB of memory, and {free / 1e9:.2f} GB of the "
            f"server's {self.total / 1e9:.3g} GB is free. Use less text or smaller settings, "
            "or try again when fewer people are working."
        )
