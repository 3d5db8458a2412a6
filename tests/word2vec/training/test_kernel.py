import os
import subprocess
import sys

import numpy as np
import pytest

from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training.huffman import huffman_paths
from lmcore.word2vec.training.kernel import learn
from lmcore.word2vec.training.weights import RUNAWAY, Recipe, Scratch, Weights
from lmcore.word2vec.training.windows import Contexts, Windows

RATE, WORDS = 0.25, 20
METHODS = pytest.mark.parametrize("cbow", [False, True], ids=["skip-gram", "CBOW"])


def random_model(dim, one_matrix=False):
    model = Weights.untrained(WORDS, TrainingSettings(dim=dim, one_matrix=one_matrix))
    random = np.random.default_rng(dim)
    for matrix in model.matrices:
        matrix[:, :dim] = random.normal(0, dim**-0.25, (WORDS, dim))
    return model


def with_negatives(centre, *negatives):
    contexts = Contexts.empty(1, 1 + len(negatives))
    contexts.ids[0, : 1 + len(negatives)] = centre, *negatives
    contexts.signs[0, : 1 + len(negatives)] = 1, *(-int(word != centre) for word in negatives)
    return contexts


def learn_window(model, neighbours, contexts, row=0, cbow=False, full_softmax=False):
    """The kernel's tables start dirty, as earlier windows would have left them."""
    windows = Windows(
        places=np.zeros(1, np.int64),
        centres=np.zeros(1, np.uint32),
        spans=np.zeros((1, 2), np.int64),
        sizes=np.array([len(neighbours)], np.uint32),
        neighbours=np.array([neighbours], np.uint32),
        lists=np.array([row], np.uint32),
        contexts=contexts,
    )
    work = Scratch.empty(model.words.shape[1], len(neighbours), contexts.signs.shape[1])
    work.scores[:], work.probabilities[:], work.steps[:] = 9, 0.9, 0.9
    recipe = Recipe(RATE, 0.0, 1, cbow, len(contexts.sizes) == 1, full_softmax)
    return *learn(model, windows, recipe, 0, work), work


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def numerical_gradient(loss, matrix):
    gradient, nudge = np.zeros_like(matrix), 1e-5
    for cell in np.ndindex(matrix.shape):
        matrix[cell] += nudge
        above = loss()
        matrix[cell] -= 2 * nudge
        gradient[cell] = (above - loss()) / (2 * nudge)
        matrix[cell] += nudge
    return gradient


def check_the_gradient(model, dim, loss_of_pair, neighbours, contexts, cbow, **options):
    before = [matrix[:, :dim].astype(float) for matrix in model.matrices]

    def loss():
        rows = before[0][neighbours]
        return sum(loss_of_pair(w, before[-1]) for w in ([rows.mean(axis=0)] if cbow else rows))

    done, reported, pairs, _ = learn_window(model, neighbours, contexts, cbow=cbow, **options)
    assert (done, pairs) == (1, 1 if cbow else len(neighbours))
    assert reported == pytest.approx(loss(), rel=1e-5)
    for old, new in zip(before, model.matrices, strict=True):
        # Each of CBOW's n neighbours takes the mean's whole step, which is n times its own share.
        rate = RATE * len(neighbours) if cbow and new is model.words else RATE
        assert new[:, :dim] == pytest.approx(old - rate * numerical_gradient(loss, old), abs=1e-5)
        assert not new[:, dim:].any()


def sampled_loss(centre, *negatives):
    def loss(w, c):
        pushed = [sigmoid(-w @ c[word]) for word in negatives if word != centre]
        return -np.log([sigmoid(w @ c[centre]), *pushed]).sum()

    return loss


