"""The top of the page: play, pause, step and reset, the loss, and the moving map.

Only `_moving_parts` runs on the timer, and only while something moves.
"""

import time
from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.plots.training import loss_chart
from lmcore.plots.word_map import moving_map
from pages.parts import controls, messages
from pages.state import link
from pages.word2vec_panels import commentary, desk, words
from pages.word2vec_panels.desk import Bench, Plan

TICK_SECONDS, CROWDED_TICK_SECONDS = 1 / 3, 1.0
CROWD = 4  # runs at once, over all users
REPLAY_FRAMES_A_SECOND = 9
MAX_WATCHED = 6


def show(bench: Bench, plan: Plan, watch_slot: DeltaGenerator) -> None:
    tick = _tick(bench)  # first, so that a run that ends meanwhile is noticed, and all is redrawn
    left, right = st.columns([5, 7])
    with left:
        _buttons(bench, plan)
        _hints(bench, plan)
        loss_slot = st.container(gap="xsmall")
    with right:
        map_slot = st.container(gap="xsmall")
        watched = _watched(bench, watch_slot)
    st.fragment(_moving_parts, run_every=tick)(loss_slot, map_slot, watched, tick)
    with st.container():
        if bench.player.failed:
            st.error("Training stopped on a fault, which is in the server's log. Press Reset.")
        for note in bench.run.trainer.notes:
            st.info(messages.plain(note), icon=":material/info:")


def _buttons(bench: Bench, plan: Plan) -> None:
    label, icon, action = _main_action(bench, plan)
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            label, "play", icon=f":material/{icon}:", type="primary", on_click=action, width=116
        )
        st.button(
            "Step",
            "step",
            help="Train on one window, and open it under the microscope below.",
            icon=":material/skip_next:",
            disabled=bench.run.trainer.finished,
            on_click=step,
            args=(bench,),
        )
        st.button(
            "Reset",
            "reset",
            help="Go back to untrained vectors, with the settings as they are now.",
            icon=":material/restart_alt:",
            on_click=desk.current().reset,
        )


def _main_action(bench: Bench, plan: Plan) -> tuple[str, str, Callable[[], None]]:
    """The first button's label, icon and effect."""
    if bench.player.playing:
        return "Pause", "pause", bench.player.pause
    if not bench.run.trainer.finished:
        return "Train" if bench.untouched else "Resume", "play_arrow", bench.player.play
    if bench.plan != plan:
        return "Train", "play_arrow", desk.current().restart
    if _replay_frame(bench) is None:
        return "Replay", "replay", lambda: setattr(bench, "replay_started", time.monotonic())
    return "Stop", "stop", lambda: setattr(bench, "replay_started", None)


def _hints(bench: Bench, plan: Plan) -> None:
    trainer, step = bench.run.trainer, bench.step
    with st.container():  # Always there: a chart that changed its place would be drawn afresh.
        if bench.plan != plan:
            button = "Train" if trainer.finished else "Reset"
            st.markdown(f":orange[This run has the old settings. **{button}** takes the new.]")
        elif step and step.position + 1 == trainer.position and not bench.player.playing:
            st.markdown(
                f"Stepped, with {messages.code(step.centre)} as the centre. [See how.](#closer)"
            )


def step(bench: Bench) -> None:
    bench.step = bench.player.step()
    link.put("tab", "step")


def _watched(bench: Bench, slot: DeltaGenerator) -> list[int]:
    """The rows of the words that leave trails. Their box is drawn in `slot`."""
    with bench.player.still() as run:
        vectors = run.vectors()
    with slot:
        explanation = f"Up to {MAX_WATCHED} words, which stand out on the map and leave trails."
        text = controls.text("watch", "Watch words", explanation, words.examples(vectors)[2])
    rows = []
    for typed in words.split(text, vectors, MAX_WATCHED):
        with messages.reported():
            rows.append(run.recorded_row(typed))
    return list(dict.fromkeys(rows))


def _replay_frame(bench: Bench) -> int | None:
    if bench.replay_started is None:
        return None
    index = int((time.monotonic() - bench.replay_started) * REPLAY_FRAMES_A_SECOND)
    return index if index < len(bench.run.frames) else None


def _tick(bench: Bench) -> float | None:
    if not bench.player.playing and _replay_frame(bench) is None:
        return None
    return TICK_SECONDS if bench.player.pool.jobs <= CROWD else CROWDED_TICK_SECONDS


def _moving_parts(
    loss_slot: DeltaGenerator, map_slot: DeltaGenerator, watched: list[int], tick: float | None
) -> None:
    bench = desk.current().bench
    if not bench or _tick(bench) != tick:
        st.rerun()  # to stop or change the timer, and bring the buttons and the tabs up to date
    history = bench.run.history()
    latest = len(history.measurements) - 1
    with loss_slot:
        index = _timeline(bench, latest)
        now = history.measurements[index].epoch if index < latest else None
        st.echarts_chart(
            loss_chart(history, now),
            height=300,
            key="loss",
            alt="Line chart of the loss per pair against epochs, with the chance level marked.",
        )
        st.markdown(commentary.on_loss(history))
    groups = bench.key.groups if bench.key else None
    with map_slot:
        st.echarts_chart(
            moving_map(bench.run, index, watched, groups, 1.1 * (tick or 0.4)),
            height=420,
            key="moving_map",
            alt="Map of moving words. Those that are used alike end up close together.",
        )
        st.markdown(commentary.on_map(bench.run, index))


def _timeline(bench: Bench, latest: int) -> int:
    """The progress bar, or at rest a slider through the frames. Returns the frame to show."""
    run, replayed = bench.run, _replay_frame(bench)
    with st.container(height=56, border=False):
        if replayed is not None:
            st.progress(replayed / max(latest, 1), commentary.on_frame(run, replayed))
            return replayed
        if bench.player.playing or not latest:
            st.progress(
                run.trainer.position / run.trainer.total, commentary.on_progress(bench.player)
            )
            return latest
        key = f"frame of {latest}"
        index = st.session_state.get(key, latest)
        label = (
            commentary.on_progress(bench.player)
            if index == latest
            else commentary.on_frame(run, index)
        )
        return st.slider(
            label,
            0,
            latest,
            latest,
            format=" ",
            key=key,
            help="Drag to travel back through the run.",
        )
