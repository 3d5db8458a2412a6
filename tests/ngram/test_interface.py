"""A student's own class, or a fitted model, goes wherever a smoother's name does."""

import numpy as np
import pytest

from lmcore import LabError, ngram
from lmcore.ngram import NgramSettings, compare, fit
from lmcore.ngram.exports.arpa import arpa_obstacle
from lmcore.text import Preparation, corpus_from_text, load_sample
from tests.corpora import corpus


class AddOneByHand(ngram.LanguageModel):
    def distribution(self, history):
        text, row = self.counts.text, np.ones(self.lexicon.size)
        np.add.at(row, text[1:][text[:-1] == history[-1]], 1)
        return row / row.sum()


class Blend(ngram.Model):
    def formula(self, cells, lower):
        return 0.6 * (self.count(cells) / self.total(cells)) + 0.4 * lower


class Generous(ngram.LanguageModel):
    def distribution(self, history):
        return np.full(self.lexicon.size, 0.9)


class Broken(ngram.LanguageModel):
    def distribution(self, history):
        return np.full(self.lexicon.size, np.nan)


def test_every_analysis_takes_a_class_with_only_a_distribution(tales):
    comparison = compare(*tales, smoothers=[AddOneByHand, "add_one"])
    mine, ours = comparison.models.values()
    assert comparison.titles == {"addonebyhand": "AddOneByHand", "add_one": "Add-one"}
    assert len(comparison.winners) == 2
    block = ngram.Block.of(comparison.counts)
    for one, other in [
        (score.bits for score in comparison.scores.values()),
        map(block.probabilities, (mine, ours)),
        ngram.next_words(comparison, "the").probabilities.values(),
        ngram.score_sentence(comparison, "The king yodelled.").probabilities.values(),
        ngram.bootstrap(comparison).resampled.values(),
        ngram.held_out_counts(comparison).predicted.values(),
        (ngram.explain(model, "king", "the").probability for model in (mine, ours)),
    ]:
        np.testing.assert_allclose(one, other)
    assert ngram.generate(mine, "the") == ngram.generate(ours, "the")
    assert arpa_obstacle(mine)


def test_a_formula_of_ones_own():
    text = corpus("a b / a c")
    comparison = compare(text, text, smoothers=[Blend])
    model = comparison.models["blend"]
    assert model.probability("b", "a") == pytest.approx(0.6 / 2 + 0.4 * (0.6 / 6 + 0.4 / 5))
    assert r"0.4 \cdot P(w \mid h')" in ngram.explain(model, "b", "a").steps[0].latex[0]
    assert arpa_obstacle(model) is None
    assert len(ngram.by_order(text, text, smoothers=[Blend]).perplexities["blend"]) == 5


def test_fitted_models_of_different_orders_are_compared(tales):
    models = [fit(tales[0], "kneser_ney", NgramSettings(order=order)) for order in (1, 3)]
    comparison = compare(*tales, smoothers=[*models, "kneser_ney"])
    assert comparison.ranking == ["kneser_ney (2)", "kneser_ney (3)", "kneser_ney"]
    for model, score in zip(models, comparison.scores.values(), strict=False):
        assert score.perplexity == ngram.score(model, tales[1]).perplexity
    assert compare(*tales, smoothers={"mine": models[0]}).titles == {"mine": "mine"}


def test_models_share_a_vocabulary_or_are_refused():
    cats, dogs = corpus("cats purr"), corpus("dogs bark / dogs dig")
    lexicon = ngram.Lexicon([cats, dogs])
    assert lexicon.words[2:7] == ["dogs", "bark", "cats", "dig", "purr"]
    models = {"cats": fit(cats, "add_one", lexicon=lexicon), "dogs": "add_one"}
    comparison = compare(dogs, corpus("cats purr"), smoothers=models)
    assert comparison.scores["cats"].perplexity == pytest.approx(8 / 2)
    assert comparison.scores["dogs"].perplexity == pytest.approx((9 * 7 * 7) ** (1 / 3))
    with pytest.raises(LabError, match="vocabulary of its own"):
        compare(cats, cats, smoothers=[fit(cats, "katz"), fit(dogs, "katz")])
    with pytest.raises(LabError, match="another end_marker"):
        compare(dogs, cats, NgramSettings(end_marker=False), models)


def test_what_is_not_a_probability_never_wins():
    smoothers = [Generous, Broken, "stupid_backoff", "mle", "add_one"]
    comparison = compare(corpus("a b"), corpus("b a"), smoothers=smoothers)
    assert comparison.ranking == ["add_one", "broken", "mle"]
    assert (comparison.winners, comparison.margin) == (["add_one"], ("broken", 1))
    generous, _, stupid, *_ = comparison.results()
    assert "sums to 3.6" in generous["notes"][0]
    assert (stupid["perplexity"], stupid["tokens"]) == (None, 3)
    with pytest.raises(LabError, match="no perplexity"):
        ngram.score(comparison.models["stupid_backoff"], corpus("a"))


def test_an_infinite_result_is_never_the_best():
    train, test = corpus("a b / a b"), corpus("b a z")
    comparison = compare(train, test, smoothers=["mle"])
    assert (comparison.winners, comparison.margin) == ([], None)
    assert ngram.by_order(train, test, smoothers=["mle"]).best("mle") is None
    assert ngram.next_words(comparison, "a").closest is None
    spent = ngram.bits_spent(comparison)
    assert spent.bits["mle"] == {
        "seen n-grams": 0,
        "unseen n-grams": np.inf,
        "unknown words": np.inf,
    }
    assert spent.widest_gap("mle", "mle")[1] == 0


@pytest.mark.parametrize("thing", [len, object(), ngram.Model])
def test_what_is_not_a_model_is_refused(thing):
    with pytest.raises(LabError, match="not a language model"):
        fit(corpus("a b"), thing)


def test_typed_words_are_read_as_the_text_was():
    model = fit(corpus_from_text("I am Sam. I am. Sam I am not."), "mle")
    assert model.probability("am", after=["I"]) == model.probability("AM", after="Sam, I") == 1
    assert ngram.generate(model, ["I"], ngram.SamplingSettings(longest=1)) == [("am",)] * 2
    assert ngram.Block.of(model.counts, "I Sam").column_labels == ["i", "sam"]
    with pytest.raises(LabError, match="makes 2 tokens"):
        model.probability("Sam I")


def test_typed_spaces_and_markers_count():
    letters = corpus_from_text("Of the. Off thin.", Preparation(unit="characters"))
    model = fit(letters, "mle", NgramSettings(order=5))
    assert model.probability("e", "of th") == 1 / 2
    assert model.probability(" ", "Of") == 1 / 2
    toy = load_sample("toy")
    comparison = compare(toy, toy)
    typed = ngram.score_sentence(comparison, "<s> We love Hong Kong </s>")
    assert typed.tokens == ["we", "love", "hong", "kong", "</s>"]
