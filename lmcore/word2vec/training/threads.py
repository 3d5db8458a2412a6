"""Training on several threads, with two copies of the model.

Threads that write to the same rows spend their time passing them from core to core. So two threads
each train a copy, and now and then trade their changes through the shared model. A word a quarter
as frequent changes a quarter as fast, so its row is traded a quarter as often.

More copies would drift too far apart. Further threads join one of the two, and write to it without
locks, as all of word2vec.c's threads do.
"""

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, cycle

import numpy as np

from lmcore.arrays import Floats
from lmcore.simd import LANES
from lmcore.simd.compiler import compiled
from lmcore.simd.tiles import load, store
from lmcore.word2vec.training.learner import BATCH, Batch, Learner, Outcome
from lmcore.word2vec.training.weights import Weights

HOT_ROWS = 2048  # traded after every batch; four times as many after every fourth, and so on
SETTLING = 0.1  # roughly how far one update takes a row towards where it would settle, at rate 1


def learn_together(
    shared: Learner, batches: Iterable[Batch], frequencies: Floats, threads: int
) -> Generator[Outcome, None, None]:
    """Each batch's outcome, in order. The shared model is complete once the generator is closed.

    `frequencies` says how often each word is a window's centre, per token read.
    """
    periods = 4.0 ** np.ceil(np.log2(np.arange(len(frequencies)) // HOT_ROWS + 1) / 2)
    updates = frequencies * periods * min(BATCH, shared.sampler.token_count)
    lock, this_thread = threading.Lock(), threading.local()
    copies = [_Copy(shared.model, updates, lock) for _ in range(2)]
    turns = cycle(copies)

    def join() -> None:
        this_thread.copy = next(turns)
        this_thread.learner = replace(shared, model=this_thread.copy.model)

    def work(batch: Batch) -> Outcome:
        outcome = this_thread.learner.learn(batch)
        position = batch.epoch * shared.sampler.token_count + batch.start
        this_thread.copy.trade_what_is_due(shared.recipe.rate_at(position))
        return outcome

    pool = ThreadPoolExecutor(threads, initializer=join)
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(cancel_futures=True)
        for copy in copies:
            copy.trade(len(updates))


class _Copy:
    """`updates` is how many updates each row can expect between its trades."""

    def __init__(self, shared: Weights, updates: Floats, lock: threading.Lock) -> None:
        self.model, self._last_traded, self._shared = shared.copy(), shared.copy(), shared
        self._updates, self._lock = updates, lock
        self._batches, self._rate = count(1), 0.0

    def trade_what_is_due(self, rate: float) -> None:
        self._rate, batches, period = rate, next(self._batches), 1
        while batches % (4 * period) == 0:
            period *= 4
        self.trade(HOT_ROWS * period)

    def trade(self, rows: int) -> None:
        # Small changes to a row add up. But where both copies have taken it all the way to the same
        # place, their sum would overshoot, and their mean is right.
        settled = SETTLING * self._rate * self._updates[:rows]
        weights = (1 + settled) / (1 + 2 * settled)
        models = self._shared, self.model, self._last_traded
        with self._lock:
            for shared, own, last in zip(*(model.matrices for model in models), strict=True):
                trade_rows(shared, own, last, weights)


@compiled
def trade_rows(shared: Floats, own: Floats, last: Floats, weights: Floats) -> None:
    """For each row with a weight: add to `shared` the change since `last`, and take the result."""
    for row in range(len(weights)):
        for column in range(0, shared.shape[1], LANES):
            change = load(own, row, column) - load(last, row, column)
            merged = load(shared, row, column) + weights[row] * change
            store(shared, row, column, merged)
            store(own, row, column, merged)
            store(last, row, column, merged)
