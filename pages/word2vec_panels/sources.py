"""Where a view's vectors come from: a run, counting, the library, a file or the neural lab."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import streamlit as st

from lmcore import LabError
from lmcore.settings import Rule
from lmcore.text.corpora.nltk_data import NotInstalledError
from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis.evaluation import AnswerKey
from lmcore.word2vec.counting.settings import WEIGHTINGS
from lmcore.word2vec.pretrained import GOOGLE_NEWS
from pages.parts import controls, refusals, transport
from pages.server import cache
from pages.state import link
from pages.word2vec_panels import ready_made
from pages.word2vec_panels.lab import Lab

HELP = "Every question, map, score and download uses the vectors that are chosen here."
_OF_ONE_TAB = re.compile(r"run\d+|file|neural")


@dataclass(frozen=True)
class Source:
    name: str  # as in the link
    title: str
    vectors: Vectors
    cache: cache.Cache  # where work on these vectors belongs
    answer_key: AnswerKey | None = None
    note: str = ""  # what to bear in mind when reading their answers
    diverged: bool = False
    moving: bool = False


class Offer(NamedTuple):
    name: str
    title: str
    load: Callable[[str, str], Source]  # given the name and the title


def picker(lab: Lab, key: str = "vectors", default: str = "run", label: str = "Vectors") -> Source:
    """Draw the choice of vectors, and beside it any warning about those that are chosen."""
    titles = {offer.name: offer.title for offer in offers(lab)}
    asked = link.get(key) or ""
    is_gone = asked not in titles and _OF_ONE_TAB.fullmatch(asked)
    if is_gone:
        link.put(key, None)
    with st.container(horizontal=True, vertical_alignment="center"):
        rule = Rule(str, default, label, HELP, choices=titles)
        name = controls.control(key, rule, width=250, label_visibility="collapsed")
        beside = st.container(gap=None)
    source = load(lab, name)
    if is_gone:
        beside.markdown(":orange[The vectors last chosen are not in this tab, so these are shown.]")
    if source.diverged:
        beside.markdown(":red[:material/warning: **This run diverged: its vectors mean nothing.**]")
    elif source.note:
        beside.markdown(source.note)
    return source


def load(lab: Lab, name: str) -> Source:
    offer = next(offer for offer in offers(lab) if offer.name == name)
    return offer.load(offer.name, offer.title)


def offers(lab: Lab) -> Iterator[Offer]:
    yield Offer("run", "Vectors of this run", partial(_of_run, lab, lab.runs))
    yield Offer("counted", "By counting", partial(_counted, lab))
    yield Offer("google", "Google News", _google_news)
    yield Offer("seed", "Trained to the end", partial(_trained, lab, 0))
    yield Offer("next_seed", "Trained with another seed", partial(_trained, lab, 1))
    for kept in lab.runs.kept:
        title = f"Run {kept.number}: {kept.plan.preset}, {kept.place.title}"
        fixed = partial(
            Source,
            vectors=kept.result.vectors,
            cache=cache.private(),
            diverged=kept.result.history.diverged,
        )
        yield Offer(f"run{kept.number}", title, fixed)
    neural = transport.runs_if_opened("neural")
    if neural and neural.phase not in ("refused", "untrained"):
        yield Offer("neural", "The neural model's vectors", partial(_of_run, lab, neural))
    if lab.files.vectors:
        name, vectors = lab.files.vectors
        yield Offer("file", name, partial(Source, vectors=vectors, cache=cache.private()))


def _of_run(lab: Lab, runs: transport.AnyRuns, name: str, title: str) -> Source:
    with runs.current.player.still() as run:
        vectors, epoch, diverged = run.vectors(), run.epoch, run.diverged
    notes = {
        "untrained": ":orange[The vectors are still random, and so is all below. Press **Train**.]",
        "training": f"These are the vectors at epoch {epoch:.2f}. They catch up when it stops.",
    }
    note, moving = notes.get(runs.phase, ""), runs.phase == "training"
    return Source(name, title, vectors, lab.chosen.cache, lab.answer_key, note, diverged, moving)


def _counted(lab: Lab, name: str, title: str) -> Source:
    counted = ready_made.counted(lab.chosen)
    weighting, dim = WEIGHTINGS[counted.settings.weighting], counted.vectors.dim
    note = f":gray[{weighting}, {dim} dimensions]"
    return Source(name, title, counted.vectors, lab.chosen.cache, lab.answer_key, note)


def _google_news(name: str, title: str) -> Source:
    try:
        vectors = ready_made.google_news()
    except NotInstalledError as problem:
        st.markdown(GOOGLE_NEWS.description)
        refusals.offer_download(problem, name)
        raise LabError("Download the vectors to see this view, or choose others.") from problem
    return Source(name, title, vectors, cache.shared, note=f":gray[{GOOGLE_NEWS.credit}]")


def _trained(lab: Lab, seeds_on: int, name: str, title: str) -> Source:
    """With the current run's settings, but out of sight."""
    settings = lab.runs.current.plan.settings
    settings = replace(settings, seed=(settings.seed + seeds_on) % 2**32)
    vectors, note = ready_made.trained(lab.chosen, settings), f":gray[Seed {settings.seed}]"
    return Source(name, title, vectors, lab.chosen.cache, lab.answer_key, note)
