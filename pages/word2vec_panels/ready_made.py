"""Vectors that need no press of Train: counted, trained out of sight, or Google's.

Each is made once for everyone who asks for the same thing.
"""

from dataclasses import replace

import streamlit as st

from lmcore.settings import Rule
from lmcore.text.corpora.nltk_data import require
from lmcore.word2vec import CountingSettings, TrainingSettings, Vectors, count_table, train
from lmcore.word2vec.counting import memory
from lmcore.word2vec.counting.counted import Counted, decompose
from lmcore.word2vec.counting.table import CountTable
from lmcore.word2vec.pretrained import GOOGLE_NEWS
from lmcore.word2vec.training.costs import memory_needed
from pages.parts import controls, messages
from pages.server import cache
from pages.state.chosen_corpus import ChosenCorpus

MOST_DIMENSIONS = 100

# Training has a window and dimensions of its own in the link, so these names have a prefix.
COUNTING_RULES: dict[str, Rule] = {
    f"count_{name}": replace(rule, limits=(1, MOST_DIMENSIONS)) if name == "dim" else rule
    for name, rule in CountingSettings.rules().items()
}


def counting_settings() -> CountingSettings:
    values = {key: controls.value(key, rule) for key, rule in COUNTING_RULES.items()}
    return CountingSettings(**{key.removeprefix("count_"): value for key, value in values.items()})


def table(chosen: ChosenCorpus) -> CountTable:
    settings = _before_the_cut()
    needs = memory.to_count(chosen.corpus, settings)
    key = ("count table", chosen.corpus.digest, settings)
    with st.spinner("Counting pairs…"):
        return chosen.cache.get(key, lambda: count_table(chosen.corpus, settings), needs)


def counted(chosen: ChosenCorpus) -> Counted:
    """The dimensions and the power only cut and scale one decomposition, so they cost nothing."""
    counts, settings = table(chosen), counting_settings().resolved(chosen.corpus)
    with messages.progress_bar() as progress:
        whole = chosen.cache.get(
            ("svd", chosen.corpus.digest, counts.settings),
            lambda: decompose(counts, progress),
            memory.to_decompose(counts.counts.shape, counts.counts.nnz, MOST_DIMENSIONS),
        )
    key = ("counted", chosen.corpus.digest, settings)
    return chosen.cache.get(key, lambda: replace(whole, settings=settings), whole.directions.nbytes)


def trained(chosen: ChosenCorpus, settings: TrainingSettings) -> Vectors:
    """What a run with these settings would end with."""
    with messages.progress_bar() as progress:
        return chosen.cache.get(
            ("trained", chosen.corpus.digest, settings),
            lambda: train(chosen.corpus, settings, progress=progress).vectors,
            memory_needed(chosen.corpus, settings),
        )


def google_news() -> Vectors:
    """Raises NotInstalledError until someone has downloaded them."""
    return cache.shared.get("google news", _load_google_news, GOOGLE_NEWS.bytes_needed)


def _load_google_news() -> Vectors:
    require(GOOGLE_NEWS.package)
    with st.spinner("Opening Google's vectors, once for everyone…"):
        return GOOGLE_NEWS.load()


def _before_the_cut() -> CountingSettings:
    return replace(counting_settings(), dim=MOST_DIMENSIONS, singular_power=None)
