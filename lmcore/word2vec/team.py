"""Training on several threads, each with its own copy of the model.

Threads that write to the same rows spend their time passing them from core to core. Here each
thread trains a private copy, and now and then trades its changes for the others'. A word a quarter
as frequent changes a quarter as fast, so its row is traded a quarter as often.
"""

import threading
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from lmcore.arrays import Floats
from lmcore.word2vec.compiler import compiled
from lmcore.word2vec.learner import BATCH, Batch, Learner, Outcome
from lmcore.word2vec.model import LANES
from lmcore.word2vec.simd import load, store

HOT_ROWS = 2048  # traded after every batch; four times as many after every fourth, and so on
SETTLING = 0.1  # roughly how far one update takes a row towards where it would settle, at rate 1


class Team:
    """`frequencies` says how often each word is a window's centre, per token read."""

    def __init__(self, shared: Learner, frequencies: Floats, threads: int) -> None:
        self.shared, self.threads, self.lock = shared, threads, threading.Lock()
        periods = 4.0 ** np.ceil(np.log2(np.arange(len(frequencies)) // HOT_ROWS + 1) / 2)
        self._updates = frequencies * periods * min(BATCH, shared.sampler.token_count)

    def learn(self, batches: Iterable[Batch]) -> Generator[Outcome, None, None]:
        """Each batch's outcome, in order. Closing the generator completes the shared model."""
        members: dict[int, _Member] = {}

        def work(batch: Batch) -> Outcome:
            thread = threading.get_ident()
            if thread not in members:
                members[thread] = _Member(self)
            return members[thread].learn(batch)

        pool = ThreadPoolExecutor(self.threads)
        try:
            yield from pool.map(work, batches)
        finally:
            pool.shutdown(cancel_futures=True)
            for member in members.values():
                member.trade(len(self._updates))

    def weights(self, rows: int, rate: float) -> Floats:
        """How much of a thread's change to each row counts: from all of it down to an equal share.

        Small changes add up. But where every thread has taken a row all the way to the same place,
        their sum would overshoot, and their mean is right.
        """
        settled = SETTLING * rate * self._updates[:rows]
        return (1 + settled) / (1 + self.threads * settled)


class _Member:
    def __init__(self, team: Team) -> None:
        self._team, self._batches, self._rate = team, 0, 0.0
        with team.lock:
            self._last_traded = team.shared.model.copy()
        self._learner = Learner(self._last_traded.copy(), team.shared.sampler, team.shared.schedule)

    def learn(self, batch: Batch) -> Outcome:
        outcome = self._learner.learn(batch)
        position = batch.epoch * self._learner.sampler.token_count + batch.start
        self._rate = self._learner.schedule.rate_at(position)
        self._batches += 1
        period = 1
        while self._batches % (4 * period) == 0:
            period *= 4
        self.trade(HOT_ROWS * period)
        return outcome

    def trade(self, rows: int) -> None:
        weights = self._team.weights(rows, self._rate)
        models = self._team.shared.model, self._learner.model, self._last_traded
        with self._team.lock:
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
