import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given

from lmcore import LabError
from lmcore.ngram import ALL, SMOOTHERS, Block, NgramSettings, compare, count, fit, score
from lmcore.text import load_sample
from tests.corpora import any_settings, corpus, tiny_corpora

# The toy has 31 words and 8 sentence ends; V = 14 words + </s> + <unk>; 26 different bigrams.
# "love" is followed by "hong" once and "soup" once. "kong" and "hong" occur 4 times.
UNIGRAM = (4 - 0.75) / 39 + 0.75 * 15 / 39 / 16
KONG_FOLLOWS_ONE_WORD = (1 - 0.75) / 26 + 0.75 * 15 / 26 / 16


@pytest.mark.parametrize(
    ("smoother", "word", "by_hand"),
    [
        ("mle", "hong", 1 / 2),
        ("mle", "kong", 0),
        ("add_one", "hong", (1 + 1) / (2 + 16)),
        ("add_one", "kong", 1 / (2 + 16)),
        ("linear", "hong", 0.75 * 1 / 2),
        ("linear", "kong", 0.25 / (16 - 2)),
        ("absolute", "hong", 0.25 / 2 + 0.75 * 2 / 2 * UNIGRAM),
        ("absolute", "kong", 0.75 * 2 / 2 * UNIGRAM),
        ("kneser_ney", "kong", 0.75 * 2 / 2 * KONG_FOLLOWS_ONE_WORD),
        ("witten_bell", "hong", (1 + 2 * (4 + 15 / 16) / (39 + 15)) / (2 + 2)),
        ("jelinek_mercer", "hong", 0.5 * 1 / 2 + 0.5 * UNIGRAM),
    ],
)
def test_the_toy_by_hand(smoother, word, by_hand):
    assert fit(load_sample("toy"), smoother).probability(word, ["love"]) == pytest.approx(by_hand)


@given(tiny_corpora(), any_settings)
def test_every_row_sums_to_one_and_has_no_zero(train, settings):
    counts = count(train, settings)
    tokens = range(len(counts.lexicon.words))
    histories = {
        counts.lexicon.history(before, counts.order)
        for before in product(tokens, repeat=counts.order - 1)
    }
    block = Block(counts, sorted(histories), list(range(counts.lexicon.size)))
    for name in ALL:
        model = SMOOTHERS[name](counts, settings)
        matrix = block.probabilities(model)
        assert matrix.min() > 0, name
        np.testing.assert_allclose(matrix.sum(axis=1), 1, rtol=1e-9, err_msg=name)
        np.testing.assert_allclose(model.distribution(block.histories[-1]), matrix[-1])


@pytest.mark.parametrize("order", [1, 2, 3, 4, 5])
def test_rows_sum_to_one_on_real_text(tales, order):
    comparison = compare(*tales, NgramSettings(order=order), ALL)
    for history in Block.of(comparison.counts).histories:
        for model in comparison.models.values():
            row = model.distribution(history)
            assert row.min() > 0
            assert row.sum() == pytest.approx(1, rel=1e-9)


@pytest.mark.parametrize("smoother", ALL)
def test_an_unknown_word_costs_a_finite_amount(smoother):
    result = score(fit(corpus("red fish / blue fish"), smoother), corpus("green fish"))
    assert math.isfinite(result.perplexity)
    assert (result.unknown, result.tokens) == (1, 3)


@pytest.mark.parametrize("order", [1, 2, 3, 4, 5])
def test_each_sentence_has_one_end_token_at_any_order(order):
    comparison = compare(corpus("a b"), corpus("a b"), NgramSettings(order=order), ALL)
    assert {result.tokens for result in comparison.scores.values()} == {3}


def test_good_turing_ranks_seen_above_unseen_when_everything_was_seen_once():
    model = fit(corpus("w x y z"), "good_turing")
    assert model.probability("x", ["w"]) > model.probability("y", ["w"])
    assert "r − 0.5" in model.notes[0]


@pytest.mark.parametrize("smoother", ["good_turing", "katz"])
def test_a_gap_in_the_counts_of_counts_does_not_erase_a_count(smoother):
    assert fit(corpus("a b" + " / a c" * 100), smoother).probability("c", ["a"]) > 0.9


def test_modified_kneser_ney_says_when_it_falls_back():
    text = corpus("a x / b x / c x / a y / b y / c y / a z / b z / c z / a b")
    assert "0.5, 1 and 1.5" in fit(text, "modified_kneser_ney").notes[0]


def test_no_fallback_no_note(tales):
    assert fit(tales[0], "modified_kneser_ney").notes == []


@pytest.mark.parametrize("smoother", ["linear", "katz"])
def test_nothing_is_discounted_where_every_word_was_seen(smoother):
    model = fit(corpus("a a / a <unk> / a"), smoother)
    assert model.probability("</s>", ["a"]) == pytest.approx(2 / 4)
    assert any("every word was seen" in note for note in model.notes)


def test_one_unseen_bigram_makes_the_unsmoothed_perplexity_infinite():
    model = fit(corpus("a b / b a"), "mle")
    assert score(model, corpus("a b")).perplexity == pytest.approx(2)
    assert score(model, corpus("a b")).latex == "2^{3.0 / 3} = 2^{1.0000} = 2.0"
    assert score(model, corpus("a a")).perplexity == math.inf


def test_refusals_name_their_cause():
    with pytest.raises(LabError, match="no smoother 'laplace'"):
        fit(corpus("a b"), "laplace")
    with pytest.raises(LabError, match="min count of 2"):
        fit(corpus("a b"), "katz", NgramSettings(min_count=2))
    with pytest.raises(LabError, match="Order must be a whole number from 1 to 10"):
        NgramSettings(order=11)
    with pytest.raises(LabError, match="never predicted"):
        fit(corpus("a b"), "katz").probability("<s>")
    with pytest.raises(LabError, match="over the limit"):
        count(corpus("a b"), memory_limit=100)
