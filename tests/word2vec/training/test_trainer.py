import math
import subprocess
import sys
from dataclasses import replace
from itertools import cycle

import hypothesis
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmcore import LabError
from lmcore.text import Corpus, Preparation, corpus_from_text, load_sample, read_corpus
from lmcore.word2vec import evaluate, read_questions, save_vectors, small_world_key
from lmcore.word2vec.settings import PRESETS, TrainingSettings
from lmcore.word2vec.training.kernel import learn
from lmcore.word2vec.training.trainer import Trainer, compile_training, train

QUICK = TrainingSettings(dim=12, epochs=2)
GENSIMS = TrainingSettings(window=5, rate=0.025, epochs=5, min_count=5, subsample=1e-3)


@pytest.fixture(scope="module")
def brown(data):
    return read_corpus(data / "brown/train.txt", preparation=Preparation(pretokenized=True))


@pytest.fixture(scope="module")
def men(data):
    return lambda vectors: evaluate(vectors, read_questions(data / "eval/men_3000.txt")).value


def finished(corpus, settings):
    trainer = Trainer(corpus, settings)
    trainer.advance(trainer.total)
    return trainer


def bits(trainer):
    return trainer.word_vectors.tobytes(), trainer.context_vectors.tobytes()


def test_the_vocabulary_and_the_start():
    corpus = Corpus.from_sentences([list("cbacbacd")])
    trainer = Trainer(corpus, TrainingSettings(dim=10, min_count=2, noise_exponent=1))
    assert (trainer.words, trainer.counts.tolist()) == (["c", "a", "b"], [3, 2, 2])
    assert trainer.noise_probability == pytest.approx([3 / 7, 2 / 7, 2 / 7])
    assert trainer.word_vectors.shape == (3, 10)
    assert 0 < abs(trainer.word_vectors).max() <= 0.1
    assert not trainer.context_vectors.any()


@given(
    slices=st.lists(st.integers(0, 700), min_size=1, max_size=8),
    switches=st.tuples(st.booleans(), st.booleans(), st.booleans()),
)
@hypothesis.settings(max_examples=15)
def test_no_slicing_or_stepping_changes_a_bit(tales, variant, slices, switches):
    corpus = tales.select(np.arange(12))
    chosen = dict(zip(("one_context", "one_matrix", "constant_rate"), switches, strict=True))
    chosen["one_matrix"] &= variant["objective"] != "hierarchical"
    settings = replace(QUICK, min_count=2, subsample=0.01, **chosen, **variant)
    trainer, sizes = Trainer(corpus, settings), cycle(slices)
    while not trainer.finished:
        size = next(sizes)
        trainer.advance(size) if size else trainer.step()
    assert bits(trainer) == bits(finished(corpus, settings))


def test_a_sentence_may_be_longer_than_a_batch():
    corpus = Corpus.from_sentences([[*map(str, range(99))] * 500 + ["last", "words"]])
    settings = replace(QUICK, min_count=1)
    trainer = Trainer(corpus, settings)
    while not trainer.finished:
        trainer.advance(9_999)
    assert bits(trainer) == bits(finished(corpus, settings))
    assert trainer.context_vectors[trainer.words.index("last")].any()


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 2},
        {"window": 2},
        {"negatives": 6},
        {"subsample": 0},
        {"noise_exponent": 0},
        {"one_context": True},
        {"one_matrix": True},
        {"constant_rate": True},
        {"method": "cbow"},
        {"objective": "hierarchical"},
        {"objective": "softmax"},
        {"rate": 1, "one_context": True, "dim": np.int64(12), "window": np.int32(3)},
    ],
)
def test_every_setting_matters_and_none_compiles_again(tales, change):
    compile_training()
    assert bits(finished(tales, replace(QUICK, **change))) != bits(finished(tales, QUICK))
    assert len(learn.signatures) == 1


