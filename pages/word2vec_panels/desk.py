"""What one session has on the go: its run, the runs that it kept, and the files that it loaded."""

from dataclasses import dataclass, field

import streamlit as st

from lmcore.word2vec import Questions, Run, Step, TrainingSettings, Vectors, small_world_key
from lmcore.word2vec.analysis.evaluation import AnswerKey
from lmcore.word2vec.recording.history import History
from pages.parts import lesson
from pages.server.player import Player
from pages.state.chosen_corpus import ChosenCorpus

KEPT_RUNS = 5
RUN_MEMORY = 200 * 10**6  # bytes


@dataclass(frozen=True)
class Plan:
    """What the controls ask for."""

    settings: TrainingSettings
    held_out: bool


@dataclass(frozen=True)
class KeptRun:
    number: int
    corpus_title: str
    history: History


@dataclass
class Bench:
    """One run, with the corpus that it belongs to."""

    chosen: ChosenCorpus
    player: Player
    questions: Questions | None
    step: Step | None = None
    kept: bool = False
    replay_started: float | None = None

    @property
    def run(self) -> Run:
        return self.player.run

    @property
    def plan(self) -> Plan:
        return Plan(self.run.settings, self.run.held_out)

    @property
    def untouched(self) -> bool:
        return self.run.trainer.position == 0 and not self.player.playing

    @property
    def key(self) -> AnswerKey | None:
        return answer_key(self.chosen)


@dataclass
class Desk:
    bench: Bench | None = None
    parked: Bench | None = None  # the run on the corpus before, in case the change was a slip
    kept: list[KeptRun] = field(default_factory=list)
    runs_finished: int = 0
    questions: tuple[str, Questions] | None = None  # with the file's name
    loaded: tuple[str, Vectors] | None = None
    lesson: str | None = None
    start_next: bool = False
    interrupted: Player | None = None

    def bench_for(self, chosen: ChosenCorpus, plan: Plan) -> Bench:
        """The run to show. Only a run that has not begun gives way to new settings."""
        self.keep_if_finished()
        if (opened := lesson.open_here()) and opened != self.lesson:
            self.loaded = None
            self.reset()
        self.lesson = opened
        if self.bench and not _same_text(self.bench.chosen, chosen):
            self._change_corpus(self.bench, chosen)

        key = answer_key(chosen)
        questions = self.questions[1] if self.questions else key.analogies if key else None
        bench = self.bench
        if not bench or (bench.untouched and (bench.plan, bench.questions) != (plan, questions)):
            featured = key.groups if key else ()
            run = Run(chosen.corpus, plan.settings, plan.held_out, questions, featured, RUN_MEMORY)
            bench = self.bench = Bench(chosen, Player(run), questions)
        if self.start_next:
            self.start_next = False
            bench.player.play()
        return bench

    def restart(self) -> None:
        """Reset, and train as soon as the new run is made."""
        self.reset()
        self.start_next = True

    def reset(self) -> None:
        self.keep_if_finished()
        if self.bench:
            self.bench.player.pause()
        self.bench = None

    def keep_if_finished(self) -> None:
        bench = self.bench
        if bench and bench.run.trainer.finished and not bench.kept:
            with bench.player.still() as run:
                bench.kept, self.runs_finished = True, self.runs_finished + 1
                newest = KeptRun(self.runs_finished, bench.chosen.title, run.history())
            self.kept = [*self.kept, newest][-KEPT_RUNS:]

    def _change_corpus(self, old: Bench, chosen: ChosenCorpus) -> None:
        old.player.pause()
        self.bench = None
        if self.parked and _same_text(self.parked.chosen, chosen):
            self.bench, self.parked = self.parked, None
        if not old.untouched:
            self.parked = old


def current() -> Desk:
    desk = st.session_state.setdefault("word2vec desk", Desk())
    _while_connected(desk)
    return desk


def answer_key(chosen: ChosenCorpus) -> AnswerKey | None:
    return small_world_key() if chosen.sample == "small_world" else None


def _same_text(first: ChosenCorpus, second: ChosenCorpus) -> bool:
    return (first.corpus.digest, first.sample) == (second.corpus.digest, second.sample)


def _on_disconnect(desk: Desk) -> None:
    if desk.bench and desk.bench.player.playing:
        desk.interrupted = desk.bench.player
        desk.interrupted.pause()


@st.cache_resource(scope="session", on_release=_on_disconnect, show_spinner=False)
def _while_connected(_desk: Desk) -> Desk:
    """Runs once for each connection. Streamlit releases the result when the connection drops."""
    if _desk.interrupted:
        _desk.interrupted.play()
        _desk.interrupted = None
    return _desk
