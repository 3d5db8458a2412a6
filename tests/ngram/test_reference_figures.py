"""Against figures made elsewhere: reference perplexities, KenLM's, and two published tables."""

import numpy as np
import pytest

from lmcore.ngram import NgramSettings, compare, fit
from lmcore.ngram.smoothers.good_turing import SimpleGoodTuring
from lmcore.text import Corpus
from tests.corpora import corpus


def perplexities(comparison):
    return {name: score.perplexity for name, score in comparison.scores.items()}


@pytest.fixture
def small(expected):
    return [corpus(" / ".join(expected["small"][part])) for part in ("train", "test")]


@pytest.mark.parametrize("order", [1, 2, 3])
def test_small_corpus(expected, small, order):
    wanted = expected["small"]["perplexity"][str(order)]
    comparison = compare(*small, NgramSettings(order=order), list(wanted))
    assert perplexities(comparison) == pytest.approx(wanted, rel=1e-6)


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_brown(expected, brown, order):
    wanted = expected["brown"]
    comparison = compare(*brown, NgramSettings(order=order), list(wanted["perplexity"][str(order)]))
    assert perplexities(comparison) == pytest.approx(wanted["perplexity"][str(order)], rel=1e-6)
    score = comparison.scores["modified_kneser_ney"]
    assert (score.tokens, score.unknown) == (wanted["tokens"], wanted["unknown"])
    if order > 1:
        ours = [score.perplexity, score.perplexity_known]
        assert ours == pytest.approx(wanted["kenlm"][str(order)], rel=1e-4)


def test_only_kneser_ney_sees_that_york_follows_one_word(small):
    absolute, kneser_ney = fit(small[0], "absolute"), fit(small[0], "kneser_ney")
    assert absolute.probability("york", ["drink"]) > absolute.probability("green", ["drink"])
    assert kneser_ney.probability("york", ["drink"]) == kneser_ney.probability("green", ["drink"])


def corpus_with_bigrams(table):
    """A text with the table's bigram counts, unigram counts and vocabulary size."""
    words, counts = table["words"], np.array(table["counts"])
    to_follow = {
        word: np.repeat(words, row).tolist() for word, row in zip(words, counts, strict=True)
    }
    sentences = [[f"filler{n}"] for n in range(table["V"] - len(words) - 2)]
    for opening in np.repeat(words, table["unigrams"] - counts.sum(axis=0)).tolist():
        sentences.append([opening])
        while to_follow[sentences[-1][-1]]:
            sentences[-1].append(to_follow[sentences[-1][-1]].pop())
    return Corpus.from_sentences(sentences)


@pytest.mark.parametrize("smoother", ["mle", "add_one"])
def test_berkeley_restaurant_tables(expected, smoother):
    table = expected["berkeley_restaurant"]
    model, words = fit(corpus_with_bigrams(table), smoother), table["words"]
    printed = [[float(f"{model.probability(w, [h]):.2g}") for w in words] for h in words]
    if smoother == "mle":  # The book rounds 1/1093 = 0.0009149 up.
        assert (printed[5][4], table["mle"][5][4]) == (0.00091, 0.00092)
        printed[5][4] = 0.00092
    assert printed == table[smoother]


def test_prosody_table(expected):
    table = expected["prosody"]
    counts = np.repeat([int(r) for r in table["Nr"]], list(table["Nr"].values()))
    estimator = SimpleGoodTuring(counts)
    r_star = estimator.r_star(np.array([int(r) for r in table["r_star"]])).value
    unseen = estimator.N[1] / counts.sum()
    norm = (1 - unseen) * counts.sum() / estimator.r_star(counts).value.sum()
    assert (estimator.slope, unseen, norm) == pytest.approx(
        (table["slope"], table["P0"], table["norm"]), rel=1e-6
    )
    assert r_star * norm == pytest.approx(list(table["r_star"].values()), rel=1e-6)
