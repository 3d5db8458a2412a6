"""What every panel of the word2vec page is given: the text, the runs, and the user's files."""

from dataclasses import dataclass, field
from functools import cache, partial

import streamlit as st

from lmcore.word2vec import Questions, Run, TrainingSettings, Vectors, small_world_key, warm_up
from lmcore.word2vec.analysis.evaluation import AnswerKey
from lmcore.word2vec.recording.history import History
from pages.parts import transport
from pages.server.player import WATCHING_SECONDS, Player
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.runs import Runs

_compile_once = cache(warm_up)


@dataclass(frozen=True)
class Plan:
    """What the controls ask for."""

    settings: TrainingSettings
    held_out: bool
    preset: str = field(compare=False)  # the title of the one that the settings started from


@dataclass(frozen=True)
class Result:
    """What is kept of a finished run."""

    history: History
    vectors: Vectors


@dataclass
class OwnFiles:
    """What the user has loaded, each with its file's name."""

    questions: tuple[str, Questions] | None = None
    vectors: tuple[str, Vectors] | None = None


@dataclass(frozen=True)
class Lab:
    chosen: ChosenCorpus
    runs: Runs[Plan, Run, Result]
    files: OwnFiles
    transport: transport.Transport

    @property
    def player(self) -> Player[Run]:
        """Raises the reason, if no run can be made of this text and these settings."""
        return self.runs.current.player

    @property
    def answer_key(self) -> AnswerKey | None:
        return _answer_key(self.chosen)


def opened(chosen: ChosenCorpus, plan: Plan, full_speed: bool) -> Lab:
    """The lab, turned to the run that belongs to this text."""
    runs = transport.runs_of("word2vec", _result)
    files = st.session_state.setdefault("word2vec files", OwnFiles())
    key = _answer_key(chosen)
    questions = files.questions[1] if files.questions else key.analogies if key else None
    place = transport.place((chosen.corpus.digest, chosen.sample), chosen.title)
    runs.show(place, plan, partial(_player, chosen, plan, questions), details=questions)
    if runs.phase != "refused":
        runs.current.player.seconds = 0 if full_speed else WATCHING_SECONDS
    return Lab(chosen, runs, files, transport.Transport(runs))


def _player(chosen: ChosenCorpus, plan: Plan, questions: Questions | None) -> Player[Run]:
    key = _answer_key(chosen)
    run = Run(chosen.corpus, plan.settings, plan.held_out, questions, key.groups if key else ())
    return Player(run, prepare=_compile_once)


def _result(run: Run) -> Result:
    return Result(run.history(), run.vectors())


def _answer_key(chosen: ChosenCorpus) -> AnswerKey | None:
    return small_world_key() if chosen.sample == "small_world" else None
