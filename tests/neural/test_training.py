import os
import subprocess
import sys

import numpy as np
import pytest
from threadpoolctl import threadpool_info

from lmcore import LabError, neural, ngram
from lmcore.neural import Examples, NetworkTrainer, NeuralSettings
from lmcore.neural.batches import Batches
from lmcore.ngram import NgramSettings
from lmcore.text import Corpus, Preparation, load_sample, read_corpus

QUICK = NeuralSettings(epochs=2, sampled=64)


def finished(trainer, slices=(10**9,)):
    while not trainer.finished:
        for tokens in slices:
            trainer.advance(tokens)
    return trainer


def same(one, other):
    return all(np.array_equal(a, b) for a, b in zip(one.net, other.net, strict=True))


def test_a_seed_gives_one_network_however_the_run_is_sliced(examples):
    whole = finished(NetworkTrainer(examples, QUICK))
    sliced = finished(NetworkTrainer(examples, QUICK), (1, 700, 33, 2500))
    reseeded = finished(NetworkTrainer(examples, NeuralSettings(epochs=2, sampled=64, seed=2)))
    assert same(whole, sliced) and whole.held_out == sliced.held_out
    assert not same(whole, reseeded)


def test_an_epoch_reads_every_example_and_samples_words_by_their_chances(examples):
    batches = Batches(examples, NeuralSettings(batch=1, sampled=64).resolved(1, 1))
    steps = batches.steps(0, 10**6)
    assert sorted(steps.targets.ravel()) == sorted(examples.targets)
    assert (np.diff(steps.samples[:, :, 0].astype(int)) > 0).all()  # No word is drawn twice.
    shares = np.bincount(steps.samples.ravel()) / len(steps.samples)
    assert shares == pytest.approx(np.exp(steps.log_chance), abs=0.03)
    assert shares[0] == 1 and shares[-1] < 0.1


def test_held_out_sentences_are_learnt_by_neither_model():
    sentences = [[f"w{n}", f"w{n}", f"w{n}"] for n in range(100)]
    examples = Examples(ngram.count(Corpus.from_sentences(sentences)))
    is_word = examples.held_out.words != examples.counts.lexicon.end
    assert (len(examples), len(examples.held_out)) == (96 * 4, 4 * 4)
    assert examples.shortlist.is_rare(examples.held_out.words[is_word]).all()
    assert examples.held_out_by_counting[is_word].max() < 0.01


def test_the_epoch_that_is_best_on_held_out_text_is_kept(examples):
    trainer = finished(NetworkTrainer(examples, neural.PRESETS["overfit"].settings))
    best = min(trainer.held_out)
    assert trainer.held_out[trainer.kept_epoch - 1] == best < trainer.held_out[-1] / 2
    kept = trainer.result().model.probabilities(examples.held_out)
    assert np.exp(-np.log(kept).mean()) == pytest.approx(best)
    assert f"after epoch {trainer.kept_epoch} of 12 is kept" in trainer.result().notes[0]


def test_the_test_text_decides_nothing(tales):
    train, test = tales
    one, other = (neural.Race.of(train, text, settings=QUICK).finish() for text in (test, train))
    assert same(one.model, other.model)
    assert one.trained.mixture.weight == other.trained.mixture.weight
    assert same(one.model, neural.train(train, settings=QUICK).model)


@pytest.mark.parametrize("decay", [0.0, 10.0])
def test_a_diverged_run_gives_no_model(examples, decay):
    with pytest.raises(LabError, match="diverged"):
        neural.train(examples.counts, settings=NeuralSettings(rate=1.0, epochs=3, decay=decay))


def test_a_diverged_trainer_gives_no_result(examples):
    trainer = finished(NetworkTrainer(examples, neural.PRESETS["diverge"].settings))
    with pytest.raises(LabError, match="diverged"):
        trainer.result()


def test_training_leaves_the_processs_threads_alone(examples):
    before = threadpool_info()
    neural.train(examples.counts, settings=QUICK)
    assert before == threadpool_info()[: len(before)]


@pytest.mark.parametrize(
    "sentences",
    [[["a"]], [["a", "b", "c"]], [["a"], ["b"]], [["a"] * 500], [["a", "b"] * 200, ["b"]] * 2],
    ids=["one word", "one sentence", "no repeats", "one type", "huge sentences"],
)
def test_any_text_gives_a_proper_model(sentences):
    trained = neural.train(Corpus.from_sentences(sentences), NgramSettings(order=3))
    for model in trained.model, trained.mixture:
        assert model.row([]).sum() == pytest.approx(1) and model.row([]).min() > 0
    assert bool(trained.held_out) != ("No sentence could be held out" in str(trained.notes))


def test_the_network_is_sized_to_the_text():
    short, long = NeuralSettings().resolved(5_000, 400), NeuralSettings().resolved(10**7, 20_000)
    assert short.hidden < long.hidden and short.epochs > long.epochs > 0
    assert short.dropout > long.dropout and short.decay > long.decay
    chosen = NeuralSettings(dropout=0.0, epochs=50).resolved(5_000, 400)
    assert (chosen.dropout, chosen.epochs, chosen.hidden) == (0, 50, short.hidden)


def test_it_learns_what_only_the_whole_history_can_tell():
    """The third word is "same" if the first two are: no sum of their separate effects says that."""
    rows = [[a, b, "same" if a == b else "different"] for a in "xy" for b in "xy"] * 100
    model = neural.train(Corpus.from_sentences(rows), NgramSettings(order=3)).model
    assert min(model.probability(word, after=history) for *history, word in rows[:4]) > 0.9


def test_characters_are_modelled_about_as_well_as_by_counting():
    train, test = ngram.split(load_sample("french", Preparation(unit="characters")))
    trained = neural.train(train, NgramSettings(order=4))
    counting, network = (ngram.score(m, test) for m in (trained.mixture.counting, trained.model))
    assert network.perplexity < 1.15 * counting.perplexity


def test_on_brown_it_beats_kneser_ney(data):
    as_is, settings = Preparation(pretokenized=True), NgramSettings(order=5)
    train, test = (
        read_corpus(data / f"brown/{n}.txt", preparation=as_is) for n in ("train", "test")
    )
    trained = neural.train(train, settings)
    models = [trained.mixture.counting, trained.model, trained.mixture]
    counting, network, mixture = ngram.compare(train, test, settings, models).scores.values()
    assert counting.perplexity == pytest.approx(431.1, abs=0.05)
    assert network.perplexity <= 405 and mixture.perplexity <= 335
    assert network.perplexity_known < counting.perplexity_known


def test_a_seed_gives_one_network_from_newly_compiled_code_and_from_saved_code(tmp_path):
    script = (
        "import zlib; from lmcore import neural; from lmcore.text import load_sample;"
        "model = neural.train(load_sample('french')).model;"
        "print([zlib.crc32(array) for array in model.net])"
    )
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (subprocess.check_output([sys.executable, "-c", script], env=env) for _ in "12")
    assert first == second
