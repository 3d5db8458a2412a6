"""Blocks, mass, held-out counts, scored sentences and samples."""

from collections import Counter

import numpy as np
import pytest

from lmcore import LabError, ngram
from lmcore.ngram import Block, NgramSettings, SamplingSettings, compare, fit
from tests.corpora import corpus

TRAIN, TEST = corpus("a b / a b / a c / b c"), corpus("a b / a a / a z")  # V = 5


def test_block_views_by_hand():
    models = compare(TRAIN, TEST, smoothers=["mle", "add_one"]).models
    block = Block.of(models["mle"].counts, ["a", "b", "a"])
    assert block.row_labels == block.column_labels == ["a", "b"]
    assert block.observed[0].tolist() == [[0, 2], [0, 0]]
    np.testing.assert_allclose(block.probabilities(models["add_one"])[0], [1 / 8, 3 / 8])
    np.testing.assert_allclose(block.reconstituted(models["add_one"])[0], [3 / 8, 9 / 8])
    np.testing.assert_allclose(block.ratio(models["add_one"], models["mle"])[0], [np.inf, 9 / 16])
    assert block.busiest_cell() == ("a", "b")


@pytest.mark.parametrize(
    ("order", "rows"),
    [
        (1, [""]),
        (2, ["<s>", "a", "b"]),
        (3, ["<s>", "<s> a", "a b"]),
        (4, ["<s>", "<s> a", "<s> a b"]),
    ],
)
def test_rows_are_the_commonest_histories(order, rows):
    block = Block.of(ngram.count(TRAIN, NgramSettings(order=order)), size=2)
    assert (block.row_labels, block.column_labels) == (rows, ["a", "b", "</s>"])


def test_the_share_for_unseen_words_beside_what_they_took():
    after_a = ngram.next_words(compare(TRAIN, TEST, smoothers=["add_one"]), ["a"], limit=2)
    assert after_a.words == ("b", "c")
    assert after_a.unseen_share["add_one"] == pytest.approx(3 / 8)
    assert (after_a.test_unseen, after_a.test_occurrences) == (3, 4)  # a, </s> and z, but not b


def test_bits_spent_add_up_to_the_cross_entropy():
    comparison = compare(TRAIN, TEST)
    spent = ngram.bits_spent(comparison)
    assert spent.tokens == {"seen n-grams": 5, "unseen n-grams": 3, "unknown words": 1}
    assert spent.bits["add_one"]["unknown words"] == pytest.approx(3 / 9)
    for name, score in comparison.scores.items():
        assert sum(spent.bits[name].values()) == pytest.approx(score.cross_entropy)


def test_held_out_counts_by_hand():
    # 12 training tokens and 9 test tokens. Seen once: "<s> b", "a c", "b c"; twice: "a b", "b </s>"
    # and "c </s>"; three times: "<s> a". That leaves 4 × 5 − 7 pairs unseen.
    table = ngram.held_out_counts(compare(TRAIN, TEST, smoothers=["add_one"]))
    assert (table.r.tolist(), table.ngrams.tolist()) == ([0, 1, 2, 3], [13, 3, 3, 1])
    np.testing.assert_allclose(table.observed, np.array([3 / 13, 0, 2 / 3, 3]) * 12 / 9)
    assert table.predicted["add_one"][3] == pytest.approx(3 * (3 + 1) / (4 + 5) * 12 / 9)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_every_smoother_predicts_as_many_tokens_as_were_held_out(tales, order):
    table = ngram.held_out_counts(compare(*tales, NgramSettings(order=order)), highest=10_000)
    for predicted in table.predicted.values():
        assert predicted @ table.ngrams == pytest.approx(table.observed @ table.ngrams)


def test_held_out_counts_take_a_fitted_model_up_to_the_comparisons_order():
    unigram, trigram = (ngram.fit(TRAIN, "add_one", NgramSettings(order=n)) for n in (1, 3))
    table = ngram.held_out_counts(compare(TRAIN, TEST, smoothers=[unigram]))
    # Only "<s> a" was seen three times. The test text has 3 sentences, and "a" is 3 of 12 tokens.
    assert table.predicted["add_one"][3] == pytest.approx(3 * (3 + 1) / (12 + 5) * 12 / 9)
    with pytest.raises(LabError, match="Make the comparison at order 3"):
        ngram.held_out_counts(compare(TRAIN, TEST, smoothers=[trigram]))


