from collections import Counter

import numpy as np
import pytest
from hypothesis import given

from lmcore import LabError
from lmcore.ngram import NgramSettings, by_order, count, top_ngrams, unseen_shares
from lmcore.ngram.lexicon import Lexicon
from lmcore.ngram.memory import BYTES_PER_NGRAM
from lmcore.ngram.smoothers.kneser_ney import continuation_counts
from lmcore.parallel import WORTHWHILE, sort_together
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


def test_the_census_keeps_within_a_memory_limit():
    text, room = corpus("a b c"), 2 * 5 * BYTES_PER_NGRAM  # for two orders of five tokens
    assert unseen_shares(text, corpus("a b x"), 5, room) == {1: 1 / 4, 2: 2 / 4}
    assert by_order(text, text, memory_limit=room).values == [1, 2]
    with pytest.raises(LabError, match="Order 3 on 3 tokens"):
        top_ngrams(text, 3, 1, room)
    with pytest.raises(LabError, match="Order 1 on 3 tokens"):
        unseen_shares(text, text, 5, memory_limit=1)
