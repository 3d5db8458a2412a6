"""Play, pause and step: a Run that trains in the background, in short turns on a shared pool."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from lmcore.word2vec.recording.run import Run
from lmcore.word2vec.training.step import Step
from lmcore.word2vec.training.trainer import warm_up
from pages.server.pool import Pool, shared_pool

WATCHING_SECONDS = 15.0
TURN_SECONDS = 0.04

_compile_once = cache(warm_up)


class Player:
    """A run lasts at least `seconds`, so that it can be watched. 0 is full speed."""

    def __init__(
        self, run: Run, seconds: float = WATCHING_SECONDS, pool: Pool = shared_pool
    ) -> None:
        self.run, self.seconds, self.pool = run, seconds, pool
        self.failed = False
        self._ticket: object | None = None  # A queued turn with any other ticket is void.
        self._turn_tokens = 256
        self._frame_due = 0.0
        self._busy_seconds = 0.0
        self._lock, self._door = threading.Lock(), threading.Lock()

    @property
    def playing(self) -> bool:
        return self._ticket is not None

    @property
    def speed(self) -> float | None:
        """Words a second while training, leaving out the rests and other users' turns."""
        return self.run.trainer.position / self._busy_seconds if self._busy_seconds else None

    @property
    def seconds_left(self) -> float | None:
        if not self.speed:
            return None
        run, sharing = self.run, max(self.pool.jobs / self.pool.max_threads, 1)
        working = (run.trainer.total - run.trainer.position) / self.speed * sharing
        return max(working, self.seconds * (1 - len(run.frames) / run.frame_count))

    def play(self) -> None:
        with self.still() as run:
            if not self.playing and not run.trainer.finished:
                self._ticket = object()
                self.pool.add(partial(self._turn, self._ticket))

    def pause(self) -> None:
        """Returns at once. A turn that is under way is finished, and `still` waits for it."""
        self._ticket = None

    def step(self) -> Step | None:
        self.pause()
        with self.still() as run:
            return run.step()

    @contextmanager
    def still(self) -> Iterator[Run]:
        """The run, held between two turns so that its matrices can be read."""
        with self._door:  # Whoever waits here goes next: a busy worker can't keep taking the lock.
            self._lock.acquire()
        try:
            yield self.run
        finally:
            self._lock.release()

    def _turn(self, ticket: object) -> float | None:
        try:
            _compile_once()  # before taking the lock, or the page would wait for it too
            with self.still() as run:
                if ticket is not self._ticket:
                    return None
                rest = self._train()
                if run.trainer.finished:
                    self.pause()
                return rest if self.playing else None
        except Exception:
            self.failed = True
            self.pause()
            raise

    def _train(self) -> float:
        """Train for about one turn, and return how long to rest."""
        run, frames = self.run, len(self.run.frames)
        started, cpu_started = time.perf_counter(), time.thread_time()
        run.advance(self._turn_tokens)
        now, cpu = time.perf_counter(), time.thread_time() - cpu_started
        self._busy_seconds += now - started
        if len(run.frames) == frames:
            growth = TURN_SECONDS / max(cpu, TURN_SECONDS / 4)
            self._turn_tokens = max(int(self._turn_tokens * growth), 16)
            return 0
        self._frame_due = max(self._frame_due + self.seconds / run.frame_count, now)
        return self._frame_due - now