def test_a_sentence_token_by_token():
    comparison = compare(TRAIN, TEST, NgramSettings(order=3), ["add_one", "katz"])
    scored = ngram.score_sentence(comparison, corpus("a b c z"))
    assert scored.tokens == ["a", "b", "c", "z", "</s>"]
    assert scored.is_unknown.tolist() == [False, False, False, True, False]
    assert scored.matched["katz"].tolist() == [2, 3, 2, 0, 1]
    assert scored.matched["add_one"].tolist() == [2, 3, 0, 0, 0]
    assert scored.scores["add_one"].bits[0] == pytest.approx(-np.log2(4 / 9))


@pytest.mark.parametrize(("temperature", "share_of_b"), [(1, 2 / 3), (0.5, 4 / 5)])
def test_samples_follow_the_distribution(temperature, share_of_b):
    model, drawn = fit(TRAIN, "mle"), Counter()
    for seed in range(300):
        settings = SamplingSettings(temperature, samples=5, longest=1, sample_seed=seed)
        drawn.update(ngram.generate(model, ["a"], settings))
    assert set(drawn) == {("b",), ("c",)}
    assert drawn["b",] / 1500 == pytest.approx(share_of_b, abs=0.035)


def test_samples_are_seeded_and_stop_at_the_end(tales):
    model = fit(tales[0], "kneser_ney")
    first = ngram.generate(model, settings=SamplingSettings(samples=5))
    assert first == ngram.generate(model, settings=SamplingSettings(samples=5))
    assert first != ngram.generate(model, settings=SamplingSettings(samples=5, sample_seed=2))
    assert all(len(words) == 15 or words[-1] == "</s>" for words in first)
    assert ngram.generate(fit(TRAIN, "mle"), ["z"]) == [(), ()]


def test_a_longer_limit_only_adds_words(tales):
    model = fit(tales[0], "add_one")
    short, long = (ngram.generate(model, "", SamplingSettings(longest=n)) for n in (5, 1000))
    assert short == [words[:5] for words in long]
    assert max(map(len, long)) > 50


@pytest.mark.parametrize(
    ("cut", "words"),
    [({"top_k": 1}, "b"), ({"top_k": 2}, "bc"), ({"top_p": 0.5}, "b"), ({"top_p": 0.51}, "bc")],
)
def test_top_k_and_top_p_keep_only_the_likeliest(cut, words):
    model = fit(corpus("a b / a b / a b / a c / a c / a d"), "mle")
    draws = (SamplingSettings(samples=5, longest=1, sample_seed=n, **cut) for n in range(20))
    assert {word for draw in draws for (word,) in ngram.generate(model, "a", draw)} == set(words)


def test_the_start_marker_is_never_drawn():
    model = fit(TRAIN, "add_one", NgramSettings(count_start=True, end_marker=False))
    (words,) = ngram.generate(model, settings=SamplingSettings(samples=1, longest=200))
    assert (len(words), set(words)) == (200, {"a", "b", "c", "<unk>"})


def test_a_sentences_probabilities_and_their_product():
    comparison = compare(TRAIN, TEST, NgramSettings(unknown_word=False), ["add_one", "mle"])
    scored = ngram.score_sentence(comparison, "a z b")
    assert (scored.tokens, scored.skipped) == (["a", "b", "</s>"], ["z"])
    assert scored.histories == [("<s>",), ("<unk>",), ("b",)]
    assert scored.multiplication("add_one") == r"0.5 \cdot 0.25 \cdot 0.42857 = 0.053571"
    assert scored.product("mle") == "0"
    # 1/2 · (1/7)^400, which is too small for a float
    assert (
        ngram.score_sentence(comparison, "a " * 400).product("add_one")
        == r"4.5683{\times}10^{-339}"
    )
