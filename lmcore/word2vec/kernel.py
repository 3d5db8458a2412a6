"""Skip-gram with negative sampling: one step of gradient descent for each window.

Each neighbour's word vector w is scored against the context vector c of each target. The targets
are the centre word, with label 1, and the negatives, with label 0:

    loss = -log s(w.centre) - sum of log s(-w.negative)       s is the sigmoid
    step = rate * (label - s(w.c))
    w += step * c,  c += step * w

The whole window shares its negatives (Ji et al. 2016), so these are small matrix products. They are
worked `LANES` columns and `GROUP` targets at a time, in the blocks of simd.py.
"""

import math
from typing import Any

from lmcore.arrays import Floats, Ints
from lmcore.word2vec.compiler import compiled, inlined
from lmcore.word2vec.model import GROUP, LANES, Model, Scratch
from lmcore.word2vec.sampling import Windows
from lmcore.word2vec.simd import (
    add_to,
    all_below,
    load,
    load_as_column,
    prefetch,
    store,
    sum_across,
    sum_down,
    zeros,
)

RUNAWAY = 1000.0  # A healthy dot product stays within a few tens.


@compiled
def learn(
    model: Model, windows: Windows, rates: Floats, measure_every: int, scratch: Scratch
) -> tuple[int, float, int]:
    """Train on each window in turn, stopping short of one whose dot products have run away.

    Returns how many windows were done, and the total loss and the pairs of those measured.
    """
    loss, pairs = 0.0, 0
    count = len(windows.sizes)
    for n in range(count):
        neighbours, targets = windows.neighbours[n, : windows.sizes[n]], windows.targets[n]
        upcoming = windows.targets[min(n + 1, count - 1)]

        gather(model.words, neighbours, scratch.words)
        gather(model.contexts, targets, scratch.contexts)
        mark_counted(targets, scratch.counted)
        score(len(neighbours), scratch)
        if not choose_steps(len(neighbours), rates[n], scratch):
            return n, loss, pairs
        update(model, neighbours, targets, upcoming, scratch)

        if windows.centres[n] % measure_every == 0:
            loss += window_loss(len(neighbours), scratch)
            pairs += len(neighbours)
    return count, loss, pairs


@inlined
def gather(matrix: Floats, rows: Ints, copies: Floats) -> None:
    """Copy the rows aside, so that every change is worked out from the vectors as they were."""
    for i in range(len(rows)):
        row = rows[i]
        for column in range(0, matrix.shape[1], LANES):
            store(copies, i, column, load(matrix, row, column))


@inlined
def mark_counted(targets: Ints, counted: Floats) -> None:
    """A negative that happens to be the centre word is skipped."""
    for group in range(len(targets) // GROUP):
        for j in range(GROUP):
            counted[0, group * LANES + j] = targets[group * GROUP + j] != targets[0]
    counted[0, 0] = 1


@inlined
def score(size: int, scratch: Scratch) -> None:
    """scores = words @ contexts.T"""
    for group in range(len(scratch.contexts) // GROUP):
        for i in range(size):
            products = zeros()
            for column in range(0, scratch.words.shape[1], LANES):
                contexts = load(scratch.contexts, members(group), column)
                products += load(scratch.words, i, column) * contexts
            store(scratch.scores, i, group * LANES, sum_across(products))


@inlined
def choose_steps(size: int, rate: float, scratch: Scratch) -> bool:
    """steps = rate * (labels - sigmoid(scores)). Returns whether the scores are still healthy."""
    healthy = True
    for column in range(0, scratch.scores.shape[1], LANES):
        labels, rates = load(scratch.labels, 0, column), rate * load(scratch.counted, 0, column)
        for i in range(size):
            scores = load(scratch.scores, i, column)
            sigmoids = sigmoid(scores)
            store(scratch.sigmoids, i, column, sigmoids)
            store(scratch.steps, i, column, rates * (labels - sigmoids))
            healthy &= all_below(scores * scores, RUNAWAY * RUNAWAY)
    return healthy


@inlined
def update(model: Model, neighbours: Ints, targets: Ints, upcoming: Ints, scratch: Scratch) -> None:
    """words += steps @ contexts, and contexts += steps.T @ words"""
    for group in range(len(targets) // GROUP):
        rows, next_rows = rows_of(targets, group), rows_of(upcoming, group)
        for column in range(0, scratch.words.shape[1], LANES):
            prefetch(model.contexts, next_rows, column)
            contexts, change = load(scratch.contexts, members(group), column), zeros()
            for i in range(len(neighbours)):
                steps = load_as_column(scratch.steps, i, group * LANES)
                change += steps * load(scratch.words, i, column)
                add_to(model.words, neighbours[i], column, sum_down(steps * contexts))
            add_to(model.contexts, rows, column, change)


@inlined
def window_loss(size: int, scratch: Scratch) -> float:
    """The sum of -log s(x), where x is the score of a true pair or minus that of a negative."""
    total = 0.0
    for i in range(size):
        for j in range(scratch.scores.shape[1]):
            if scratch.counted[0, j]:
                x = scratch.scores[i, j] * (1.0 if j == 0 else -1.0)
                total += math.log1p(math.exp(-abs(x))) - min(x, 0.0)
    return total


@inlined
def sigmoid(x: Any) -> Any:
    """e^x / (e^x + 1), to within 1e-6, by arithmetic that a vector register can do.

    For small y, e^y is very nearly (1 + y/2 + y²/12) / (1 - y/2 + y²/12). Take y = x/16, and
    square four times.
    """
    y = min(max(x, -20.0), 20.0) * (1 / 16)
    even = 1.0 + y * y * (1 / 12)
    above, below = even + y * 0.5, even - y * 0.5
    for _ in range(4):
        above, below = above * above, below * below
    return above / (above + below)


@inlined
def members(group: int) -> tuple[int, ...]:
    """The places of a group's targets."""
    j = group * GROUP
    return j, j + 1, j + 2, j + 3, j + 4, j + 5


@inlined
def rows_of(targets: Ints, group: int) -> tuple[int, ...]:
    a, b, c, d, e, f = members(group)
    return targets[a], targets[b], targets[c], targets[d], targets[e], targets[f]
