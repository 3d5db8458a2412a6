"""Train, pause, step, reset, the counter and the timeline, for any lab that trains live.

One fragment redraws all that moves. It runs on a timer, and only while something does.
"""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore import LabError
from lmcore.settings import Rule
from pages.parts import lesson, messages
from pages.server.player import WATCHING_SECONDS
from pages.state.runs import Attempt, Place, Runs

TICK_SECONDS, SLOW_TICK_SECONDS = 1 / 3, 1.0
CROWD = 4  # With more runs than this at once, over all users, the ticks are slow.

FULL_SPEED = Rule(
    bool,
    False,
    "Full speed",
    f"Otherwise a run is slowed to last about {WATCHING_SECONDS:.0f} seconds. "
    "The result is the same.",
)

AnyRuns = Runs[Any, Any, Any]
Drawing = Callable[[Any, int, float], None]
"""Draws a run's frame, given its index and the seconds that a movement to it should take."""


def runs_of(lab: str, keep: Callable[[Any], object] | None = None) -> AnyRuns:
    """This tab's runs in a lab. They pause while the tab has no connection."""
    runs = st.session_state.setdefault(f"{lab} runs", Runs(keep))
    _while_connected(lab, runs)
    return runs


def runs_if_opened(lab: str) -> AnyRuns | None:
    """Another lab's runs, to be read."""
    return st.session_state.get(f"{lab} runs")


def place(text: Hashable, title: str) -> Place:
    """Where a run on this text belongs: with the open lesson, or else with the user's own."""
    return Place(text, title, lesson.visit())


class Transport:
    """On each run of a page, call `buttons`, then `animate` if a view moves, and last `start`."""

    def __init__(self, runs: AnyRuns) -> None:
        self._runs = runs
        self._phase = runs.phase  # Read first, so that a run that ends meanwhile is noticed.
        self._counter: DeltaGenerator | None = None
        self._animation: tuple[Drawing, DeltaGenerator] | None = None

    def buttons(self, step: Callable[[], None] | None = None, step_help: str = "") -> None:
        st.html(Path(__file__).with_suffix(".css"))
        label, icon, action = self._main_action()
        button = partial(st.button, disabled=self._phase == "refused")
        with st.container(
            horizontal=True, vertical_alignment="center", gap="xsmall", width="content"
        ):
            icon = f":material/{icon}:"
            button(label, "play", on_click=action, icon=icon, type="primary", width=104)
            if step:
                button("Step", "step", step_help, step)
            explanation = "Go back to an untrained model, with the settings as they are now."
            button("Reset", "reset", explanation, self._runs.reset)
            self._counter = st.container(key="counter", width=142)

    def outdated_note(self) -> None:
        if self._runs.outdated:
            button = "Train" if self._runs.current.run.finished else "Reset"
            note = f":orange[This run has the old settings. **{button}** takes the new.]"
            st.markdown(note, width="content")

    def refusal_note(self) -> None:
        """Why Train started nothing. Where there is no run at all, the view says why."""
        with st.container(gap="xsmall"):  # It is always there, so that nothing shifts.
            if self._runs.refusal and self._phase != "refused":
                messages.error(LabError(self._runs.refusal))
                if self._runs.is_full:
                    with st.container(horizontal=True, gap="xsmall"):
                        self.discard_buttons("make room")

    def discard_buttons(self, key: str = "discard") -> None:
        """One for each run that is set aside."""
        explanation = "It waits for that text to be chosen again, and takes memory meanwhile."
        for number, place in enumerate(self._runs.set_aside):
            label = f"Discard the run on {messages.plain(place.title)}"
            discard = partial(self._runs.discard, place)
            st.button(label, f"{key} {number}", explanation, discard, size="small")

    def animate(self, draw: Drawing, timeline: DeltaGenerator) -> None:
        """Have `draw` called for each frame on show, with a slider through them in `timeline`."""
        self._animation = draw, timeline

    def start(self) -> None:
        tick = self._tick()
        st.fragment(self._redraw, run_every=tick)(tick)

    def _main_action(self) -> tuple[str, str, Callable[[], None]]:
        runs = self._runs
        match self._phase:
            case "training":
                return "Pause", "pause", runs.pause
            case "paused":
                return "Resume", "play_arrow", runs.train
            case "replaying":
                return "Stop", "stop", runs.pause
            case "finished" if not runs.outdated:
                return "Replay", "replay", runs.replay
        return "Train", "play_arrow", runs.train

    def _tick(self) -> float | None:
        if self._phase not in ("training", "replaying") or self._runs.phase == "refused":
            return None
        crowded = self._runs.current.player.pool.jobs > CROWD
        return TICK_SECONDS if self._animation and not crowded else SLOW_TICK_SECONDS

    def _redraw(self, tick: float | None) -> None:
        if (self._runs.phase, self._tick()) != (self._phase, tick):
            st.rerun()  # to change the timer, and bring the buttons and the view up to date
        if self._phase == "refused":
            return
        attempt = self._runs.current
        frame = attempt.frame
        if self._counter:
            self._counter.markdown(self._counter_text(attempt, frame))
        if self._animation:
            draw, timeline = self._animation
            with timeline:
                self._timeline(attempt, frame)
            draw(attempt.run, frame, 1.1 * (tick or 0.2))

    def _counter_text(self, attempt: Attempt[Any, Any], frame: int) -> str:
        run, player = attempt.run, attempt.player
        epoch, state = run.epoch, str(self._phase)
        if self._phase == "replaying" or (self._animation and attempt.looking_at is not None):
            epoch, state = run.frames[frame].epoch, "looking back"
        elif self._phase == "training":
            seconds = player.seconds_left
            state = "getting ready…" if seconds is None else f"{seconds:,.0f} s left"
        elif self._phase == "failed":
            state = ":red[**failed**: see the log]"
        elif run.diverged:
            state = ":red[**diverged**]"
        elif player.speed and not self._runs.outdated:
            state += f" · {_compact(player.speed)} tokens/s"
        if self._runs.outdated:
            state += " · :orange[**old settings**]"
        return f":small[Epoch **{epoch:.2f}** of {run.epochs:,g}]  \n:small[{state}]"

    def _timeline(self, attempt: Attempt[Any, Any], frame: int) -> None:
        run, latest = attempt.run, len(attempt.run.frames) - 1
        last = latest if run.finished else run.frame_count - 1
        with st.container(height=32, border=False, vertical_alignment="center"):
            if self._phase in ("training", "replaying") or not latest:
                st.progress(min(frame / max(last, 1), 1.0))
            else:
                st.session_state.timeline = frame
                st.slider(
                    "Timeline: drag to travel back through the run",
                    0,
                    latest,
                    format=" ",
                    key="timeline",
                    label_visibility="collapsed",
                    on_change=lambda: self._runs.look_at(st.session_state.timeline),
                )


def _compact(number: float) -> str:
    thousands = float(f"{number / 1e3:.3g}")
    return f"{number / 1e6:.1f}M" if thousands >= 1000 else f"{thousands:g}k"


@st.cache_resource(scope="session", on_release=Runs.disconnect, show_spinner=False)
def _while_connected(lab: str, _runs: AnyRuns) -> AnyRuns:
    """Runs once for each connection. Streamlit releases the result when the connection drops."""
    _runs.reconnect()
    return _runs
