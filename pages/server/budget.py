"""A limit on memory that many threads keep to, by asking before they use much.

What is in use is measured, not added up, so whatever anyone holds is counted. A job that doesn't
fit first has cached results dropped, then waits for other jobs to end, and is refused only when
nothing is left to wait for.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from lmcore import LabError

SMALL_SHARE = 0.01  # A job below this share of the budget waits for no other job.
LOOK_AGAIN = 0.25  # seconds
SHORTAGE_LASTS = 30  # seconds after a refusal, in which no result is dropped for so large a job


@dataclass(eq=False)
class _Job:
    holder: object  # One holder's jobs lie inside each other, so none waits for another.
    needs: int
    promised_until: float = math.inf


class Budget:
    def __init__(
        self,
        total: int,
        in_use: Callable[[], int],
        drop_results: Callable[[], bool],
        patience: float = 5,
    ) -> None:
        """`drop_results` frees some memory, or returns False. `patience` is the seconds to wait
        when no job is running, since memory is handed back a little after a job ends."""
        self.total, self._patience = total, patience
        self._in_use, self._drop_results = in_use, drop_results
        self._queue: list[_Job] = []
        self._admitted: list[_Job] = []
        self._in_turn: set[object] = set()
        self._refused_needs, self._refused_at = math.inf, -math.inf
        self._resting_until = -math.inf
        self._changed = threading.Condition()

    @contextmanager
    def one_turn(self) -> Iterator[None]:
        """Keep this thread's place from its first large job to the end of the block.

        A page that had counted, and then queued again to fit, would hold its counts all the while.
        """
        holder = threading.get_ident()
        self._in_turn.add(holder)
        try:
            yield
        finally:
            with self._changed:
                self._in_turn.remove(holder)
                self._admitted = [job for job in self._admitted if job.holder != holder]
                self._changed.notify_all()

    @contextmanager
    def reserved(
        self, needs: int, waiting: Callable[[int], None] = lambda ahead: None, holder: object = None
    ) -> Iterator[None]:
        """Run a block that may add `needs` bytes. Until its turn, `waiting` is told its place.

        The holder is the calling thread, unless the block runs somewhere else.
        """
        job = _Job(threading.get_ident() if holder is None else holder, needs)
        try:
            self._wait_for_room(job, waiting)
            yield
        finally:
            with self._changed:
                if job in self._queue:
                    self._queue.remove(job)
                elif self._is_small(job) or job.holder not in self._in_turn:
                    self._admitted.remove(job)
                else:  # The promise must lapse: the page may be waiting for another's result.
                    job.promised_until = time.monotonic() + self._patience
                self._changed.notify_all()

    def _wait_for_room(self, job: _Job, waiting: Callable[[int], None]) -> None:
        hopeful_until = time.monotonic() + self._patience
        while True:
            with self._changed:
                if job not in self._queue:
                    self._queue.append(job)
                ahead, running = self._queue.index(job), len(self._promises())
                has_begun = any(other.holder == job.holder for other in self._admitted)
                may_go = not ahead or has_begun or self._is_small(job)
                if may_go and self._make_room(job):
                    self._queue.remove(job)
                    self._admitted.append(job)
                    return
                if not may_go or running:
                    hopeful_until = time.monotonic() + self._patience
                elif self._is_hopeless(job) or time.monotonic() >= hopeful_until:
                    raise self._refusal(job)
                self._changed.wait(LOOK_AGAIN)
            waiting(ahead + running)

    def _make_room(self, job: _Job) -> bool:
        # A running job is counted twice, as promised and as measured. Small ones get that slack.
        promised = 0 if self._is_small(job) else sum(self._promises().values())
        if promised + job.needs > self.total:
            return False
        while self._in_use() + job.needs > self.total:
            if self._is_hopeless(job) or not self._free_some():
                return False
        return self._in_use() + promised + job.needs <= self.total

    def _free_some(self) -> bool:
        """Trying stops every thread for a moment, so it rests once there is nothing to drop."""
        if time.monotonic() < self._resting_until:
            return False
        if not (freed := self._drop_results()):
            self._resting_until = time.monotonic() + self._patience / 2
        return freed

    def _is_small(self, job: _Job) -> bool:
        return job.needs < SMALL_SHARE * self.total

    def _is_hopeless(self, job: _Job) -> bool:
        is_recent = time.monotonic() < self._refused_at + SHORTAGE_LASTS
        return is_recent and job.needs >= self._refused_needs

    def _promises(self) -> dict[object, int]:
        """The most that each holder may add, for those that are at work and not waiting."""
        waiting = {job.holder for job in self._queue}
        return {
            job.holder: job.needs
            for job in sorted(self._admitted, key=lambda job: job.needs)
            if job.holder not in waiting and time.monotonic() < job.promised_until
        }

    def _refusal(self, job: _Job) -> LabError:
        if not self._is_hopeless(job):
            self._refused_needs, self._refused_at = job.needs, time.monotonic()
        free = max(self.total - self._in_use(), 0)
        return LabError(
            f"This needs about {job.needs / 1e9:.2f} GB of memory, and {free / 1e9:.2f} GB of the "
            f"server's {self.total / 1e9:.3g} GB is free. Use less text or smaller settings, "
            "or try again when fewer people are working."
        )