def test_the_rate_falls_linearly_over_the_whole_run(tales):
    for constant, rates in (False, [0.05, 0.025, 0]), (True, [0.05] * 3):
        trainer = Trainer(tales, replace(QUICK, constant_rate=constant))
        for rate in rates:
            assert trainer.rate == pytest.approx(rate)
            trainer.advance(tales.token_count)


def test_the_loss_starts_at_chance_and_falls(tales):
    trainer = Trainer(tales, TrainingSettings(negatives=10))
    assert trainer.chance_loss == pytest.approx(11 * math.log(2))
    assert trainer.advance(200).loss == pytest.approx(trainer.chance_loss, rel=0.02)
    losses = train(tales, TrainingSettings(epochs=30)).losses
    assert len(losses) == 30
    assert losses[0] > losses[9] > losses[19] > losses[29] > 0


def test_intervals_add_up_with_no_loss_of_precision(tales):
    trainer = Trainer(tales, replace(QUICK, epochs=20))
    parts = [trainer.advance(1_000) for _ in range(trainer.total // 1_000 + 1)]
    whole = Trainer(tales, trainer.settings).advance(trainer.total)
    assert sum(part.pairs for part in parts) == whole.pairs
    assert math.fsum(part.total_loss for part in parts) == pytest.approx(
        whole.total_loss, rel=1e-12
    )
    assert trainer.advance(1_000).loss is None


def test_vectors_are_a_centred_copy(tales):
    trainer = Trainer(tales, QUICK)
    trainer.advance(20_000)
    vectors, words = trainer.vectors(), trainer.word_vectors.copy()
    trainer.advance(20_000)
    assert vectors.matrix == pytest.approx(words - words.mean(axis=0))


@pytest.mark.parametrize("sample", ["small_world", "tales"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_diverging_preset_climbs_and_then_stops_while_finite(sample, seed):
    corpus, settings = load_sample(sample), replace(PRESETS["diverge"].settings, seed=seed)
    trainer, losses = Trainer(corpus, settings), []
    while not trainer.finished:
        losses.append(trainer.advance(trainer.total // 50).loss or 0)
    assert trainer.diverged
    assert 0.1 < trainer.position / trainer.total < 1
    assert max(losses) > 3 * trainer.chance_loss
    assert np.isfinite(trainer.vectors().unit).all()
    assert trainer.vectors().diverged
    assert trainer.step() is None
    assert bits(trainer) == bits(finished(corpus, settings))


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("rate", [0.5, 10])
def test_train_says_that_the_rate_is_too_high(tales, rate, threads):
    with pytest.raises(LabError, match=f"rate of {rate} is too high"):
        train(tales, TrainingSettings(rate=rate), threads)


def test_every_variant_can_diverge_and_its_vectors_are_never_saved(tales, variant, tmp_path):
    trainer = finished(tales, TrainingSettings(rate=10, **variant))
    assert trainer.diverged
    assert np.isfinite(trainer.word_vectors).all()
    with pytest.raises(LabError, match="diverged"):
        save_vectors(trainer.vectors(), tmp_path / "vectors.txt")
    assert not any(tmp_path.iterdir())


def test_a_run_that_ends_far_worse_than_chance_has_diverged_too(tales):
    corpus, settings = tales.select(np.arange(200)), PRESETS["diverge"].settings
    runaway = finished(corpus, replace(settings, epochs=100)).position
    trainer = finished(corpus, replace(settings, epochs=runaway // corpus.token_count))
    assert trainer.position == trainer.total
    assert trainer.diverged
    assert trainer.vectors().diverged


@pytest.mark.parametrize(
    ("sentences", "min_count", "message"),
    [
        (["aab"], 3, "No word reaches the minimum count of 3: the most frequent, 'a', has 2"),
        (["a", "b", "a"], None, "No sentence has more than one word"),
        (["ab", "ac"], 2, "no sentence has two words left"),
    ],
)
def test_a_text_with_nothing_to_learn_is_refused(sentences, min_count, message):
    with pytest.raises(LabError, match=message):
        Trainer(Corpus.from_sentences(map(list, sentences)), TrainingSettings(min_count=min_count))


def test_a_costly_run_reports_its_progress_more_often(tales):
    reports = []
    trainer = Trainer(tales, TrainingSettings(objective="softmax", min_count=1, dim=200, window=1))
    trainer.advance(6_000, lambda task, done: reports.append(done))
    assert len(reports) > 1


def test_a_softmax_needs_two_words():
    with pytest.raises(LabError, match="two words to choose between"):
        Trainer(Corpus.from_sentences([list("aaa")]), TrainingSettings(objective="hierarchical"))


def test_training_changes_nothing_in_the_host_process():
    script = """if True:
        import gc, os, sys, threading, warnings, numpy, threadpoolctl
        def state():
            pools = {p["filepath"]: p["num_threads"] for p in threadpoolctl.threadpool_info()}
            tiny = numpy.float32(1e-30) * numpy.float32(1e-10)  # 0 if denormals are flushed
            plain = gc.get_threshold(), gc.isenabled(), gc.get_freeze_count(), numpy.geterr()
            threads = threading.active_count(), sys.getswitchinterval()
            seeds = numpy.random.get_state()[1].tobytes()
            return {**pools, **os.environ, "rest": (tiny, plain, threads, seeds)}
        before = state()
        from lmcore.text import load_sample
        from lmcore.word2vec import TrainingSettings, train
        train(load_sample("tales"), TrainingSettings(epochs=6), threads=2)
        after = state()
        print([key for key in before if before[key] != after[key]])
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_hundred_words_train_with_an_honest_note(tales):
    words = [word for sentence in tales.sentences() for word in sentence][:100]
    training = train(corpus_from_text(" ".join(words)))
    assert set(training.vectors.words) == set(words)
    assert training.losses[-1] < 0.6 * training.losses[0]
    assert "only 100 words" in training.notes[0]


def test_notes_say_when_settings_leave_little_and_are_silent_otherwise():
    assert "leave only" in Trainer(load_sample("toy"), PRESETS["classic"].settings).notes[-1]
    assert Trainer(load_sample("small_world")).notes == []


@pytest.mark.parametrize(("seed", "threads"), [(1, 1), (2, 1), (3, 2), (4, 8)])
def test_the_defaults_learn_the_small_world(seed, threads):
    training = train(load_sample("small_world"), TrainingSettings(seed=seed), threads)
    score = evaluate(training.vectors, small_world_key().analogies)
    assert score.coverage == 1
    assert score.value >= 0.9


def test_every_variant_learns_the_small_world(variant):
    settings = TrainingSettings(dim=32, epochs=8, **variant)
    vectors = train(load_sample("small_world"), settings, threads=2).vectors
    assert evaluate(vectors, small_world_key().analogies).value >= 0.9


@pytest.mark.parametrize(("threads", "least"), [(1, 0.53), (2, 0.49)])
def test_the_defaults_agree_with_people_on_brown(brown, men, threads, least):
    assert men(train(brown, threads=threads).vectors) >= least


@pytest.mark.parametrize(
    ("change", "gensims"),  # gensim 4.4's, with the mean vector subtracted
    [({"method": "cbow", "rate": 0.05}, 0.283), ({"objective": "hierarchical"}, 0.351)],
)
def test_the_variants_have_gensims_quality(brown, men, change, gensims):
    assert men(train(brown, replace(GENSIMS, **change)).vectors) >= gensims - 0.02


def test_gensims_settings_give_gensims_quality(brown, men):
    trainer = finished(brown, GENSIMS)
    uncentred = trainer.vectors().with_matrix(trainer.word_vectors)
    assert men(uncentred) >= 0.215 - 0.02  # gensim 4.4's skip-gram at its defaults


def test_the_defaults_find_the_queen_in_the_fairy_tales(data):
    corpus = read_corpus(*sorted((data / "books/fairy_tales").glob("*.txt")))
    assert train(corpus).vectors.analogy("man", "woman", "king", "queen").expected_rank <= 3
