from collections import Counter

import numpy as np
import pytest

from lmcore import neural, ngram
from lmcore.neural import NeuralSettings
from lmcore.text import Corpus


def ngrams(corpus, length):
    padded = (["<s>", *words, "</s>"] for words in corpus.sentences())
    return Counter(tuple(s[i : i + length]) for s in padded for i in range(len(s) - length + 1))


def test_the_bits_are_split_by_what_training_saw():
    train = Corpus.from_sentences([["a", "b", "c"], ["d", "b", "e"]])
    # Seen: <s> a, <s> a b. Only the pair: a b e. Neither: b e a. Unknown: x. Neither: x </s>.
    test = Corpus.from_sentences([["a", "b", "e", "a", "x"]])
    comparison = neural.Race.of(train, test, ngram.NgramSettings(order=3)).finish().comparison
    groups = neural.bits_by_evidence(comparison)
    assert [(group.title, group.tokens) for group in groups] == [
        ("Seen trigrams", 2),
        ("Unseen, but ending in a seen pair", 1),
        ("Unseen pairs", 2),
        ("Unknown words", 1),
    ]
    counting, network = (comparison.scores[name].bits for name in ("modified_kneser_ney", "neural"))
    assert groups[2][2:] == pytest.approx((counting[[3, 5]].mean(), network[[3, 5]].mean()))
    assert sum(group.saved for group in groups) == pytest.approx(counting.sum() - network.sum())


def test_the_best_guesses_are_test_pairs_that_training_never_saw(race, tales):
    model, guesses = race.model, neural.best_guesses(race.comparison)
    in_training, in_test = (ngrams(text, 2) for text in tales)
    assert len(guesses) == 6
    for guess in guesses:
        *history, word = model.lexicon.spell([*guess.history, guess.word])
        assert (history[-1], word) in in_test and (history[-1], word) not in in_training
        assert guess.counting < guess.network == pytest.approx(model.probability(word, history))


def test_a_guess_is_traced_to_the_histories_that_are_like_it():
    """Cats and dogs do the same things, but only a cat has been seen to sleep."""
    rows = [[pet, verb] for pet in ("cat", "dog") for verb in ("eats", "runs", "plays")]
    rows += [[thing, verb] for thing in ("stone", "brick") for verb in ("falls", "sinks")]
    text = Corpus.from_sentences([*rows, ["cat", "sleeps"]] * 30 + [["stone", "sleeps"]] * 3)
    model = neural.train(text, settings=NeuralSettings(epochs=3)).model
    dog, sleeps = model.lexicon.read("dog sleeps")
    found = neural.precedents(model, (dog,), sleeps)
    assert (found.times, found.pair_times) == (0, 0)
    assert [similar.tokens for similar in found.similar] == [("cat",), ("stone",)]
    assert found.similar[0].cosine > 0.8 > found.similar[1].cosine
    assert found.similar[0].probability == pytest.approx(model.probability("sleeps", "cat"))
    assert found.probability == pytest.approx(model.probability("sleeps", "dog"))
    assert found.probability > model.probability("sleeps", "brick")


def test_precedents_count_as_the_text_does(race, tales):
    lexicon, trigrams = race.model.lexicon, ngrams(tales[0], 3)
    *history, word = lexicon.read("there was a")
    found = neural.precedents(race.model, tuple(history), word)
    assert found.times == trigrams["there", "was", "a"] > 0
    assert found.pair_times == ngrams(tales[0], 2)["was", "a"]
    assert ("there", "was") not in [similar.tokens for similar in found.similar]
    assert all(0 < one.times <= trigrams[*one.tokens, "a"] for one in found.similar)
    assert neural.precedents(race.model, tuple(history), lexicon.unknown).similar == []


def test_the_ends_of_the_mixtures_curve_are_its_two_models(race):
    curve, scores = neural.by_weight(race.comparison), race.comparison.scores
    assert curve[0] == pytest.approx(scores["modified_kneser_ney"].perplexity)
    assert curve[1] == pytest.approx(scores["neural"].perplexity)


def test_the_forward_pass_shows_the_numbers_that_give_the_probability(race):
    model, shown = race.model, neural.forward_pass(race.model, "The xylophone")
    net, row = model.net, model.shortlist.input_row
    assert (shown.tokens, shown.rare) == (("the", "<unk>"), ("<unk>",))
    assert np.array_equal(shown.x, net.C[row[model.lexicon.number(shown.tokens)]])
    assert shown.a == pytest.approx(np.maximum(0, shown.x.ravel() @ net.H + net.d[0]), abs=1e-5)
    assert shown.z == pytest.approx(shown.a @ net.U + shown.x.ravel() @ net.W, abs=1e-5)
    assert shown.top[0].probability == pytest.approx(model.row(model.lexicon.read("the x")).max())
    for one in shown.top:
        token = row[model.lexicon.ids[one.word]]
        assert (one.product, one.bias) == pytest.approx(
            (shown.z @ net.C[token], net.b[token]), 1e-4
        )
        assert np.exp(one.score - shown.log_total) == pytest.approx(one.probability)


def test_each_model_is_shown_where_it_beats_the_other(race):
    shown = neural.disagreements(race.comparison, count=2)
    assert [guess.counting > 3 * guess.network for guess in shown] == [True, True, False, False]
    assert all(guess.network > 3 * guess.counting for guess in shown[2:])
