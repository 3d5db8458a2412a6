import tracemalloc

import pytest

from lmcore import LabError
from lmcore.text import Corpus, load_sample
from lmcore.word2vec import LossProbe, Trainer, TrainingSettings, warm_up
from lmcore.word2vec.training.costs import dot_products_per_pair, memory_needed


def test_dot_products_counted_by_hand():
    corpus = Corpus.from_sentences([list("aaaabbcd")])  # paths of 1, 2, 3 and 3 nodes
    counted = dot_products_per_pair(corpus, TrainingSettings(negatives=2, subsample=0))
    assert counted == {"negatives": 3, "hierarchical": (4 + 2 * 2 + 3 + 3) / 8, "softmax": 4}


@pytest.mark.parametrize(
    ("sample", "change"),
    [
        ("tales", {"dim": 1000, "min_count": 1}),
        ("tales", {"objective": "hierarchical", "method": "cbow", "min_count": 1}),
        ("tales", {"objective": "softmax", "dim": 16, "min_count": 1}),
        ("small_world", {"window": 50, "negatives": 50, "subsample": 0}),
    ],
)
def test_the_memory_estimate_covers_a_run_without_much_to_spare(sample, change):
    corpus, settings = load_sample(sample), TrainingSettings(epochs=1, **change)
    warm_up()
    tracemalloc.start()
    try:
        trainer = Trainer(corpus, settings)
        trainer.preview()
        trainer.advance(min(40_000, trainer.total // 4))
        LossProbe(trainer, corpus).measure()
        trainer.vectors().neighbours("the")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < memory_needed(corpus, settings) < 4 * peak


def test_too_much_memory_is_refused(tales):
    settings = TrainingSettings(dim=1000, min_count=1)
    Trainer(tales, settings, memory_limit=100 * 10**6)
    with pytest.raises(LabError, match=r"1,000 dimensions need about \d+ MB.* limit is 10 MB"):
        Trainer(tales, settings, memory_limit=10 * 10**6)
    with pytest.raises(LabError, match="on several threads"):
        Trainer(tales, settings, threads=2, memory_limit=100 * 10**6)


def test_the_full_softmax_refuses_many_words_and_names_a_minimum_count_that_fits():
    words = [f"w{n}" for n in range(5_001)]
    corpus = Corpus.from_sentences([words, words, words[:100]])
    with pytest.raises(LabError, match=r"at most 5,000 words.* has 5,001.* minimum count to 3\."):
        Trainer(corpus, TrainingSettings(objective="softmax", min_count=1))
    assert len(Trainer(corpus, TrainingSettings(objective="softmax", min_count=3)).words) == 100
