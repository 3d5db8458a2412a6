import threading

import numpy as np
import pytest

from lmcore.simd import LANES
from lmcore.text import load_sample
from lmcore.word2vec.settings import TrainingSettings
from lmcore.word2vec.training import threads
from lmcore.word2vec.training.trainer import Trainer, train


def test_a_trade_adds_the_weighted_change_and_takes_the_result():
    shared, own, last = (np.full((3, 2 * LANES), value, np.float32) for value in (10, 5, 1))
    threads.trade_rows(shared, own, last, np.array([1, 0.5]))
    assert shared[:, -1].tolist() == [10 + 4, 10 + 2, 10]
    assert own[:, -1].tolist() == [14, 12, 5]
    assert last[:, -1].tolist() == [14, 12, 1]


@pytest.mark.parametrize("one_matrix", [False, True])
def test_two_threads_do_all_the_work_of_one(one_matrix, monkeypatch):
    # With small steps, changes simply add up, whoever makes them and however late they are traded.
    monkeypatch.setattr(threads, "HOT_ROWS", 100)
    settings = TrainingSettings(rate=1e-4, epochs=9, one_matrix=one_matrix)
    one, two = (Trainer(load_sample("tales"), settings, count) for count in (1, 2))
    start = one.context_vectors.copy()
    alone, together = one.advance(one.total), two.advance(two.total)
    assert (together.pairs, two.position) == (alone.pairs, one.total)
    error = np.linalg.norm(two.context_vectors - one.context_vectors, axis=1)
    assert (error < 0.1 * np.linalg.norm(one.context_vectors - start, axis=1)).all()


def test_an_interrupted_run_leaves_no_thread_behind():
    def interrupt(task, done):
        if done > 0.2:
            raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        train(load_sample("small_world"), threads=2, progress=interrupt)
    assert set(threading.enumerate()) <= before
