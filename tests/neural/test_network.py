"""The compiled passes, against the same equations in float64 numpy."""

import numpy as np
import pytest

from lmcore.neural.network.learning import FIRST_SQUARES, Steps, Workspace, learn
from lmcore.neural.network.parameters import Dropout, Layers, Minibatch, Parameters
from lmcore.neural.network.passes import backward, exact_log_totals, forward, sampled_softmax

ROWS, TOKENS, DIM, HIDDEN, BATCH, SAMPLED = 48, 3, 16, 32, 7, 16


@pytest.fixture
def net():
    random = np.random.default_rng(1)
    net = Parameters.untrained(np.arange(ROWS, 0, -1), TOKENS, DIM, HIDDEN, random)
    net.C[:] *= 10
    net.d[:] = random.normal(0, 0.3, HIDDEN)
    return net


@pytest.fixture
def batch():
    """Some targets are in the sample, and some words are met several times."""
    random = np.random.default_rng(2)
    return Minibatch(
        histories=random.integers(0, 12, (BATCH, TOKENS)).astype(np.uint16),
        targets=np.array([0, 1, 3, 3, 40, 7, 9], np.uint16),
        sample=np.arange(0, ROWS, ROWS // SAMPLED, dtype=np.uint16).reshape(-1, 1),
        log_chance=np.log(random.uniform(0.1, 1, ROWS), dtype=np.float32),
    )


def masks(net, dropout):
    """What dropout multiplies x and a by, found by passing ones through a network of ones."""
    ones, at = net.zeros(), Layers.of(net, BATCH)
    ones.C[:] = ones.d[:] = 1
    forward(ones, np.zeros((BATCH, TOKENS), np.uint16), dropout, at)
    return at.x, at.a


def loss_by_hand(net, batch, x_mask=1, a_mask=1):
    x = net.C[batch.histories].reshape(BATCH, -1) * x_mask
    a = np.maximum(0, x @ net.H + net.d) * a_mask
    scores = (a @ net.U + x @ net.W) @ net.C.T + net.b
    sample, loss = batch.sample[:, 0], 0
    for row, target in zip(scores, batch.targets, strict=True):
        others = sample[sample != target]
        total = np.exp(row[target]) + np.exp(row[others] - batch.log_chance[others]).sum()
        loss += np.log(total) - row[target]
    return loss


def gradient(net, batch, dropout):
    at, d, out, grad, *_ = Workspace.of(net, BATCH, len(batch.sample))
    forward(net, batch.histories, dropout, at)
    loss = sampled_softmax(net, batch, at.z, out, d.z, grad)
    backward(net, batch.histories, dropout, at, d, grad)
    return loss, grad


@pytest.mark.parametrize("dropout", [Dropout(), Dropout(0.3, 11, 12)])
def test_the_gradient_is_the_numerical_one(net, batch, dropout):
    loss, grad = gradient(net, batch, dropout)
    precise, kept = Parameters(*(array.astype(float) for array in net)), masks(net, dropout)
    assert loss == pytest.approx(loss_by_hand(precise, batch, *kept), rel=1e-5)

    for name, array, claimed in zip(Parameters._fields, precise, grad, strict=True):
        numerical = np.zeros_like(array)
        for cell in np.ndindex(array.shape):
            value, losses = array[cell], []
            for nudge in (1e-6, -1e-6):
                array[cell] = value + nudge
                losses.append(loss_by_hand(precise, batch, *kept))
            array[cell], numerical[cell] = value, (losses[0] - losses[1]) / 2e-6
        assert np.abs(numerical).max() > 0.1, name
        assert claimed == pytest.approx(numerical, abs=2e-5), name


def test_a_sample_of_every_word_is_the_full_softmax(net, batch):
    every = np.arange(ROWS, dtype=np.uint16).reshape(-1, 1)
    loss, _ = gradient(net, batch._replace(sample=every, log_chance=0 * net.b), Dropout())

    at, log_totals = Layers.of(net, BATCH), np.empty(BATCH)
    forward(net, batch.histories, Dropout(), at)
    exact_log_totals(net, at.z, np.empty((BATCH, 32), np.float32), log_totals)  # in two blocks
    scores = at.z.astype(float) @ net.C.T + net.b
    assert log_totals == pytest.approx(np.log(np.exp(scores).sum(axis=1)), abs=1e-5)
    assert loss == pytest.approx((log_totals - scores[range(BATCH), batch.targets]).sum(), rel=1e-5)


def test_dropout_silences_its_share_and_keeps_the_mean(net):
    drawn = np.array([masks(net, Dropout(0.25, 1000 * key, 0))[0] for key in range(200)])
    assert set(np.unique(drawn)) == {0, np.float32(4 / 3)}
    assert (drawn == 0).mean() == pytest.approx(0.25, abs=0.01)
    assert np.abs(drawn.mean(axis=0) - 1).max() < 0.2  # No cell is favoured.


def test_steps_are_adamw_and_adagrad(net, batch):
    rate, vector_rate, decay, total = 0.01, 0.5, 2.0, 4
    expected, work = net.copy(), Workspace.of(net, BATCH, SAMPLED)
    mean, square = dict.fromkeys("HdUW", 0), dict.fromkeys("HdUW", 0)
    square["C"], square["b"] = FIRST_SQUARES
    histories, targets, samples = (array[None] for array in batch[:3])
    for step in 1, 2, 3:
        left, grad = 1 - (step - 1) / total, gradient(expected, batch, Dropout())[1]
        for name in "HdUW":
            weights, g = getattr(expected, name), getattr(grad, name)
            mean[name] = 0.9 * mean[name] + 0.1 * g
            square[name] = 0.999 * square[name] + 0.001 * g**2
            size = np.sqrt(square[name] / (1 - 0.999**step)) + 1e-6
            weights -= left * rate * (decay * weights + mean[name] / (1 - 0.9**step) / size)
        square["C"] = square["C"] + (grad.C**2).mean(axis=1, keepdims=True)
        square["b"] = square["b"] + grad.b**2
        expected.C[:] -= left * vector_rate * grad.C / np.sqrt(square["C"])
        expected.b[:] -= left * vector_rate * grad.b / np.sqrt(square["b"])

        data = histories, targets, samples, batch.log_chance, np.zeros((1, 2), np.int64)
        learn(net, Steps(*data, step - 1, total, 0.0, rate, vector_rate, decay), work, 0.0)
        for name, ours, theirs in zip(Parameters._fields, net, expected, strict=True):
            assert ours == pytest.approx(theirs, abs=1e-4), name
