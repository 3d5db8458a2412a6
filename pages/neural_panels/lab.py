"""What every panel of the neural page is given: the text, and the race that is run on it."""

from dataclasses import dataclass, replace
from functools import cache, partial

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
NO_HISTORY = "At order 1 the network reads no history, so it learns only how common each word is."

_compile_once = cache(neural.warm_up)


@dataclass(frozen=True)
class RacePlan(Request):
    """What the controls ask for."""

    network: neural.NeuralSettings


@dataclass(frozen=True)
class RaceStudy(Study):
    """A finished race, in the form that the smoothing page's panels take."""

    result: ngram.Comparison

    def _compare(self) -> ngram.Comparison:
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

    @property
    def which_network(self) -> str:
        """A note for a view of the network itself, if the counter would mislead."""
        if self.runs.phase == "training":
            return "These numbers catch up when training stops."
        if self.race.trained and self.race.model_epoch < self.race.epochs:
            return f"This is the network that was kept, from epoch {self.race.model_epoch}."
        return ""


def opened(chosen: ChosenCorpus, plan: RacePlan, full_speed: bool) -> NeuralLab:
    """The lab, turned to the race that belongs to this text."""
    runs = transport.runs_of("neural")
    place = transport.place(chosen.key, chosen.title)
    study = Study(chosen, Request(plan.settings, plan.split, neural.RIVALS))
    with st.container():  # The place for progress is always there, so that nothing shifts.
        make = partial(_player, study, plan.network)
        runs.show(place, plan, make, before_start=partial(_count_for_the_mixture, study))
    if runs.phase != "refused":
        runs.current.player.seconds = 0 if full_speed else WATCHING_SECONDS
    return NeuralLab(chosen, runs, transport.Transport(runs))


def _player(study: Study, network: neural.NeuralSettings) -> Player[neural.Race]:
    rivals = study.comparison
    with st.spinner("Preparing the network"):
        make_examples = partial(neural.Examples, rivals.counts, study.request.settings)
        examples = study.cached("examples", make_examples, _bytes_to_count(study))
        with memory.reserved(neural.memory_needed(examples, network)):
            race = neural.Race(rivals, network, examples, study.train)
    return Player(race, prepare=_compile_once)


def _count_for_the_mixture(study: Study, race: neural.Race) -> None:
    """This may take some seconds, which would be wasted on a race that nobody starts."""
    with st.spinner("Preparing the mixture"), memory.reserved(_bytes_to_count(study)):
        _ = race.trainer.examples.held_out_by_counting


def _bytes_to_count(study: Study) -> int:
    return ngram.peak_bytes(study.train, study.request.settings.order, models=1)
