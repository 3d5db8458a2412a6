import math

import numpy as np
import pytest

from lmcore import LabError
from lmcore.text import Corpus, load_sample
from lmcore.word2vec import Trainer, TrainingSettings
from lmcore.word2vec.pmi import compare_with_pmi, count_pairs


def test_shifted_pmi_by_hand():
    corpus = Corpus.from_sentences([["a", "b"], ["a", "b"], ["a", "c"]])
    trainer = Trainer(
        corpus, TrainingSettings(window=1, negatives=2, subsample=0, noise_exponent=0)
    )
    a, b = np.array([0]), np.array([1])
    plain = count_pairs(trainer, as_trained=False)
    assert plain.counts.tolist() == [[0, 2, 1], [2, 0, 0], [1, 0, 0]]
    # P(a | b) = 1, and a is the context in 3 of the 6 pairs.
    assert plain.shifted_pmi(b, a) == pytest.approx(math.log(1 / (3 / 6)) - math.log(2))
    # With an exponent of 0, each of the 3 words is as likely a negative.
    assert count_pairs(trainer).shifted_pmi(b, a) == pytest.approx(math.log(3) - math.log(2))


def test_dot_products_come_to_match_shifted_pmi():
    trainer = Trainer(load_sample("small_world"), TrainingSettings(epochs=6))
    pairs = count_pairs(trainer)
    assert compare_with_pmi(trainer, pairs).correlation is None
    trainer.advance(trainer.total)
    comparison = compare_with_pmi(trainer, pairs)
    assert comparison.correlation > 0.9
    assert np.median(np.abs(comparison.dots - comparison.shifted_pmi)) < 0.4


@pytest.mark.parametrize("other", [{"method": "cbow"}, {"objective": "hierarchical"}])
def test_other_models_are_not_held_to_pmi(other):
    with pytest.raises(LabError, match="only for skip-gram"):
        count_pairs(Trainer(load_sample("toy"), TrainingSettings(**other)))
