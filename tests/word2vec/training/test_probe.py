import math

import pytest

from lmcore.text import Corpus, load_sample
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.probe import LossProbe
from lmcore.word2vec.training.trainer import Trainer, train


def test_an_untrained_model_is_at_chance_and_one_window_barely_moves_it():
    corpus = load_sample("tales")
    trainer = Trainer(corpus)
    probe = LossProbe(trainer, corpus)
    assert probe.measure() == pytest.approx(6 * math.log(2))
    trainer.step()
    assert probe.measure() == pytest.approx(6 * math.log(2), rel=0.01)


@pytest.mark.parametrize("change", [{}, {"one_context": True, "one_matrix": True, "negatives": 9}])
def test_the_probe_measures_what_training_does(change):
    corpus = load_sample("small_world")
    trainer = Trainer(corpus, TrainingSettings(epochs=6, **change))
    trainer.advance(trainer.total)
    last_epoch = trainer.epoch_losses[-1].loss
    assert LossProbe(trainer, corpus).measure() == pytest.approx(last_epoch, rel=0.08)


def test_each_variant_starts_at_chance_and_its_probe_agrees_with_training(tales, variant):
    seen, unseen = tales.split(0.5, seed=1)
    trainer = Trainer(seen, TrainingSettings(dim=16, epochs=15, min_count=10, **variant))
    assert trainer.advance(1_000).loss == pytest.approx(trainer.chance_loss, rel=0.04)
    trainer.advance(trainer.total)
    loss = LossProbe(trainer, seen).measure()
    assert loss == pytest.approx(trainer.epoch_losses[-1].loss, rel=0.03)
    assert loss < LossProbe(trainer, unseen).measure() < trainer.chance_loss


@pytest.mark.parametrize(
    ("objective", "chance"),
    [
        ("negatives", 6 * math.log(2)),
        ("hierarchical", 1.75 * math.log(2)),
        ("softmax", math.log(4)),
    ],
)
def test_the_chance_loss_by_hand(objective, chance):
    corpus = Corpus.from_sentences([list("aaaabbcd")])  # paths of 1, 2, 3 and 3 nodes
    trainer = Trainer(corpus, TrainingSettings(objective=objective, subsample=0))
    assert trainer.chance_loss == pytest.approx(chance)


def test_held_out_loss_turns_up_as_a_small_text_is_memorised():
    seen, unseen = load_sample("tales").split(0.1, seed=1)
    trainer = Trainer(seen, TrainingSettings(epochs=50))
    probes, curves = [LossProbe(trainer, seen), LossProbe(trainer, unseen)], []
    while not trainer.finished:
        trainer.advance(seen.token_count)
        curves.append([probe.measure() for probe in probes])
    training, held_out = zip(*curves, strict=True)
    assert held_out[0] == pytest.approx(training[0], rel=0.05)
    assert training[-1] < training[0] - 0.3
    assert held_out[-1] > min(held_out) + 0.3
    assert probes[1].measure() == held_out[-1]
    assert (
        trainer.vectors().matrix.tobytes() == train(seen, trainer.settings).vectors.matrix.tobytes()
    )


def test_a_text_of_unknown_words_has_no_loss():
    trainer = Trainer(load_sample("toy"))
    trainer.advance(100)
    assert math.isnan(LossProbe(trainer, Corpus.from_sentences([["yak", "gnu"]])).measure())
