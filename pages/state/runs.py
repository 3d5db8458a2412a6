"""The training runs that one tab has in one lab, and everything that can happen to them.

Each text has its own run, and so has each visit to a lesson. A run that has begun is replaced only
by `reset` or `train`. Changing a setting, the text or the lesson never discards one, and nor does
the limit on their number: a run past it is refused.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count
from typing import Generic, Literal, NamedTuple, TypeVar

from lmcore import LabError
from pages.server.player import Player, R

MOST_OWN_RUNS = 5  # that have begun, each on its own text
KEPT_OWN, KEPT_FROM_LESSONS = 6, 3
REPLAY_FRAMES_A_SECOND = 9

P = TypeVar("P")  # a plan: what the controls ask for, compared with ==
K = TypeVar("K")  # what is kept of a finished run

Phase = Literal["refused", "untrained", "training", "paused", "finished", "replaying", "failed"]


class Place(NamedTuple):
    """Where a run belongs."""

    text: Hashable
    title: str
    lesson: Hashable = None  # the visit to a lesson, or None for the user's own work


@dataclass(eq=False)
class Attempt(Generic[P, R]):
    """One run, the plan that it was made to, and which of its frames is on show."""

    plan: P
    player: Player[R]
    details: object = None
    number: int | None = None  # given when it finishes
    looking_at: int | None = None  # None for the latest frame
    replay_started: float | None = None

    @property
    def run(self) -> R:
        return self.player.run

    def was_made_to(self, plan: P, details: object) -> bool:
        return (self.plan, self.details) == (plan, details)

    @property
    def begun(self) -> bool:
        return self.run.position > 0 or self.player.playing or self.player.failed

    @property
    def replayed(self) -> int | None:
        """The frame that a replay has reached, if one is under way."""
        if self.replay_started is None:
            return None
        index = int((time.monotonic() - self.replay_started) * REPLAY_FRAMES_A_SECOND)
        return index if index < len(self.run.frames) else None

    @property
    def frame(self) -> int:
        """The index of the frame to show."""
        choices = (self.replayed, self.looking_at, len(self.run.frames) - 1)
        return next(index for index in choices if index is not None)


@dataclass(frozen=True, eq=False)
class KeptRun(Generic[P, K]):
    number: int
    colour: int  # no two kept runs share one, and a run's never changes
    place: Place
    plan: P
    result: K


class Runs(Generic[P, R, K]):
    """`keep` makes what is worth comparing of a finished run. Without it, nothing is kept."""

    def __init__(self, keep: Callable[[R], K] | None = None) -> None:
        self.kept: list[KeptRun[P, K]] = []
        self.refusal = ""  # why a run could not be made, or could not start
        self._keep = keep
        self._attempts: dict[Place, Attempt[P, R]] = {}
        self._place = Place(None, "")
        self._plan: P | None = None
        self._numbers = count(1)
        self._start_at: Place | None = None
        self._interrupted: Player[R] | None = None

    @property
    def current(self) -> Attempt[P, R]:
        """The run on show. Raises the reason, if it could not be made."""
        if self._place not in self._attempts:
            raise LabError(self.refusal or "There is no run yet.")
        return self._attempts[self._place]

    @property
    def phase(self) -> Phase:
        attempt = self._attempts.get(self._place)
        if attempt is None:
            return "refused"
        if attempt.player.failed:
            return "failed"
        if attempt.player.playing:
            return "training"
        if attempt.run.finished:
            return "finished" if attempt.replayed is None else "replaying"
        return "paused" if attempt.begun else "untrained"

    @property
    def outdated(self) -> bool:
        """Whether the controls have changed since the run on show began."""
        return self.phase != "refused" and self.current.plan != self._plan

    @property
    def set_aside(self) -> dict[Place, Attempt[P, R]]:
        """The runs that wait for their text to be chosen again, or for a lesson to close."""
        return {place: one for place, one in self._attempts.items() if place != self._place}

    @property
    def own(self) -> dict[Place, Attempt[P, R]]:
        """The runs that belong to no lesson, with the newest last."""
        return {place: one for place, one in self._attempts.items() if place.lesson is None}

    @property
    def is_full(self) -> bool:
        """Whether a run must be discarded before one can start here. A lesson always has room."""
        return self._place.lesson is None and len(self.set_aside) >= MOST_OWN_RUNS

    def show(
        self,
        place: Place,
        plan: P,
        make: Callable[[], Player[R]],
        details: object = None,
        before_start: Callable[[R], None] = lambda run: None,
    ) -> None:
        """Turn to the run that belongs at `place`, and make one if none has begun there.

        `details` are what else `make` depends on. They never make a run that has begun outdated.
        `before_start` is for work that may wait for memory, which no turn on the pool may do.
        """
        if place != self._place:
            self._leave(for_lesson=place.lesson)
        self._keep_finished()
        if (place, plan) != (self._place, self._plan) or self.phase == "refused":
            self.refusal = ""
        self._place, self._plan = place, plan
        if self.phase == "untrained" and not self.current.was_made_to(plan, details):
            del self._attempts[place]  # Its memory may be needed for the new one.
        starts, self._start_at = self._start_at == place, None
        try:
            if self.phase == "refused":
                self._attempts[place] = Attempt(plan, make(), details)
            if starts:
                attempt = Attempt(plan, make(), details) if self.current.begun else self.current
                self._start(attempt, before_start)
        except LabError as error:
            self.refusal = str(error)

    def train(self) -> None:
        """Resume, or have the next `show` start a run. The last one stays if that is refused."""
        if self.phase == "paused":
            self.look_at(None)
            self.current.player.play()
        elif self.phase != "training":
            self._start_at, self.refusal = self._place, ""

    def pause(self) -> None:
        """Stop training or replaying, and show the latest frame."""
        self.look_at(None)
        if self.phase == "training":
            self.current.player.pause()

    def reset(self) -> None:
        """Discard the run on show. If it had finished, it stays among those kept."""
        self.discard(self._place)

    def replay(self) -> None:
        if self.phase == "finished":
            self.look_at(None)
            self.current.replay_started = time.monotonic()

    def look_at(self, frame: int | None) -> None:
        """A run that is training shows its latest frame, whatever an old slider sends."""
        if attempt := self._attempts.get(self._place):
            is_earlier = frame is not None and frame < len(attempt.run.frames) - 1
            is_earlier &= not attempt.player.playing
            attempt.looking_at, attempt.replay_started = frame if is_earlier else None, None

    def discard(self, place: Place) -> None:
        self._keep_finished()
        self.refusal = ""
        if attempt := self._attempts.pop(place, None):
            attempt.player.pause()

    def forget_kept(self) -> None:
        self._keep_finished()
        self.kept = []

    def disconnect(self) -> None:
        if self.phase == "training":
            self._interrupted = self.current.player
            self._interrupted.pause()

    def reconnect(self) -> None:
        if self.phase != "refused" and self._interrupted is self.current.player:
            self.look_at(None)
            self.current.player.play()
        self._interrupted = None

    def _start(self, attempt: Attempt[P, R], before_start: Callable[[R], None]) -> None:
        if self.is_full:
            raise LabError(
                f"This tab holds runs on {MOST_OWN_RUNS} other texts, which is the limit. "
                "Discard one, and press Train again."
            )
        before_start(attempt.run)
        self.discard(self._place)
        self._attempts[self._place] = attempt
        attempt.player.play()

    def _leave(self, for_lesson: Hashable) -> None:
        self.pause()
        for place, attempt in list(self._attempts.items()):
            if not attempt.begun or place.lesson not in (None, for_lesson):
                self.discard(place)

    def _keep_finished(self) -> None:
        for place, attempt in self._attempts.items():
            if self._keep and attempt.run.finished and attempt.number is None:
                with attempt.player.still() as run:
                    result = self._keep(run)
                attempt.number = next(self._numbers)
                self._make_room(place.lesson is None)
                taken = {kept.colour for kept in self.kept}
                colour = next(colour for colour in count() if colour not in taken)
                self.kept.append(KeptRun(attempt.number, colour, place, attempt.plan, result))

    def _make_room(self, is_own: bool) -> None:
        """The lessons' runs are counted apart, so that they never push out the user's own."""
        alike = [kept for kept in self.kept if (kept.place.lesson is None) == is_own]
        if len(alike) == (KEPT_OWN if is_own else KEPT_FROM_LESSONS):
            self.kept.remove(alike[0])
