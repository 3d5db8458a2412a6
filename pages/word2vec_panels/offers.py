"""Every place that vectors can come from: a run, counting, the library, a file, the neural lab."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from lmcore import LabError
from lmcore.text.corpora.nltk_data import NotInstalledError
from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis.evaluation import AnswerKey
from lmcore.word2vec.counting.settings import WEIGHTINGS
from lmcore.word2vec.pretrained import GOOGLE_NEWS
from pages.neural_panels import handover
from pages.parts import messages, refusals
from pages.server import cache
from pages.state import link
from pages.state.runs import KeptRun
from pages.word2vec_panels import own_files, ready_made, recipes
from pages.word2vec_panels.lab import Plan, Result, Word2vecLab, run_title


@dataclass(frozen=True)
class ChosenVectors:
    name: str  # as in the link
    title: str
    vectors: Vectors
    cache: cache.Cache  # where work on these vectors belongs
    answer_key: AnswerKey | None = None
    note: str = ""  # Markdown: what to bear in mind when reading their answers
    moving: bool = False
    recipe: recipes.CodeRecipe | None = None

    @property
    def diverged(self) -> bool:
        return self.vectors.diverged


class Offer(NamedTuple):
    name: str
    title: str
    load: Callable[[str, str], ChosenVectors]  # given the name and the title


def offers(lab: Word2vecLab) -> Iterator[Offer]:
    yield Offer("run", "Vectors of this run", partial(_of_this_run, lab))
    for kept in lab.runs.kept:
        title = f"{run_title(kept)} ({kept.place.title})"
        yield Offer(f"run{kept.number}", title, partial(_of_kept_run, lab, kept))
    yield Offer("counted", "By counting", partial(_counted, lab))
    yield Offer("google", "Google News", _google_news)
    if neural := handover.on_offer():
        yield Offer("neural", f"Neural model ({neural.text})", partial(_of_network, neural))
    for name, (title, file) in own_files.vectors_files().items():
        yield Offer(name, title, partial(_of_file, file))
    yield Offer("seed", "Trained to the end", partial(_trained, lab, 0))
    yield Offer("next_seed", "Trained with another seed", partial(_trained, lab, 1))


def _of_this_run(lab: Word2vecLab, name: str, title: str) -> ChosenVectors:
    with lab.player.still() as run:
        vectors, epoch, position, phase = run.vectors(), run.epoch, run.position, lab.runs.phase
    notes = {
        "untrained": ":orange[The vectors are still random, and so is all below. Press **Train**.]",
        "training": f"These are the vectors at epoch {epoch:.2f}. They catch up when it stops.",
    }
    note, moving = notes.get(phase, ""), phase == "training"
    paused_at = position if phase == "paused" else None
    recipe = recipes.trained(lab.plan.text, run.settings, run.held_out, paused_at)
    home, key = lab.chosen.cache, lab.answer_key
    return ChosenVectors(name, title, vectors, home, key, note, moving, recipe)


def _of_network(neural: handover.Handover, name: str, title: str) -> ChosenVectors:
    note = f"The neural lab's, from {messages.plain(neural.text)} at epoch {neural.epoch:.3g}."
    return ChosenVectors(name, title, neural.vectors(), cache.private(), note=note)


def _of_kept_run(
    lab: Word2vecLab, kept: KeptRun[Plan, Result], name: str, title: str
) -> ChosenVectors:
    is_this_text = kept.result.history.corpus_digest == lab.chosen.corpus.digest
    key = lab.answer_key if is_this_text else None
    recipe = recipes.trained(kept.plan.text, kept.plan.settings, kept.plan.held_out)
    return ChosenVectors(name, title, kept.result.vectors, cache.private(), key, recipe=recipe)


def _trained(lab: Word2vecLab, seeds_on: int, name: str, title: str) -> ChosenVectors:
    """With the current run's settings, but out of sight."""
    settings = lab.runs.current.plan.settings
    settings = replace(settings, seed=(settings.seed + seeds_on) % 2**32)
    vectors, note = ready_made.trained(lab.chosen, settings), f":gray[Seed {settings.seed}]"
    recipe = recipes.trained(lab.plan.text, settings)
    home, key = lab.chosen.cache, lab.answer_key
    return ChosenVectors(name, title, vectors, home, key, note, recipe=recipe)


def _counted(lab: Word2vecLab, name: str, title: str) -> ChosenVectors:
    counted = ready_made.counted(lab.chosen)
    vectors, recipe = counted.vectors, recipes.counted(lab.plan.text, counted.settings)
    note = f":gray[{WEIGHTINGS[counted.settings.weighting]}, {vectors.dim} dimensions]"
    home, key = lab.chosen.cache, lab.answer_key
    return ChosenVectors(name, title, vectors, home, key, note, recipe=recipe)


def _google_news(name: str, title: str) -> ChosenVectors:
    try:
        vectors = ready_made.google_news()
    except NotInstalledError as problem:
        st.markdown(GOOGLE_NEWS.description)
        refusals.offer_download(problem, name)
        raise LabError("Download the vectors to see this view, or choose others.") from problem
    note, recipe = f":gray[{GOOGLE_NEWS.credit}]", recipes.loaded("load_pretrained")
    return ChosenVectors(name, title, vectors, cache.shared, note=note, recipe=recipe)


def _of_file(file: own_files.VectorsFile, name: str, title: str) -> ChosenVectors:
    with st.spinner("Reading the vectors…"):
        vectors = file.load()
    note = f"The file's first {len(vectors):,} words are open." if link.get("first_words") else ""
    recipe = recipes.loaded("load_vectors", file.arguments())
    return ChosenVectors(name, title, vectors, cache.private(), note=note, recipe=recipe)
