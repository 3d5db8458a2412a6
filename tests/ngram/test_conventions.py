"""Counting as a course counts, and fitting interpolation's weights."""

import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given

from lmcore import LabError, ngram
from lmcore.ngram import CONVENTIONS, NgramSettings, compare, fit, score
from lmcore.ngram.smoothers.interpolation import _held_out_estimates, expectation_maximization
from lmcore.text import Preparation, corpus_from_text, load_sample
from tests.corpora import any_settings, corpus, tiny_corpora

TEXT = corpus("a b / b b a")


@pytest.mark.parametrize(
    ("name", "holds", "b_after_b", "b_alone"),
    [
        ("kenlm", "V = 4: 2 words, </s> and <unk>", 2 / 7, 3 / 7),
        ("textbook", "V = 4: 2 words, <s> and </s>", 2 / 7, 3 / 9),
        ("srilm", "V = 3: 2 words and </s>", 2 / 6, 3 / 7),
        ("no_end", "V = 3: 2 words and <unk>", 2 / 5, 3 / 5),
        ("words_only", "V = 2: 2 words and no markers", 2 / 4, 3 / 5),
    ],
)
def test_each_convention_by_hand(name, holds, b_after_b, b_alone):
    settings = CONVENTIONS[name].applied_to()
    explanation = ngram.explain(fit(TEXT, "add_one", settings), "b", "b")
    assert (explanation.vocabulary, explanation.probability) == (holds, b_after_b)
    assert fit(TEXT, "mle", replace(settings, order=1)).probability("b") == b_alone
    assert ngram.convention_of(settings) == name


def plain_add_k(train, test, settings):
    """Each scored token's probability, with nothing but Counters."""
    seen = Counter(word for words in train.sentences() for word in words)
    words = {word for word in seen if seen[word] >= settings.min_count} - {"<unk>"}
    words = set(settings.vocabulary.split()) if settings.vocabulary else words
    size = len(words) + settings.end_marker + settings.count_start + settings.unknown_word

    def ngrams(text, first):
        for sentence in text.sentences():
            inside = [word if word in words else "<unk>" for word in sentence]
            tokens = ["<s>", *inside, *["</s>"] * settings.end_marker]
            for end in range(first, len(tokens)):
                yield tuple(tokens[max(end + 1 - settings.order, 0) : end + 1])

    first = 0 if settings.count_start and settings.order == 1 else 1
    counts = Counter(g for g in ngrams(train, first) if settings.unknown_word or "<unk>" not in g)
    totals = Counter(g[:-1] for g in counts.elements())
    scored = [g for g in ngrams(test, 1) if settings.unknown_word or g[-1] != "<unk>"]
    k = settings.add_k
    return [(counts[g] + k) / (totals[g[:-1]] + k * size) for g in scored]


@given(tiny_corpora(), tiny_corpora(("a", "b", "z")), any_settings)
def test_add_k_agrees_with_counters_under_every_convention(train, test, settings):
    bits = score(fit(train, "add_one", settings), test).bits
    np.testing.assert_allclose(2**-bits, plain_add_k(train, test, settings))


def test_skipped_words_are_counted_and_announced():
    settings = NgramSettings(unknown_word=False)
    (row,) = compare(TEXT, corpus("a z b"), settings, ["add_one"]).results()
    assert (row["tokens"], row["unknown"]) == (3, 1)
    assert row["perplexity"] == pytest.approx((2 / 5 * 1 / 3 * 2 / 6) ** (-1 / 3))
    assert "skipped" in row["notes"][0]
    with pytest.raises(LabError, match="'z' has no probability"):
        fit(TEXT, "add_one", settings).probability("z")
    with pytest.raises(LabError, match="nothing to score"):
        compare(TEXT, corpus("z"), CONVENTIONS["words_only"].applied_to())


def test_a_skipped_word_still_counts_as_a_token_before():
    settings = NgramSettings(unknown_word=False, end_marker=False, vocabulary="a b")
    model = fit(corpus("z a / b a"), "kneser_ney", settings)
    assert model.probability("a", "a") == pytest.approx(1.25 / 3 + 0.75 * 2 / 3 / 2)


def test_a_vocabulary_is_prepared_as_the_text_was():
    text = corpus_from_text("The cat sat. The dog sat.")
    model = fit(text, "add_one", NgramSettings(vocabulary=["The", "CAT", "yak", "<unk>"]))
    assert model.lexicon.words[:5] == ["<unk>", "</s>", "the", "cat", "yak"]
    assert model.probability("yak", "the") == 1 / 7
    assert model.probability("dog", "the") == 2 / 7


