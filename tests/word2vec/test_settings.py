import subprocess
import sys

import pytest

from lmcore import LabError
from lmcore.text import Corpus, load_sample
from lmcore.word2vec.settings import PRESETS, TrainingSettings


def text_of(tokens):
    return Corpus.from_sentences([["a", "b"] * (tokens // 2)])


@pytest.mark.parametrize(
    ("tokens", "epochs", "min_count", "threshold"),
    [(100, 95, 1, 0.5), (100_000, 24, 5, 5e-4), (1_000_000, 15, 5, 1e-4)],
)
def test_automatic_settings_follow_the_size(tokens, epochs, min_count, threshold):
    settings = TrainingSettings().resolved(text_of(tokens))
    assert (settings.epochs, settings.min_count, settings.subsample) == (
        epochs,
        min_count,
        threshold,
    )


def test_only_a_long_and_varied_text_gets_a_wide_window():
    def automatic(words, times, **chosen):
        corpus = Corpus.from_sentences([[f"w{n}" for n in range(words)]] * times)
        settings = TrainingSettings(**chosen).resolved(corpus)
        return settings.window, settings.epochs

    assert automatic(10_000, 50) == (15, 13)
    assert automatic(10_000, 50, method="cbow") == (15, 17)
    assert automatic(10_000, 50, window=7) == (7, 17)
    assert automatic(5_000, 100) == (5, 17)
    assert automatic(2_000, 50) == (5, 24)


def test_the_automatic_minimum_count_spares_a_text_of_rare_words():
    twice_each = Corpus.from_sentences([[f"w{n}" for n in range(2_000)]] * 2)
    assert TrainingSettings().resolved(twice_each).min_count == 2


def test_chosen_settings_stay_as_they_are():
    chosen = TrainingSettings(window=3, epochs=2, min_count=9, subsample=0)
    assert chosen.resolved(load_sample("toy")) == chosen


@pytest.mark.parametrize(
    "wrong",
    [{"dim": 0}, {"window": 2.5}, {"rate": float("nan")}, {"epochs": 0}, {"noise_exponent": 2}],
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(LabError, match="must be a"):
        TrainingSettings(**wrong)


def test_the_tree_of_hierarchical_softmax_needs_a_matrix_of_its_own():
    with pytest.raises(LabError, match="needs two matrices"):
        TrainingSettings(objective="hierarchical", one_matrix=True)


def test_the_classic_exercise():
    assert PRESETS["classic"].settings == TrainingSettings(
        dim=100,
        window=5,
        negatives=10,
        rate=0.1,
        epochs=5,
        min_count=3,
        subsample=1e-4,
        one_context=True,
        one_matrix=True,
        constant_rate=True,
    )


def test_an_untrained_model_needs_no_compiler():
    script = (
        "import sys; from lmcore.text import load_sample; import lmcore.word2vec as w;"
        "text = load_sample('toy'); trainer = w.Trainer(text); trainer.vectors();"
        "w.LossProbe(trainer, text).measure(); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
