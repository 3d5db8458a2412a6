"""Race: the network's perplexity among the smoothers' lines, and its words on the map."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lmcore.neural.race import MAP_WIDTH, Race
from lmcore.plots.neural.race import race_chart
from lmcore.plots.word2vec.word_map import moving_map_of
from pages.neural_panels.lab import NO_HISTORY, NeuralLab, RaceStudy
from pages.parts import messages, panels

HEIGHT = 390
ON_THE_CHART = (
    "All but the dashed line are on the same test text.",
    "Until the end, the thick line is estimated from a sample.",
)
ON_THE_MAP = "The word vectors start at random.", "Words that predict alike are pulled together."


def show(lab: NeuralLab, waiting: bool = False) -> None:
    """`waiting` says that the race is standing in for a view that needs its result."""
    race, phase = lab.race, lab.runs.phase
    if phase in ("untrained", "paused"):
        then = "and this view will open when it ends" if waiting else "and watch the thick line"
        hint = f"Press **{'Resume' if phase == 'paused' else 'Train'}**, {then}."
    else:
        hint = "This view opens when the race has a result." * waiting
    headline = st.container(key="verdict")
    left, right = (column.container(gap=None) for column in st.columns([6, 5]))
    chart, timeline, notice = left.container(), left.container(), left.container()
    lab.transport.animate(partial(_draw, headline, chart, notice, right, hint), timeline)
    own_notes = race.trained.notes if race.trained and not race.warning() else []
    if notes := race.rivals.notes + own_notes:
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
    has_diverged = race.diverged and index == len(race.frames) - 1
    headline.markdown(
        f":{'red' if has_diverged else 'primary'}[**{first}**] {' '.join(rest)} {hint}"
    )
    with chart:
        alt = "The network's perplexity against epochs, with a level line for each smoother"
        panels.chart(race_chart(race, index), alt, key="race", height=HEIGHT)
    if warning := race.warning(index):
        notice.markdown(f":orange[:material/warning: {warning}]")
    else:
        notice.markdown(f"Lower is better. {ON_THE_CHART[race.frames[index].is_estimate]}")
    if race.map_words:
        with word_map:
            said = NO_HISTORY if race.model.order == 1 else ON_THE_MAP[index > 0]
            paths = np.array([race.frames[index].points])
            panels.chart(
                moving_map_of(race.map_words, paths, glide_seconds=glide_seconds, width=MAP_WIDTH),
                "Map of the network's word vectors",
                "These vectors mean nothing." if has_diverged else said,
                key="network_map",
                height=HEIGHT + 32,
            )
