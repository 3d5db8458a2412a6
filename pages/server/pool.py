"""A few threads on which any number of long jobs take short turns.

The job that has been ready for longest goes next, so a class shares a laptop fairly. A job that
wants a rest waits in the queue and holds no thread. Threads end when the queue is empty.
"""

import heapq
import itertools
import logging
import os
import threading
import time
from collections.abc import Callable

Job = Callable[[], float | None]
"""Takes one turn. Returns the seconds to rest before the next, or None to leave the queue."""


class Pool:
    def __init__(self, threads: int) -> None:
        self.max_threads = threads
        self.threads = 0
        self.jobs = 0  # waiting, resting or taking a turn
        self._queue: list[tuple[float, int, Job]] = []
        self._tickets = itertools.count()
        self._changed = threading.Condition()

    def add(self, job: Job) -> None:
        with self._changed:
            self.jobs += 1
            self._enqueue(job, rest=0)
            if self.threads < min(self.jobs, self.max_threads):
                self.threads += 1
                threading.Thread(target=self._work, name="training worker", daemon=True).start()

    def _enqueue(self, job: Job, rest: float) -> None:
        heapq.heappush(self._queue, (time.monotonic() + rest, next(self._tickets), job))
        self._changed.notify()

    def _work(self) -> None:
        while job := self._next_job():
            try:
                rest = job()
            except Exception:  # One job's fault must not stop everyone else's.
                logging.getLogger(__name__).exception("A job failed")
                rest = None
            with self._changed:
                if rest is None:
                    self.jobs -= 1
                else:
                    self._enqueue(job, rest)
            del job  # so that a dropped run is freed while this thread waits

    def _next_job(self) -> Job | None:
        with self._changed:
            while self._queue:
                wait = self._queue[0][0] - time.monotonic()
                if wait <= 0:
                    return heapq.heappop(self._queue)[2]
                self._changed.wait(wait)
            self.threads -= 1
            return None


# One core is left for answering clicks.
shared_pool = Pool(threads=min(max((os.cpu_count() or 1) - 1, 1), 4))
