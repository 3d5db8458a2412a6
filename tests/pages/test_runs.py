"""The owner of a tab's runs, against a plain record of what the user did."""

import weakref
from types import SimpleNamespace

import pytest
from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lmcore import LabError
from pages.parts.transport import _compact
from pages.server.player import Player
from pages.state.runs import KEPT_OWN, MOST_OWN_RUNS, Place, Runs

REFUSED = "too large"


class CountToThree:
    total, epochs, frame_count, diverged = 3, 3, 4, False

    def __init__(self, plan):
        self.plan, self.position, self.frames = plan, 0, [SimpleNamespace(epoch=0)]

    @property
    def finished(self):
        return self.position == self.total

    def advance(self, tokens):
        self.position += 1
        self.frames.append(SimpleNamespace(epoch=self.position))


class PoolByHand:
    def __init__(self):
        self.queue = []
        self.add = self.queue.append

    def turn(self):
        self.queue[:] = [job for job in self.queue if job() is not None]


class Tab(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runs, self.pool = Runs(keep=lambda run: run), PoolByHand()
        self.text, self.plan, self.lesson, self.visits = "tales", "slow", None, 0
        self.trained = {}  # (text, lesson) -> the run, and how far it got
        self.finished_own, self.colours = [], {}
        self.draw()

    def make(self):
        if self.plan == REFUSED:
            raise LabError("No room.")
        return Player(CountToThree(self.plan), 0, self.pool)

    def draw(self):
        self.runs.show(Place(self.text, self.text, self.lesson), self.plan, self.make)

    @rule(plan=some.sampled_from(["slow", "fast", REFUSED]))
    def change_settings(self, plan):
        self.plan = plan
        self.draw()

    @rule(text=some.sampled_from(["tales", "toy", "upload"]))
    def change_text(self, text):
        self.text = text
        self.draw()

    @rule(opens=some.booleans())
    def open_or_close_a_lesson(self, opens):
        self.visits += 1
        self.lesson = self.visits if opens else None
        self.trained = {place: run for place, run in self.trained.items() if place[1] is None}
        self.draw()
        assert not opens or self.runs.phase in ("untrained", "refused")

    @rule(turns=some.integers(0, 3))
    def train(self, turns):
        if self.runs.phase in ("finished", "replaying") and self.plan != REFUSED:
            self.trained.pop((self.text, self.lesson))
        self.runs.train()
        self.draw()
        assert self.runs.phase == "training" or self.plan == REFUSED
        for _ in range(turns):
            self.time_passes()

    @rule()
    def time_passes(self):
        self.pool.turn()
        if self.runs.phase != "refused" and (run := self.runs.current.run).position:
            before = self.trained.get((self.text, self.lesson), (None, 0))[1]
            self.trained[self.text, self.lesson] = run, run.position
            if run.finished and before < run.total and self.lesson is None:
                self.finished_own.append(run)
        self.draw()

    @rule(action=some.sampled_from([Runs.pause, Runs.replay]))
    def press(self, action):
        action(self.runs)
        self.draw()

    @rule()
    def reset(self):
        self.runs.reset()
        self.trained.pop((self.text, self.lesson), None)
        self.draw()

    @precondition(lambda self: self.runs.phase == "training")
    @rule()
    def lose_the_connection_for_a_while(self):
        position = self.runs.current.run.position
        self.runs.disconnect()
        self.pool.turn()
        self.runs.look_at(0)  # On reconnecting, a browser may send the timeline's old value.
        self.runs.reconnect()
        assert (self.runs.phase, self.runs.current.run.position) == ("training", position)

    @precondition(lambda self: self.runs.phase == "training")
    @rule()
    def a_late_timeline_value_arrives(self):
        self.runs.look_at(0)

    @invariant()
    def a_run_in_training_shows_its_latest_frame(self):
        if self.runs.phase == "training":
            assert self.runs.current.frame == self.runs.current.run.position

    @invariant()
    def the_run_on_show_is_the_one_trained_here_or_else_follows_the_controls(self):
        if trained := self.trained.get((self.text, self.lesson)):
            run = self.runs.current.run
            assert (run, run.position) == trained
            assert self.runs.outdated == (run.plan != self.plan)
        elif self.runs.phase == "refused":
            assert self.plan == REFUSED
            with pytest.raises(LabError, match="No room"):
                _ = self.runs.current
        elif self.runs.phase != "training":
            assert (self.runs.current.run.plan, self.runs.current.run.position) == (self.plan, 0)

    @invariant()
    def every_other_trained_run_waits_where_it_stopped(self):
        waiting = {
            (place.text, place.lesson): (attempt.run, attempt.run.position)
            for place, attempt in self.runs.set_aside.items()
        }
        here = (self.text, self.lesson)
        assert waiting == {place: run for place, run in self.trained.items() if place != here}

    @invariant()
    def the_last_finished_runs_are_kept_each_in_a_colour_of_its_own(self):
        kept = self.runs.kept
        own = [run.result for run in kept if run.place.lesson is None]
        assert own == self.finished_own[-KEPT_OWN:]
        assert len({run.colour for run in kept}) == len(kept)
        assert all(self.colours.setdefault(run.number, run.colour) == run.colour for run in kept)


TestTab = Tab.TestCase
TestTab.settings = settings(
    max_examples=60, stateful_step_count=40, derandomize=True, deadline=None, database=None
)


def test_no_number_of_lessons_pushes_out_the_users_own_runs():
    tab = Tab()
    for opens in [False] * (KEPT_OWN + 1) + [True] * 9:
        tab.open_or_close_a_lesson(opens)
        tab.train(turns=3)
        tab.the_last_finished_runs_are_kept_each_in_a_colour_of_its_own()
    assert [run.number for run in tab.runs.kept] == [2, 3, 4, 5, 6, 7, 14, 15, 16]


def test_a_run_past_the_limit_is_refused_until_another_is_discarded():
    tab = Tab()
    for text in range(MOST_OWN_RUNS):
        tab.change_text(text)
        tab.train(turns=1)
    tab.change_text("one too many")
    tab.runs.train()
    tab.draw()
    assert tab.runs.phase == "untrained" and "Discard one" in tab.runs.refusal
    tab.open_or_close_a_lesson(opens=True)
    tab.train(turns=1)
    tab.open_or_close_a_lesson(opens=False)
    assert [place.text for place in tab.runs.set_aside] == list(range(MOST_OWN_RUNS))
    tab.runs.discard(Place(0, 0))
    tab.train(turns=0)


def test_an_untrained_run_holds_nothing_once_its_text_is_left():
    tab = Tab()
    untrained = weakref.ref(tab.runs.current.run)
    tab.change_text("toy")
    assert untrained() is None


def test_a_speed_is_never_printed_with_an_exponent():
    speeds = [_compact(speed) for speed in (420, 130_713, 999_700, 13e6)]
    assert speeds == ["0.42k", "131k", "1.0M", "13.0M"]
