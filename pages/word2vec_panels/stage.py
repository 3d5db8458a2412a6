"""The top of the page: play, pause, step and reset, the loss, and the moving map.

Only `_moving_parts` runs on the timer, and only while something moves.
"""

import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore import LabError
from lmcore.plots.training import loss_chart
from lmcore.plots.word_map import moving_map
from lmcore.word2vec.run import RECORDED_WORDS
from pages.parts import controls, link, messages
from pages.word2vec_panels import commentary, desk, words
from pages.word2vec_panels.desk import Bench, Plan

TICK_SECONDS, CROWDED_TICK_SECONDS = 1 / 3, 1.0
CROWD = 4  # runs at once, over all users
REPLAY_FRAMES_A_SECOND = 9
MAX_WATCHED = 6


def show(bench: Bench, plan: Plan) -> None:
    left, right = st.columns([5, 7])
    with left:
        transport(bench, plan)
        loss_slot = st.container(gap="xsmall")
    map_slot = right.container(gap="xsmall")
    watched = _watched(bench, right)
    tick = _tick(bench)
    st.fragment(_moving_parts, run_every=tick)(loss_slot, map_slot, watched, tick)
    if bench.player.failed:
        st.error("Training stopped on a fault, which is in the server's log. Reset to try again.")
    for note in bench.run.trainer.notes:
        st.info(messages.plain(note), icon=":material/info:")


def transport(bench: Bench, plan: Plan) -> None:
    player, finished, outdated = bench.player, bench.run.trainer.finished, bench.plan != plan
    with st.container(horizontal=True, gap="xsmall"):
        if player.playing:
            label, icon, action = "Pause", "pause", player.pause
        elif finished and outdated:
            label, icon, action = "Train", "play_arrow", desk.current().restart
        elif finished:
            label, icon, action = "Replay", "replay", lambda: _replay(bench)
        else:
            label, icon, action = (
                "Train" if bench.untouched else "Resume",
                "play_arrow",
                player.play,
            )
        st.button(
            label, "play", icon=f":material/{icon}:", type="primary", on_click=action, width=116
        )
        st.button(
            "Step",
            icon=":material/skip_next:",
            help="Train on one window, and open it under the microscope below.",
            disabled=finished,
            on_click=step,
            args=(bench,),
        )
        st.button(
            "Reset",
            icon=":material/restart_alt:",
            help="Go back to untrained vectors, with the settings as they are now.",
            on_click=desk.current().reset,
        )
    if outdated:
        how = "Train" if finished else "Reset"
        st.caption(
            f":orange[:material/history: This run has the old settings. Press {how} to use the new.]"
        )


def step(bench: Bench) -> None:
    bench.step = bench.player.step()
    link.put("tab", "step")


def _replay(bench: Bench) -> None:
    bench.replay_started = time.monotonic()


def _watched(bench: Bench, column: DeltaGenerator) -> list[int]:
    """The rows of the words that leave trails."""
    with bench.player.still() as run:
        vectors = run.vectors()
    with column:
        text = controls.text(
            "watch",
            "Watch words",
            f"Up to {MAX_WATCHED} words, which stand out on the map and leave trails.",
            " ".join(words.examples(vectors)[2:]),
        )
        rows = []
        for typed in words.split(text, vectors, MAX_WATCHED):
            with messages.reported():
                if (row := vectors.row(typed)) >= RECORDED_WORDS:
                    raise LabError(
                        f"Only the {RECORDED_WORDS:,} commonest words leave trails, and “{typed}” is rarer."
                    )
                rows.append(row)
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
            height=325,
            key="loss",
            alt="Line chart of the loss per pair against epochs, with the chance level marked.",
        )
        st.caption(commentary.on_loss(history))
    groups = bench.key.groups if bench.key else None
    with map_slot:
        st.echarts_chart(
            moving_map(bench.run, index, watched, groups, 1.1 * (tick or 0.4), words.ink()),
            height=430,
            key="moving_map",
            alt="Map of words that move as they train. Words that are used alike end up close.",
        )
        st.caption(commentary.on_map(bench.run, index))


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
