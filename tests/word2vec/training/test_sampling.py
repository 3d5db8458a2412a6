from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmcore.text import Corpus, load_sample
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.sampling import Sampler, alias_table, keep_probability


def sampler_of(corpus, keep=1.0, noise=None, **settings):
    size = len(corpus.vocabulary)
    noise = np.full(size, 1 / size) if noise is None else np.array(noise)
    return Sampler(
        corpus, np.broadcast_to(keep, size), noise, TrainingSettings(**settings).resolved(corpus)
    )


def numbered(*lengths):
    """Sentences of distinct words, so that a word's id is its place in the text."""
    words = iter(f"{n:07}" for n in range(sum(lengths)))
    return Corpus.from_sentences([[next(words) for _ in range(length)] for length in lengths])


def neighbours_of(windows):
    return [
        row[:size].tolist() for row, size in zip(windows.neighbours, windows.sizes, strict=True)
    ]


@given(st.lists(st.integers(1, 10**6) | st.integers(1, 3), min_size=1, max_size=40))
def test_the_alias_table_gives_each_word_exactly_its_probability(counts):
    probabilities = np.array(counts) / sum(counts)
    shares, aliases = alias_table(probabilities)
    drawn = shares + np.bincount(aliases, 1 - shares, len(counts))
    assert drawn / len(counts) == pytest.approx(probabilities, abs=1e-12)
    assert shares.min() > -1e-12
    assert shares.max() < 1 + 1e-12


def test_keep_probabilities_are_gensims():
    corpus = load_sample("tales")
    model = pytest.importorskip("gensim.models").Word2Vec(min_count=5, sample=1e-3)
    model.build_vocab(list(corpus.sentences()))
    size = corpus.vocabulary.size_at(5)
    theirs = [model.wv.get_vecattr(w, "sample_int") / 2**32 for w in corpus.vocabulary.words[:size]]
    assert keep_probability(corpus.vocabulary.counts[:size], 1e-3) == pytest.approx(theirs)


def test_tokens_are_kept_as_often_as_they_should_be_and_afresh_each_epoch():
    corpus = Corpus.from_sentences([["a", "b", "c"]] * 20_000)
    sampler = sampler_of(corpus, keep=[0.3, 1, 0])
    first, second = (sampler.windows(epoch, 0, 60_000) for epoch in (0, 1))
    kept = np.bincount(first.centres, minlength=3)
    assert kept.tolist() == [pytest.approx(6_000, rel=0.04), 20_000, 0]
    in_both = len(np.intersect1d(first.places, second.places)) - 20_000
    assert in_both == pytest.approx(20_000 * 0.3**2, rel=0.1)


def test_negatives_follow_the_noise_distribution_independently():
    corpus, noise = Corpus.from_sentences([["a", "b", "c", "d"]] * 25_000), [0.6, 0.25, 0.1, 0.05]
    ids = sampler_of(corpus, noise=noise, negatives=2).windows(0, 0, 100_000).contexts.ids
    together = np.bincount(4 * ids[:, 1] + ids[:, 2]) / 100_000
    assert together == pytest.approx(np.outer(noise, noise).ravel(), abs=0.004)


def test_every_radius_is_equally_likely():
    sizes = sampler_of(numbered(40_000), window=4).windows(0, 4, 39_996).sizes
    assert Counter(sizes.tolist()) == pytest.approx(dict.fromkeys([2, 4, 6, 8], 10_000), rel=0.04)


def test_one_context_favours_near_words_as_the_radius_does():
    windows = sampler_of(numbered(40_000), window=2, one_context=True).windows(0, 2, 39_998)
    assert set(windows.sizes) == {1}
    # Radius 1: a half each for -1 and 1. Radius 2: a quarter each for all four.
    distances = Counter((windows.neighbours[:, 0] - windows.places).tolist())
    assert distances == pytest.approx({-2: 5_000, -1: 15_000, 1: 15_000, 2: 5_000}, rel=0.05)


@given(st.lists(st.integers(1, 30), min_size=1, max_size=6), st.integers(1, 6), st.integers(0, 99))
def test_a_window_is_the_nearest_kept_words_of_its_own_sentence(lengths, window, seed):
    corpus = numbered(*lengths)
    windows = sampler_of(corpus, keep=0.6, window=window, seed=seed).windows(0, 0, sum(lengths))
    sentence_of = np.repeat(range(len(lengths)), lengths)
    for centre, neighbours in zip(windows.places, neighbours_of(windows), strict=True):
        kept = [place for place in windows.places if sentence_of[place] == sentence_of[centre]]
        before, after = [p for p in kept if p < centre], [p for p in kept if p > centre]
        assert neighbours in [before[-r:] + after[:r] for r in range(1, window + 1)]


@given(st.integers(0, 89), st.integers(1, 30), st.booleans())
def test_a_slice_gets_the_windows_that_the_whole_text_does(start, length, one_context):
    sampler = sampler_of(numbered(50, 1, 9, 60), keep=0.4, one_context=one_context)
    whole, part = sampler.windows(3, 0, 120), sampler.windows(3, start, start + length)
    inside = np.flatnonzero((whole.places >= start) & (whole.places < start + length))
    assert neighbours_of(part) == [neighbours_of(whole)[n] for n in inside]
    assert part.contexts.ids[part.lists].tolist() == whole.contexts.ids[inside].tolist()
