"""What every panel of the neural page is given: the text, and the race that is run on it."""

from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

import streamlit as st

from lmcore import neural, ngram
from lmcore.neural.reasons import KNESER_NEY
from pages.parts import transport
from pages.server import memory
from pages.server.player import WATCHING_SECONDS, Player
from pages.smoothing_panels.study import Request, Study
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.runs import Runs

FINALISTS = (neural.NeuralModel.name, KNESER_NEY, neural.Mixture.name)

_compile_once = cache(neural.warm_up)


@dataclass(frozen=True)
class RacePlan(Request):
    """What the controls ask for."""

    network: neural.NeuralSettings


@dataclass(frozen=True)
class RaceStudy(Study):
    """A finished race, in the form that the smoothing page's panels take."""

    result: ngram.Comparison

    @cached_property
    def comparison(self) -> ngram.Comparison:
        models = {name: self.result.models[name] for name in FINALISTS}
        scores = {name: self.result.scores[name] for name in FINALISTS}
        return replace(self.result, models=models, scores=scores)


@dataclass(frozen=True)
class NeuralLab:
    chosen: ChosenCorpus
    runs: Runs[RacePlan, neural.Race, None]
    transport: transport.Transport

    @property
    def race(self) -> neural.Race:
        """Raises the reason, if no race can be run on this text with these settings."""
        return self.runs.current.run

    @property
    def study(self) -> RaceStudy | None:
        """None until the race has a result."""
        result = self.race.comparison
        return RaceStudy(self.chosen, self.runs.current.plan, result) if result else None


def opened(chosen: ChosenCorpus, plan: RacePlan, full_speed: bool) -> NeuralLab:
    """The lab, turned to the race that belongs to this text."""
    runs = transport.runs_of("neural")
    with st.container():  # The place for progress is always there, so that nothing shifts.
        runs.show(transport.place(chosen.key, chosen.title), plan, partial(_player, chosen, plan))
    if runs.phase != "refused":
        runs.current.player.seconds = 0 if full_speed else WATCHING_SECONDS
    return NeuralLab(chosen, runs, transport.Transport(runs))


def _player(chosen: ChosenCorpus, plan: RacePlan) -> Player[neural.Race]:
    study = Study(chosen, Request(plan.settings, plan.split, neural.RIVALS))
    rivals, needs = study.comparison, ngram.peak_bytes(study.train, plan.settings.order, models=1)
    with st.spinner("Preparing the network"):
        examples = study.cached(
            "examples", lambda: neural.Examples(rivals.counts, plan.settings), needs
        )
        with memory.reserved(neural.memory_needed(examples, plan.network)):
            race = neural.Race(rivals, plan.network, examples, study.train)

    @cache
    def prepare() -> None:
        """What would be wasted on a race that nobody starts, and may take some seconds."""
        _compile_once()
        with memory.reserved(needs):
            _ = examples.held_out_by_counting

    return Player(race, prepare=prepare)