@METHODS
@pytest.mark.parametrize(
    ("dim", "neighbours", "words"),
    [
        pytest.param(2, [0], [1, 2], id="one pair"),
        pytest.param(33, [0, 1, 2], [3, 4, 5, 6, 7, 8], id="a full group"),
        pytest.param(16, list(range(10)), list(range(1, 20)), id="four groups"),
        pytest.param(7, [0, 1, 0], [0, 2, 2, 3, 4, 5, 2], id="repeated words"),
        pytest.param(7, [0, 1], [2, 3, 2, 4], id="a negative that is the centre"),
    ],
)
def test_negative_sampling_steps_down_the_numerical_gradient(dim, neighbours, words, cbow):
    model, loss = random_model(dim), sampled_loss(*words)
    check_the_gradient(model, dim, loss, neighbours, with_negatives(*words), cbow)


@pytest.mark.parametrize(
    ("neighbours", "words"), [([0, 1, 0], [2, 3, 4, 5, 6, 7, 8]), ([0], [1, 0, 2])]
)
def test_one_matrix_steps_down_the_numerical_gradient(neighbours, words):
    model, loss = random_model(20, one_matrix=True), sampled_loss(*words)
    check_the_gradient(model, 20, loss, neighbours, with_negatives(*words), cbow=False)


@METHODS
@pytest.mark.parametrize("centre", [0, 5, 6, 12, 15, 16, 19])
def test_hierarchical_softmax_steps_down_the_numerical_gradient(centre, cbow):
    # Each word outweighs all the rest, so word n turns off at node n, and the last never does.
    paths = huffman_paths(3 ** np.arange(WORDS)[::-1])

    def loss(w, c):
        turn = sigmoid(w @ c[centre]) if centre < WORDS - 1 else 1
        return -np.log(sigmoid(-c[:centre] @ w).prod() * turn)

    check_the_gradient(random_model(18), 18, loss, [3, 1, 3, 7], paths, cbow, row=centre)


@METHODS
@pytest.mark.parametrize(("size", "centre"), [(2, 0), (16, 15), (20, 17)])
def test_the_full_softmax_steps_down_the_numerical_gradient(size, centre, cbow):
    def loss(w, c):
        return -np.log(np.exp(w @ c[centre]) / np.exp(c[:size] @ w).sum())

    model, contexts = random_model(18), Contexts.every_word(size)
    check_the_gradient(model, 18, loss, [1, 0, 1], contexts, cbow, row=centre, full_softmax=True)


def test_the_sigmoid_is_right_to_a_millionth_and_the_loss_never_overflows():
    for x in [*np.linspace(-25, 25, 401), -900, 900]:
        model = Weights.untrained(3, TrainingSettings(dim=2))
        model.words[0, :2], model.contexts[1, :2] = (1, 0), (x, 0)
        _, loss, _, work = learn_window(model, [0], with_negatives(1, 2))
        assert work.probabilities[0, 0] == pytest.approx((1 + np.tanh(x / 2)) / 2, abs=1e-6)
        assert loss == pytest.approx(np.logaddexp(0, -x) + np.log(2), rel=1e-6)


@pytest.mark.parametrize(("middle", "spread"), [(0, 0), (0, 4), (-800, 2), (800, 2), (0, 200)])
def test_the_softmax_is_right_wherever_the_scores_lie(middle, spread):
    model = Weights.untrained(37, TrainingSettings(dim=2))
    model.words[0, :2] = 1, 0
    model.contexts[:, 0] = np.random.default_rng(0).normal(middle, spread, 37)
    scores = model.contexts[:, 0].astype(float)
    logs = scores - np.logaddexp.reduce(scores)
    _, loss, _, work = learn_window(model, [0], Contexts.every_word(37), 5, full_softmax=True)
    assert work.probabilities[0, :37] == pytest.approx(np.exp(logs), abs=1e-5)
    assert loss == pytest.approx(-logs[5], rel=1e-5)


@METHODS
@pytest.mark.parametrize("score", [4 * RUNAWAY, -4 * RUNAWAY, np.inf, np.nan])
def test_a_window_that_has_run_away_changes_nothing(score, cbow):
    model = random_model(4)
    model.words[:2, :4], model.contexts[9, :4] = (1, 0, 0, 0), (score, 0, 0, 0)
    before = model.copy()
    assert learn_window(model, [0, 1], with_negatives(*range(2, 10)), cbow=cbow)[0] == 0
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
