"""Race: the network's perplexity among the smoothers' lines, and its words on the map."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.neural import Race
from lmcore.plots.race import race_chart
from lmcore.plots.word_map import moving_map_of
from pages.neural_panels.lab import NeuralLab, RaceStudy
from pages.parts import messages, panels

HEIGHT = 390
# On a wide screen the charts take the window's height, less the lines above and below them.
_HEIGHTS = """<style>
.st-key-race { flex: none; height: calc(var(--map-height, 460px) - 70px) }
.st-key-network_map { flex: none; height: calc(var(--map-height, 460px) - 38px) }
</style>"""


def show(lab: NeuralLab, waiting: bool = False) -> None:
    """`waiting` says that the race is standing in for a view that needs its result."""
    race, phase = lab.race, lab.runs.phase
    if phase in ("untrained", "paused"):
        then = "and this view will open when it ends" if waiting else "and watch the thick line"
        hint = f"Press **{'Resume' if phase == 'paused' else 'Train'}**, {then}."
    else:
        hint = "This view opens when the race has a result." * waiting
    st.html(_HEIGHTS)
    headline = st.container(key="verdict")
    left, right = (column.container(gap=None) for column in st.columns([6, 5]))
    chart, timeline, notice = left.container(), left.container(), left.container()
    lab.transport.animate(partial(_draw, headline, chart, notice, right, hint), timeline)
    if notes := race.rivals.notes + (race.trained.notes if race.trained else []):
        left.caption(messages.plain(" ".join(notes)))


def once_finished(panel: Callable[[RaceStudy], None], key: str) -> Callable[[NeuralLab], None]:
    """A panel that looks into the result. Until there is one, the race is shown in its place."""

    def show_either(lab: NeuralLab) -> None:
        with st.container(key=key, gap="xsmall"):
            # The timed redrawing ends with a new run of the page, which then finds the result.
            if lab.runs.phase != "training" and (study := lab.study):
                panel(study)
            else:
                show(lab, waiting=True)

    return show_either


def _draw(
    headline: DeltaGenerator,
    chart: DeltaGenerator,
    notice: DeltaGenerator,
    word_map: DeltaGenerator,
    hint: str,
    race: Race,
    index: int,
    glide_seconds: float,
) -> None:
    first, *rest = race.verdict(index)
    colour = "red" if race.diverged and index == len(race.frames) - 1 else "primary"
    headline.markdown(f":{colour}[**{first}**] {' '.join(rest)} {hint}")
    with chart:
        alt = "The network's perplexity against epochs, with a level line for each smoother"
        panels.chart(race_chart(race, index), alt, key="race", height=HEIGHT)
    if warning := race.warning(index):
        notice.markdown(f":orange[:material/warning: {warning}]")
    else:
        sampled = " Until the end, it is estimated from a sample." * race.frames[0].is_estimate
        notice.markdown(
            f"Lower is better. All but the dashed line are on the same test text.{sampled}"
        )
    if race.map_words:
        with word_map:
            paths = np.array([race.frames[index].points])
            panels.chart(
                moving_map_of(race.map_words, paths, glide_seconds=glide_seconds),
                "Map of the network's word vectors",
                "Words that predict alike are pulled together."
                if index
                else "The vectors start at random.",
                key="network_map",
                height=HEIGHT + 32,
            )
