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
from lmcore.word2vec.learner import BATCH, Batch, Learner, Outcome

HOT_ROWS = 512  # traded after every batch; four times as many after every fourth, and so on
SETTLING = 0.15  # how far an update takes a row towards where it would settle, at a rate of 1


class Team:
    """`frequencies` says how often each word is a window's centre, per token read."""

    def __init__(self, shared: Learner, frequencies: Floats, threads: int) -> None:
        self.shared, self.threads, self.lock = shared, threads, threading.Lock()
        periods = 4.0 ** np.ceil(np.log2(np.arange(len(frequencies)) // HOT_ROWS + 1) / 2)
        updates = frequencies * periods * min(BATCH, shared.sampler.token_count)
        # Small changes to a row add up. But where each thread has taken a row all the way to the
        # same place, their sum would overshoot, and their mean is right.
        settled = SETTLING * shared.schedule.rate * updates
        self.weights = ((1 + settled) / (1 + threads * settled)).astype(np.float32)[:, None]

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
                member.trade(len(self.weights))


class _Member:
    def __init__(self, team: Team) -> None:
        self._team, self._batches = team, 0
        with team.lock:
            self._last_traded = team.shared.model.copy()
        self._learner = Learner(self._last_traded.copy(), team.shared.sampler, team.shared.schedule)

    def learn(self, batch: Batch) -> Outcome:
        outcome = self._learner.learn(batch)
        self._batches += 1
        period = 1
        while self._batches % (4 * period) == 0:
            period *= 4
        self.trade(HOT_ROWS * period)
        return outcome

    def trade(self, rows: int) -> None:
        """Add this thread's changes to the shared model's first `rows`, and take them back."""
        models = self._team.shared.model, self._learner.model, self._last_traded
        for shared, own, last in zip(*(model.first(rows) for model in models), strict=True):
            own -= last
            own *= self._team.weights[:rows]
            with self._team.lock:
                shared += own
                last[:] = shared
            own[:] = last
