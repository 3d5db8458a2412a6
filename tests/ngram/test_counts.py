import tracemalloc
from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from lmcore import LabError
from lmcore.ngram import (
    CLASSIC,
    SMOOTHERS,
    Comparison,
    NgramSettings,
    by_order,
    compare,
    count,
    peak_bytes,
    split,
    top_ngrams,
    unseen_shares,
)
from lmcore.ngram.counts import Rows
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.memory import counting_bytes, fitting_bytes
from lmcore.ngram.scoring import HeldOutText
from lmcore.ngram.smoothers.kneser_ney import continuation_counts
from lmcore.parallel import BATCH, WORTHWHILE, sort_together
from lmcore.text import Corpus
from tests.corpora import corpus, tiny_corpora


def as_dict(counts, length, rows):
    ngrams = counts.tokens(length, np.arange(len(counts[length])))
    pairs = zip(map(counts.lexicon.spell, ngrams), rows.count.tolist(), strict=True)
    return {ngram: times for ngram, times in pairs if times}


@given(tiny_corpora())
def test_counts_agree_with_a_counter(train):
    counts = count(train, NgramSettings(order=5))
    padded = [("<s>", *words, "</s>") for words in train.sentences()]
    plain = {
        n: Counter(words[i : i + n] for words in padded for i in range(len(words) - n + 1))
        for n in range(1, 6)
    }
    del plain[1]["<s>",]
    for n in range(1, 6):
        assert as_dict(counts, n, counts[n].rows) == plain[n]
    for n in range(1, 5):
        openings = {ngram: times for ngram, times in plain[n].items() if ngram[0] == "<s>"}
        continuations = dict(Counter(longer[1:] for longer in plain[n + 1]))
        assert as_dict(counts, n, continuation_counts(counts, n)) == continuations | openings


@pytest.mark.parametrize("bits", [10, 47, 53, 54, 55, 62])
@pytest.mark.parametrize("size", [0, 1, 1000, 2 * WORTHWHILE + 1])
def test_sorting_keys_of_any_width(bits, size):
    keys = np.random.default_rng(0).integers(1 << bits, size=size)
    in_order, places = sort_together(keys.copy(), np.arange(size))
    assert in_order.tolist() == sorted(keys.tolist()) == keys[places].tolist()


def test_rare_words_and_literal_markers():
    text = corpus("<s> a b a </s> / <s> </s> / <unk> a")
    lexicon = Lexicon(text, NgramSettings(min_count=2))
    assert lexicon.size == 3
    assert " ".join(lexicon.spell(lexicon.encode(text))) == "<s> a <unk> a </s> <s> <unk> a </s>"
    with pytest.raises(LabError, match="nothing but"):
        lexicon.encode(corpus("<s> </s>"))


def test_top_ngrams_leave_out_sentence_boundaries():
    text = corpus("a b c / a b / b c a b")
    assert top_ngrams(text, 1, 2) == [(("b",), 4), (("a",), 3)]
    assert top_ngrams(text, 2, 9) == [(("a", "b"), 3), (("b", "c"), 2), (("c", "a"), 1)]
    assert top_ngrams(text, 5, 9) == []


def test_unseen_shares():
    # Of a, b, x and </s>: x is new; so are "b x" and "x </s>".
    shares = unseen_shares(corpus("a b c"), corpus("a b x"), 3)
    assert shares == {1: 1 / 4, 2: 2 / 4, 3: 2 / 4}


def test_charts_of_every_order_keep_within_a_memory_limit():
    text = corpus("a b c")
    room = peak_bytes(text, 2)
    assert unseen_shares(text, corpus("a b x"), 5, room) == {1: 1 / 4, 2: 2 / 4}
    assert by_order(text, text, memory_limit=room).values == [1, 2]
    with pytest.raises(LabError, match="Order 3 on 3 tokens"):
        top_ngrams(text, 3, 1, room)
    with pytest.raises(LabError, match="Order 1 on 3 tokens"):
        unseen_shares(text, text, 5, memory_limit=1)


@pytest.mark.parametrize(("words", "order"), [(30, 10), (5000, 2), (5000, 5), (100_000, 1)])
def test_the_memory_estimate_holds_for_random_text(words, order):
    ids = np.random.default_rng(0).integers(words, size=(2000, 100))
    text = Corpus.from_sentences(ids.astype(str).tolist())
    tracemalloc.start()
    compare(text, text, NgramSettings(order=order), SMOOTHERS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0.4 < peak / peak_bytes(text, order, text, len(SMOOTHERS)) < 1


@pytest.mark.parametrize(("words", "order"), [(30, 10), (5000, 2), (5000, 5)])
def test_the_estimates_for_counting_and_for_fitting_hold_too(words, order):
    ids = np.random.default_rng(0).integers(words, size=(2000, 100))
    train, test = split(Corpus.from_sentences(ids.astype(str).tolist()))
    settings = NgramSettings(order=order)
    tracemalloc.start()
    held_out = HeldOutText.of(test, count(train, settings))
    assert 0.4 < tracemalloc.get_traced_memory()[1] / counting_bytes(train, order, test) < 1
    tracemalloc.clear_traces()
    Comparison.on(held_out, settings, CLASSIC)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0.2 < peak / fitting_bytes(held_out.counts, len(held_out.tokens)) < 1


def test_rows_are_added_up_across_batches():
    history = np.sort(np.random.default_rng(0).integers(5000, size=3 * BATCH)).astype(np.int32)
    rows = Rows(history % 7, history, 6000)
    assert rows.total.tolist() == np.bincount(history, history % 7, 6000).tolist()


def test_a_text_of_several_batches_agrees_with_a_counter():
    words = np.random.default_rng(0).integers(400, size=(BATCH // 4, 8)).astype(str).tolist()
    counts = count(Corpus.from_sentences(words), NgramSettings(order=3))
    padded = [("<s>", *sentence, "</s>") for sentence in words]
    trigrams = Counter(sentence[i : i + 3] for sentence in padded for i in range(8))
    assert as_dict(counts, 3, counts[3].rows) == trigrams
    assert as_dict(counts, 2, continuation_counts(counts, 2)).items() >= (
        Counter(trigram[1:] for trigram in trigrams).items()
    )
