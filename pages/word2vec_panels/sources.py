"""Where a view's vectors come from: a run, counting, the library, a file or the neural lab."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st

from lmcore.settings import Rule
from lmcore.word2vec import Vectors
from lmcore.word2vec.analysis.evaluation import AnswerKey
from pages.parts import controls, transport
from pages.server import cache
from pages.state import link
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
