"""The neural lessons' claims. Another processor rounds differently, so each holds for any seed."""

from functools import cache

import pytest

from lmcore import neural, ngram
from lmcore.text import load_sample
from pages.neural_panels.toolbar import USUAL_ORDER
from pages.teaching import course


@cache
def comparison(sample, seed):
    train, test = ngram.split(load_sample(sample))
    settings = ngram.NgramSettings(order=USUAL_ORDER)
    trained = neural.train(train, settings, neural.NeuralSettings(seed=seed))
    models = [trained.mixture.counting, trained.model, trained.mixture]
    return ngram.compare(train, test, settings, models)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_pair_never_seen_is_yet_expected(seed):
    lesson = course.lessons()["expected"]
    result, history, word = (
        comparison(lesson.link["sample"], seed),
        *map(lesson.link.get, ("history", "word")),
    )
    counting, network, _ = result.models.values()
    *before, last = network.lexicon.read(f"{history} {word}")
    found = neural.precedents(network, tuple(before), last)
    assert found.pair_times == 0 and counting.probability(word, history) < 0.02
    assert lesson.answer == "Over five times as much"
    assert found.probability > 5 * counting.probability(word, history)
    assert ("she", "took") in [similar.tokens for similar in found.similar]
    assert max(neural.bits_by_evidence(result), key=lambda g: g.saved).title == "Unseen pairs"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_average_beats_both_models(seed):
    lesson = course.lessons()["mixture"]
    result = comparison(lesson.link["sample"], seed)
    curve = neural.by_weight(result)
    assert lesson.answer == "Below both" and curve[0.5] < curve[1] < curve[0]
    assert result.ranking == ["mixture", "neural", "modified_kneser_ney"]
    seen = neural.bits_by_evidence(result)[0]
    assert seen.title == "Seen trigrams" and seen.counting < seen.network
