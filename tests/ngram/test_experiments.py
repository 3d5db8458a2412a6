import numpy as np
import pytest

from lmcore import LabError, ngram
from lmcore.ngram import NgramSettings, compare
from lmcore.text import Corpus
from tests.corpora import corpus


def test_each_order_matches_a_comparison_made_from_scratch(tales):
    curves = ngram.by_order(*tales)
    for order in range(1, 6):
        for name, score in compare(*tales, NgramSettings(order=order)).scores.items():
            assert curves.perplexities[name][order - 1] == pytest.approx(score.perplexity)


def test_more_text_is_better_because_every_point_shares_one_vocabulary(tales):
    curves = ngram.by_training_size(*tales)
    assert curves.values[-1] == tales[0].token_count
    for name in ("add_one", "kneser_ney"):
        assert (np.diff(curves.perplexities[name]) < 0).all()
    assert curves.perplexities["katz"][-1] == pytest.approx(
        compare(*tales).scores["katz"].perplexity
    )


def test_a_parameter_curve_passes_through_the_default(tales):
    comparison = compare(*tales)
    curves = ngram.by_parameter(comparison.test, "add_one", comparison.settings)
    at_one = curves.perplexities["add_one"][curves.values.index(1)]
    assert at_one == comparison.scores["add_one"].perplexity
    with pytest.raises(LabError, match="no parameter"):
        ngram.by_parameter(comparison.test, "good_turing", comparison.settings)


def test_tuning_on_the_training_text_alone_helps_on_the_test_text(tales):
    tuned = ngram.tune(tales[0], smoothers=["add_one", "good_turing"])
    assert set(tuned.changes()) == {"add_k"}
    before, after = (
        compare(*tales, settings).scores["add_one"] for settings in (NgramSettings(), tuned)
    )
    assert after.perplexity < before.perplexity * 0.7


def test_a_fitted_model_is_tuned_as_its_class_is(tales):
    tuned = ngram.tune(tales[0], smoothers={"mine": ngram.fit(tales[0], "add_one")})
    assert tuned == ngram.tune(tales[0], smoothers=["add_one"]) != NgramSettings()


def test_the_bootstrap_interval_matches_the_normal_approximation():
    # One-word sentences all have two tokens, so cross-entropy is a plain mean over sentences.
    words = np.random.default_rng(0).choice(list("abc"), (400, 1), p=[0.6, 0.3, 0.1]).tolist()
    text = Corpus.from_sentences(words)
    comparison = compare(text, text, smoothers=["add_one"])
    per_sentence = comparison.scores["add_one"].bits.reshape(-1, 2).mean(axis=1)
    interval = ngram.bootstrap(comparison).interval("add_one")
    half_width = np.log2(interval.high / interval.low) / 2
    assert half_width == pytest.approx(1.96 * per_sentence.std() / 400**0.5, rel=0.1)


def test_pairing_finds_a_difference_that_separate_intervals_hide(tales):
    resampled = ngram.bootstrap(compare(*tales, smoothers=["mle", "absolute", "kneser_ney"]))
    assert resampled.interval("absolute").low < resampled.interval("kneser_ney").high
    assert resampled.difference("absolute", "kneser_ney").low > 0
    assert not resampled.difference("absolute", "absolute").excludes_zero
    assert "mle" not in resampled.perplexities


def test_too_few_sentences_to_resample():
    with pytest.raises(LabError, match="at least 10 test sentences"):
        ngram.bootstrap(compare(corpus("a b"), corpus("a b")))


def test_no_fixed_share_is_called_best_when_the_automatic_one_beats_it(tales):
    comparison = compare(*tales)
    curves = ngram.by_parameter(comparison.test, "linear", NgramSettings(linear_share=0.4))
    assert curves.automatic == comparison.scores["linear"].perplexity
    assert curves.automatic < min(curves.perplexities["linear"])
    assert curves.best("linear") is None
    assert ngram.tune(tales[0], NgramSettings(linear_share=0.4), ["linear"]).linear_share is None
