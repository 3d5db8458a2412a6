"""Play and pause: a run that trains in the background, in short turns on a shared pool."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Generic, Protocol, TypeVar

from pages.server.pool import Pool, shared_pool

WATCHING_SECONDS = 15.0
TURN_SECONDS = 0.04


class Moment(Protocol):
    @property
    def epoch(self) -> float: ...


class SlicedRun(Protocol):
    """Training that can stop anywhere, and that records a frame at fixed places on its way."""

    @property
    def position(self) -> int: ...
    @property
    def total(self) -> int: ...
    @property
    def epoch(self) -> float: ...
    @property
    def epochs(self) -> float: ...
    @property
    def finished(self) -> bool: ...
    @property
    def diverged(self) -> bool: ...
    @property
    def frames(self) -> Sequence[Moment]: ...
    @property
    def frame_count(self) -> int: ...

    def advance(self, tokens: int, /) -> object:
        """Train on about so many tokens, but stop at the next frame."""


R = TypeVar("R", bound=SlicedRun)


class Player(Generic[R]):
    """A run lasts at least `seconds`, so that it can be watched. 0 is full speed.

    `prepare` is called before each turn while the run is still free to be read, so that a page
    never waits for a compiler. It should remember that it has been called. Like the turn, it holds
    up everyone's training, so it must never wait for memory.
    """

    def __init__(
        self,
        run: R,
        seconds: float = WATCHING_SECONDS,
        pool: Pool = shared_pool,
        prepare: Callable[[], object] = lambda: None,
    ) -> None:
        self.run, self.seconds, self.pool, self.prepare = run, seconds, pool, prepare
        self.failed = False
        self._ticket: object | None = None  # A queued turn with any other ticket is void.
        self._turn_tokens = 256
        self._frame_due = 0.0
        self._busy_seconds = 0.0
        self._lock, self._next_in_line = threading.Lock(), threading.Lock()

    @property
    def playing(self) -> bool:
        return self._ticket is not None

    @property
    def speed(self) -> float | None:
        """Tokens a second while training, leaving out the rests and other users' turns."""
        return self.run.position / self._busy_seconds if self._busy_seconds else None

    @property
    def seconds_left(self) -> float | None:
        if not self.speed:
            return None
        run, sharing = self.run, max(self.pool.jobs / self.pool.max_threads, 1)
        working = (run.total - run.position) / self.speed * sharing
        return max(working, self.seconds * (1 - len(run.frames) / run.frame_count))

    def play(self) -> None:
        with self.still() as run:
            if not (self.playing or self.failed or run.finished):
                self._ticket = object()
                self.pool.add(partial(self._turn, self._ticket))

    def pause(self) -> None:
        """Returns at once. A turn that is under way is finished, and `still` waits for it."""
        self._ticket = None

    @contextmanager
    def still(self) -> Iterator[R]:
        """The run, held between two turns so that its matrices can be read."""
        with self._next_in_line:  # With one lock, a busy worker could keep taking it back.
            self._lock.acquire()
        try:
            yield self.run
        finally:
            self._lock.release()

    def _turn(self, ticket: object) -> float | None:
        try:
            self.prepare()
            with self.still() as run:
                if ticket is not self._ticket:
                    return None
                rest = self._train()
                if run.finished:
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
