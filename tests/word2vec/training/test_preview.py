import dataclasses

import numpy as np
import pytest

from lmcore.text import Corpus, load_sample
from lmcore.word2vec.settings import PRESETS, TrainingSettings
from lmcore.word2vec.training.trainer import Trainer

SMALL = {"dim": 20, "epochs": 4, "min_count": 20}


def state(trainer):
    matrices = trainer.word_vectors.tobytes(), trainer.context_vectors.tobytes()
    return matrices, trainer.position, trainer.diverged, list(trainer.epoch_losses)


def assert_same(step, other):
    first, second = (dataclasses.asdict(s) | {"note": ""} for s in (step, other))
    np.testing.assert_equal(first, second)


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_a_preview_shows_movement_at_any_time_and_changes_nothing(tales, variant, share):
    trainer = Trainer(tales, TrainingSettings(**SMALL, **variant))
    trainer.advance(share * trainer.total)
    before = state(trainer)
    steps = [trainer.preview(skip) for skip in (0, 1, 2_000)]
    assert state(trainer) == before
    assert trainer.position <= steps[0].position < steps[1].position < steps[2].position
    for step in steps:
        assert abs(step.dots).max() > 0.01
        assert (step.words_after != step.words_before).any()
        assert (step.note == "") == (share == 0.5)
    assert (steps[0].rate == trainer.settings.rate) == (share == 1)


def test_a_preview_is_the_step_that_the_run_goes_on_to_take(tales, variant):
    trainer = Trainer(tales, TrainingSettings(**SMALL, **variant))
    early = trainer.preview()
    assert "a copy has been trained" in early.note
    first = trainer.preview(warm=False)
    assert not first.dots.any()
    assert_same(first, trainer.step())
    trainer.advance(early.position - trainer.position)
    assert_same(early, trainer.step())
    assert_same(trainer.preview(), trainer.step())


@pytest.mark.parametrize("share", [0, 1])
def test_a_run_at_rest_opens_on_a_pair_that_is_both_pulled_and_pushed(tales, share):
    trainer = Trainer(tales)
    trainer.advance(share * trainer.total)
    step = trainer.preview()
    pulled, pushed = step.probabilities[:, 0] < 0.8, step.probabilities[:, 1:] > 0.2
    closer = step.dots_after[:, 0] > step.dots[:, 0]
    assert (pulled & closer & (pushed.sum(axis=1) >= 2))[step.clearest_row]
    assert len(step.neighbours) >= 3


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
@pytest.mark.parametrize("sample", ["small_world", "workplace"])
def test_the_first_target_shown_moves_towards_its_true_context(sample, method):
    step = Trainer(load_sample(sample), TrainingSettings(method=method)).preview()
    plane = step.plane(step.clearest_row)
    assert (plane.word_after - plane.word_before) @ plane.contexts_before[0] > 0


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
def test_an_untrained_full_softmax_opens_on_a_distribution_that_is_not_flat(method):
    trainer = Trainer(
        load_sample("small_world"), TrainingSettings(method=method, objective="softmax")
    )
    assert trainer.preview().probabilities.max() > 2 / len(trainer.words)


def test_a_preview_can_be_taken_at_another_rate(tales):
    trainer = Trainer(tales, TrainingSettings(**SMALL))
    step, larger = trainer.preview(), trainer.preview(rate=0.5)
    assert larger.steps == pytest.approx(step.steps * 0.5 / step.rate, rel=1e-5)


def test_a_diverged_run_shows_the_window_that_stopped_it(tales):
    trainer = Trainer(tales, PRESETS["diverge"].settings)
    trainer.advance(trainer.total)
    step = trainer.preview()
    assert (step.position, abs(step.dots).max() > 1_000) == (trainer.position, True)
    assert (step.words_after == step.words_before).all()
    assert "run away" in step.note
    assert all(trainer.preview(skip).note for skip in range(20))


def test_there_is_no_preview_where_subsampling_leaves_no_pair(tales):
    assert Trainer(tales, TrainingSettings(subsample=1e-15, epochs=1)).preview() is None


@pytest.mark.parametrize("warm", [False, True])
def test_the_plane_keeps_lengths_and_dot_products_exact(tales, variant, warm):
    step = Trainer(tales, TrainingSettings(**SMALL, **variant)).preview(warm=warm)
    row = len(step.words) - 1
    plane = step.plane(row)
    assert plane.word_before == pytest.approx([np.linalg.norm(step.words_before[row]), 0], abs=1e-6)
    assert plane.contexts_before @ plane.word_before == pytest.approx(step.dots[row], abs=1e-5)
    assert plane.contexts_after @ plane.word_after == pytest.approx(step.dots_after[row], abs=1e-5)


def test_the_path_names_the_words_on_each_side_of_each_fork():
    corpus = Corpus.from_sentences([["c", "a"], ["a"] * 7 + ["b"] * 4 + ["c", "d"]])
    settings = TrainingSettings(objective="hierarchical", subsample=0)
    step = Trainer(corpus, settings).preview(warm=False)
    assert (step.centre, step.contexts) == ("c", ["node 0", "node 1", "node 2"])
    assert step.path == [
        (0, 0, (3, ["b", "c", "d"]), (1, ["a"])),
        (1, 0, (2, ["c", "d"]), (1, ["b"])),
        (2, 1, (1, ["c"]), (1, ["d"])),
    ]
    assert step.labels.tolist() == [0, 0, 1]
