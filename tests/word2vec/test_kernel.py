import os
import subprocess
import sys

import numpy as np
import pytest

from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.kernel import RUNAWAY, learn
from lmcore.word2vec.training.sampling import Windows
from lmcore.word2vec.training.weights import Schedule, Scratch, Weights, target_slots

RATE = 0.25


def random_model(dim, one_matrix=False):
    model = Weights.untrained(20, TrainingSettings(dim=dim, one_matrix=one_matrix))
    random = np.random.default_rng(dim)
    for matrix in model.matrices:
        matrix[:, :dim] = random.normal(0, dim**-0.25, (20, dim))
    return model


def learn_window(model, neighbours, targets):
    settings = TrainingSettings(dim=model.words.shape[1], negatives=len(targets) - 1)
    windows = Windows(
        centres=np.zeros(1, np.int64),
        spans=np.zeros((1, 2), np.int64),
        sizes=np.array([len(neighbours)], np.int64),
        neighbours=np.array([neighbours], np.uint32),
        targets=np.full((1, target_slots(settings)), targets[0], np.uint32),
    )
    windows.targets[0, : len(targets)] = targets
    scratch = Scratch.empty(settings)
    return *learn(model, windows, Schedule(RATE, 0.0, 1), 0, scratch), scratch


def textbook_loss(words, contexts, neighbours, targets):
    centre, *negatives = targets
    total = 0
    for w in words[neighbours]:
        total -= np.log(1 / (1 + np.exp(-w @ contexts[centre])))
        total -= sum(np.log(1 / (1 + np.exp(w @ contexts[n]))) for n in negatives if n != centre)
    return total


def numerical_gradient(loss, matrix):
    gradient, nudge = np.zeros_like(matrix), 1e-5
    for cell in np.ndindex(matrix.shape):
        matrix[cell] += nudge
        above = loss()
        matrix[cell] -= 2 * nudge
        gradient[cell] = (above - loss()) / (2 * nudge)
        matrix[cell] += nudge
    return gradient


@pytest.mark.parametrize(
    ("dim", "neighbours", "targets", "one_matrix"),
    [
        pytest.param(2, [0], [1, 2], False, id="one pair"),
        pytest.param(33, [0, 1, 2], [3, 4, 5, 6, 7, 8], False, id="a full group"),
        pytest.param(16, list(range(10)), list(range(5, 18)), False, id="three groups"),
        pytest.param(7, [0, 1, 0], [0, 2, 2, 3, 4, 5, 2], False, id="repeated words"),
        pytest.param(7, [0, 1], [2, 3, 2, 4], False, id="a negative that is the centre"),
        pytest.param(20, [0, 1, 0], [2, 3, 4, 5, 6, 7, 8], True, id="one matrix"),
        pytest.param(20, [0], [1, 0, 2], True, id="one matrix, a word against itself"),
    ],
)
def test_the_update_is_a_step_down_the_numerical_gradient(dim, neighbours, targets, one_matrix):
    model = random_model(dim, one_matrix)
    before = [matrix[:, :dim].astype(float) for matrix in model.matrices]

    def loss():
        return textbook_loss(before[0], before[-1], neighbours, targets)

    done, reported_loss, pairs, _ = learn_window(model, neighbours, targets)
    assert (done, pairs) == (1, len(neighbours))
    assert reported_loss == pytest.approx(loss(), rel=1e-5)
    for old, new in zip(before, model.matrices, strict=True):
        assert new[:, :dim] == pytest.approx(old - RATE * numerical_gradient(loss, old), abs=1e-5)
        assert not new[:, dim:].any()


def test_the_sigmoid_is_right_to_a_millionth_and_the_loss_never_overflows():
    for x in [*np.linspace(-25, 25, 401), -900, 900]:
        model = Weights.untrained(3, TrainingSettings(dim=2))
        model.words[0, :2], model.contexts[1, :2] = (1, 0), (x, 0)
        _, loss, _, scratch = learn_window(model, [0], [1, 2])
        assert scratch.sigmoids[0, 0] == pytest.approx((1 + np.tanh(x / 2)) / 2, abs=1e-6)
        assert loss == pytest.approx(np.logaddexp(0, -x) + np.log(2), rel=1e-6)


@pytest.mark.parametrize("score", [2 * RUNAWAY, -2 * RUNAWAY, np.inf, np.nan])
def test_a_window_that_has_run_away_changes_nothing(score):
    model = random_model(4)
    model.words[1, :4], model.contexts[9, :4] = (1, 0, 0, 0), (score, 0, 0, 0)
    before = model.copy()
    assert learn_window(model, [0, 1], [2, 3, 4, 5, 6, 7, 8, 9])[0] == 0
    np.testing.assert_array_equal(model, before)


def test_it_trains_with_no_modern_instructions_and_nowhere_to_save_code():
    # This locator serves only notebook cells, so numba finds no folder for the kernel.
    bare = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    script = (
        "from lmcore.text import load_sample; from lmcore.word2vec import train;"
        "losses = train(load_sample('toy')).losses; print(losses[-1] / losses[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", script], env=os.environ | bare)
    assert float(output) < 0.7