def test_a_test_share_of_zero_scores_the_training_text_and_says_so():
    comparison = compare(*ngram.split(TEXT, ngram.SplitSettings(test_share=0)), smoothers=["mle"])
    assert comparison.scores["mle"].tokens == 7
    assert "training text itself" in comparison.results()[0]["notes"][0]
    assert compare(TEXT, corpus("a b")).notes == []


def test_characters_go_up_to_order_ten():
    letters = load_sample("toy", Preparation(unit="characters"))
    assert ngram.by_order(letters, letters, smoothers=["kneser_ney"]).values[-1] == 10
    model = fit(letters, "mle", NgramSettings(order=10))
    assert model.probability("g", "love hong kon") == 1


@pytest.mark.parametrize(
    ("weights", "cause"),
    [("0.33,0.33,0.33", "sum to 0.99"), ("1.5,-0.5", "0 or more"), ("half", "not a number")],
)
def test_bad_weights(weights, cause):
    with pytest.raises(LabError, match=cause):
        NgramSettings(weights=weights)


def test_weights_must_suit_the_order():
    assert NgramSettings(weights=[0.5, "1/2"]) == NgramSettings(weights="0.5, 1/2")
    with pytest.raises(LabError, match="Order 4 needs 4 weights"):
        fit(TEXT, "interpolation", NgramSettings(order=4, weights="1/2,1/2"))
    curves = ngram.by_order(TEXT, TEXT, NgramSettings(weights="0,1"), ["interpolation", "mle"])
    assert curves.perplexities["interpolation"][1] == pytest.approx(curves.perplexities["mle"][1])


def test_a_step_of_em_by_hand():
    first, second, *_, last = expectation_maximization(np.array([[0.1, 0.9], [0.1, 0]]))
    assert first.weights == (0.5, 0.5)
    assert first.perplexity == pytest.approx((0.5 * 0.05) ** (-1 / 2))
    assert second.weights == pytest.approx(((0.1 + 1) / 2, 0.9 / 2))
    assert last.weights[1] == pytest.approx(7 / 16, abs=0.005)  # the peak of (1 + 8λ)(1 − λ)


def test_em_sees_held_out_text_as_new():
    # Whichever sentence is held out, its word is in no other, and "<s> a" is in the other three.
    counts = ngram.count(corpus("a w / a x / a y / a z"), NgramSettings(end_marker=False))
    np.testing.assert_allclose(_held_out_estimates(counts), [[1 / 6, 3 / 6, 1], [1 / 6, 0, 0]])


def test_em_holds_out_one_of_two_sentences():
    counts = ngram.count(corpus("a / a"), NgramSettings(end_marker=False))
    np.testing.assert_allclose(_held_out_estimates(counts), [[1 / 2, 1, 1]])


def test_em_improves_at_each_step_and_beats_equal_weights(tales):
    fitted = fit(tales[0], "interpolation", NgramSettings(order=3))
    equal = fit(tales[0], "interpolation", NgramSettings(order=3, weights=["1/4"] * 4))
    assert all(a.perplexity > b.perplexity for a, b in pairwise(fitted.em_steps))
    assert score(fitted, tales[1]).perplexity < score(equal, tales[1]).perplexity
    assert fitted.weights == fitted.em_steps[-1].weights
    alone = fit(corpus("a b"), "interpolation")
    assert (alone.weights, "equal" in alone.notes[0]) == ((1 / 3,) * 3, True)


def test_published_answer_keys(data, brown):
    texts = json.loads((data / "homework.json").read_text(encoding="utf-8"))
    textbook, no_end = CONVENTIONS["textbook"].applied_to(), CONVENTIONS["no_end"].applied_to()
    sam = corpus_from_text(texts["3.4 and 3.7"])
    assert fit(sam, "add_one", textbook).probability("Sam", "am") == 3 / 14
    halves = fit(sam, "interpolation", replace(textbook, weights="1/2,1/2"))
    assert round(halves.probability("Sam", "am"), 5) == 0.41333
    assert fit(corpus_from_text(texts["3.5"]), "mle", no_end).probability("b", "a") == 0.5
    digits = corpus(" ".join(Counter(texts["3.12"]["train_counts"]).elements()))
    unigrams = fit(digits, "mle", replace(no_end, order=1))
    assert round(score(unigrams, corpus(texts["3.12"]["test"])).perplexity, 4) == 1.7253
    penn, words_only = corpus("a b a b / a b c d"), CONVENTIONS["words_only"].applied_to()
    assert fit(penn, "add_one", words_only).probability("b", "a") == 4 / 7
    assert round(score(fit(penn, "mle", words_only), corpus("a b c d")).perplexity, 5) == 1.18921
    thirds = NgramSettings(order=3, min_count=2, weights="1/3,1/3,1/3")
    assert round(score(fit(brown[0], "interpolation", thirds), brown[1]).perplexity, 1) == 406.0
