"""The network and the mixture are language models like any other."""

import pickle

import numpy as np
import pytest

from lmcore import LabError, neural, ngram
from lmcore.neural import NeuralSettings, shortlist
from lmcore.ngram import CONVENTIONS, NgramSettings
from lmcore.ngram.queries import Queries
from lmcore.text import Corpus, load_sample
from lmcore.word2vec import load_vectors, save_vectors

ONE_EPOCH = NeuralSettings(epochs=1)


@pytest.mark.parametrize("order", [1, 2, 5])
@pytest.mark.parametrize("convention", CONVENTIONS)
def test_rows_sum_to_one_and_a_text_is_scored_by_them(convention, order):
    train, test = ngram.split(load_sample("french"))
    settings = CONVENTIONS[convention].applied_to(NgramSettings(order=order))
    trained = neural.train(train, settings, ONE_EPOCH)
    tokens = trained.model.lexicon.encode(test)
    queries = Queries.of_text(trained.model.lexicon, tokens)
    for model in trained.model, trained.mixture:
        answers = model.probabilities(queries)
        for query in range(0, len(queries), 13):
            row = model.row(tokens[: queries.places[query]].tolist())
            assert row.sum() == pytest.approx(1)
            assert answers[query] == pytest.approx(row[queries.words[query]], rel=1e-4)


def test_the_unknown_word_gets_what_one_word_seen_once_gets(race, tales):
    model, vocabulary = race.model, tales[0].vocabulary
    assert vocabulary.counts[-1] == 1
    for history in "the", "she said":
        unknown = model.probability("<unk>", after=history)
        assert unknown == pytest.approx(model.probability(vocabulary.words[-1], after=history))
        assert unknown < 1 / 1000


def test_words_past_the_shortlist_share_by_their_counts(monkeypatch):
    monkeypatch.setattr(shortlist, "MOST_WORDS", 2)  # "a" and </s>
    text = Corpus.from_sentences([["a", "a", "b"]] * 6 + [["a", "a", "c"]] * 2)
    model = neural.train(text, settings=ONE_EPOCH).model
    b, c, unknown = (model.probability(word, after="a") for word in ("b", "c", "<unk>"))
    assert (b / unknown, c / unknown) == pytest.approx((6, 2))


def test_the_mixture_is_the_weighted_average_and_shows_its_working(race):
    mixture = race.trained.mixture
    network, counting = (m.probability("king", "the old") for m in (race.model, mixture.counting))
    expected = mixture.weight * network + (1 - mixture.weight) * counting
    assert mixture.counting.name == "modified_kneser_ney" and 0.2 < mixture.weight < 0.8
    assert mixture.probability("king", "the old") == pytest.approx(expected)
    assert ngram.explain(mixture, "king", "the old").probability == pytest.approx(expected)
    assert ngram.explain(race.model, "king", "the old").probability == pytest.approx(network, 1e-4)


def test_it_is_compared_sampled_and_resampled_with_the_smoothers(race, tales):
    models = ["katz", race.model, race.trained.mixture]
    comparison = ngram.compare(*tales, NgramSettings(order=3), models)
    assert comparison.ranking == ["mixture", "neural", "katz"]
    for name in "neural", "mixture":
        assert comparison.scores[name].bits == pytest.approx(race.comparison.scores[name].bits)
    assert ngram.bootstrap(comparison).difference("mixture", "katz").high < 0
    assert ngram.generate(race.model, ["the"]) == ngram.generate(race.model, ["the"]) != []


def test_its_vectors_answer_queries_and_export(race, tmp_path):
    vectors = race.vectors()
    assert "she" in [match.word for match in vectors.neighbours("He", 3)]
    assert not {"<s>", "</s>", "<unk>"} & set(vectors.words)
    save_vectors(vectors, tmp_path / "vectors.txt")
    assert np.allclose(load_vectors(tmp_path / "vectors.txt").matrix, vectors.matrix, atol=1e-4)


def test_a_trained_network_can_be_pickled(race):
    loaded = pickle.loads(pickle.dumps(race.trained))
    expected = race.trained.mixture.probability("king", "the old")
    assert loaded.mixture.probability("king", "the old") == expected


def test_a_text_without_repeats_has_no_vectors():
    trained = neural.train(Corpus.from_sentences([["a", "b"], ["c", "d"]]))
    with pytest.raises(LabError, match="occurs twice"):
        trained.model.vectors()
