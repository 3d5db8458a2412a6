"""What every panel of the word2vec page is given: the text, the runs, and the user's files."""

from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from lmcore.word2vec import PRESETS, Questions, Run, TrainingSettings, Vectors, small_world_key
from lmcore.word2vec.analysis.evaluation import AnswerKey
from lmcore.word2vec.recording.history import History, described
from lmcore.word2vec.training.costs import memory_needed
from lmcore.word2vec.training.trainer import compile_training
from pages.parts import transport
from pages.server import memory
from pages.server.player import WATCHING_SECONDS, Player
from pages.state.chosen_corpus import ChosenCorpus
from pages.state.runs import KeptRun, Runs
from pages.word2vec_panels import own_files
from pages.word2vec_panels.recipes import CodeRecipe

RUN_LIMIT = 400_000_000  # bytes. A run stays after its click, so it may not have the whole budget.

_compile_once = cache(compile_training)


@dataclass(frozen=True)
class Plan:
    """What the controls ask for, and the code that reads the text."""

    values: dict[str, Any]  # of every setting. Each is allowed, but two may clash.
    held_out: bool
    preset: str = field(compare=False)
    text: CodeRecipe = field(compare=False)

    @property
    def settings(self) -> TrainingSettings:
        return TrainingSettings(**self.values)

    @property
    def title(self) -> str:
        """The preset, and whatever was changed from it."""
        preset = PRESETS[self.preset]
        changes = described(self.settings, preset.settings) + ["held-out loss"] * self.held_out
        return ", ".join([preset.title, *changes])


@dataclass(frozen=True)
class Result:
    """What is kept of a finished run."""

    history: History
    vectors: Vectors


@dataclass(frozen=True)
class Word2vecLab:
    chosen: ChosenCorpus
    plan: Plan
    runs: Runs[Plan, Run, Result]
    transport: transport.Transport
    questions: own_files.QuestionSet | None  # those that are chosen to score vectors on

    @property
    def player(self) -> Player[Run]:
        """Raises the reason, if no run can be made of this text and these settings."""
        return self.runs.current.player

    @property
    def answer_key(self) -> AnswerKey | None:
        return _answer_key(self.chosen)


def opened(chosen: ChosenCorpus, plan: Plan, full_speed: bool) -> Word2vecLab:
    """The lab, turned to the run that belongs to this text."""
    runs = transport.runs_of("word2vec", _result)
    asked = own_files.chosen_questions(_answer_key(chosen))
    questions = asked.questions if asked else None
    place = transport.place((chosen.corpus.digest, chosen.sample), chosen.title)
    runs.show(place, plan, partial(_player, chosen, plan, questions), details=questions)
    if runs.phase != "refused":
        runs.current.player.seconds = 0 if full_speed else WATCHING_SECONDS
    return Word2vecLab(chosen, plan, runs, transport.Transport(runs), asked)


def run_title(kept: KeptRun[Plan, Result]) -> str:
    return f"Run {kept.number}{' (diverged)' * kept.result.history.diverged}: {kept.plan.title}"


def _player(chosen: ChosenCorpus, plan: Plan, questions: Questions | None) -> Player[Run]:
    corpus, key = chosen.corpus, _answer_key(chosen)
    featured = key.groups if key else ()
    with memory.reserved(min(memory_needed(corpus, plan.settings), RUN_LIMIT)):
        run = Run(corpus, plan.settings, plan.held_out, questions, featured, RUN_LIMIT)
    return Player(run, prepare=_compile_once)


def _result(run: Run) -> Result:
    return Result(run.history(), run.vectors())


def _answer_key(chosen: ChosenCorpus) -> AnswerKey | None:
    return small_world_key() if chosen.sample == "small_world" else None
