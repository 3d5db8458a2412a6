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

from lmcore.arrays import Ints
from lmcore.simd.compiler import compiled, inlined
from lmcore.simd.tiles import (
    add_to,
    all_below,
    load,
    load_as_column,
    prefetch,
    store,
    store_sums,
    sum_down,
    zeros,
)
from lmcore.word2vec.training.sampling import Windows
from lmcore.word2vec.training.weights import GROUP, LANES, Schedule, Scratch, Weights

RUNAWAY = 1000.0  # A healthy dot product stays within a few tens.


@compiled
def learn(
    model: Weights, windows: Windows, schedule: Schedule, epoch_start: int, scratch: Scratch
) -> tuple[int, float, int]:
    """Train on each window in turn, stopping short of one whose dot products have run away.

    Returns how many windows were done, and the total loss and the pairs of those measured.
    """
    loss, pairs = 0.0, 0
    count = len(windows.sizes)
    for n in range(count):
        size, targets = windows.sizes[n], windows.targets[n]
        neighbours = windows.neighbours[n, :size]
        rate = schedule.rate - schedule.fall * (epoch_start + windows.centres[n])

        score(model, neighbours, targets, scratch)
        if not choose_steps(size, rate, scratch):
            return n, loss, pairs
        skip_repeats(size, targets, scratch)
        move_words(model, neighbours, targets, scratch)
        move_contexts(model, size, targets, windows.targets[min(n + 1, count - 1)], scratch)

        if windows.centres[n] % schedule.measure_every == 0:
            loss += window_loss(size, targets, scratch)
            pairs += size

        # The word that is about to come within reach is not in the cache yet.
        newcomer = windows.targets[min(n + 1 + windows.neighbours.shape[1] // 2, count - 1), 0]
        for column in range(0, model.words.shape[1], LANES):
            prefetch(model.words, newcomer, column)
    return count, loss, pairs


@inlined
def score(model: Weights, neighbours: Ints, targets: Ints, scratch: Scratch) -> None:
    """scores = words @ contexts.T. The words are also copied aside, for `move_contexts`."""
    for first in range(0, len(targets), GROUP):
        group = group_at(targets, first)
        for i in range(len(neighbours)):
            neighbour, products = neighbours[i], zeros()
            for column in range(0, model.words.shape[1], LANES):
                word = load(model.words, neighbour, column)
                products += word * load(model.contexts, group, column)
                store(scratch.words, i, column, word)
            store_sums(scratch.scores, i, first, products)


@inlined
def choose_steps(size: int, rate: float, scratch: Scratch) -> bool:
    """steps = rate * (labels - sigmoid(scores)). Returns whether the scores are still healthy."""
    healthy = True
    for cell in range(0, size * scratch.scores.shape[1], LANES):  # each table as one long row
        scores = load(scratch.scores, 0, cell)
        sigmoids = sigmoid(scores)
        store(scratch.sigmoids, 0, cell, sigmoids)
        store(scratch.steps, 0, cell, rate * (load(scratch.labels, 0, cell) - sigmoids))
        healthy &= all_below(scores * scores, RUNAWAY * RUNAWAY)
    return healthy


@inlined
def skip_repeats(size: int, targets: Ints, scratch: Scratch) -> None:
    """A negative that happens to be the centre word moves nothing."""
    for j in range(1, len(targets)):
        if targets[j] == targets[0]:
            for i in range(size):
                scratch.steps[i, j] = 0


@inlined
def move_words(model: Weights, neighbours: Ints, targets: Ints, scratch: Scratch) -> None:
    """words += steps @ contexts"""
    for first in range(0, len(targets), GROUP):
        group = group_at(targets, first)
        for i in range(len(neighbours)):
            neighbour, steps = neighbours[i], load_as_column(scratch.steps, i, first)
            for column in range(0, model.words.shape[1], LANES):
                change = sum_down(steps * load(model.contexts, group, column))
                add_to(model.words, neighbour, column, change)


@inlined
def move_contexts(
    model: Weights, size: int, targets: Ints, upcoming: Ints, scratch: Scratch
) -> None:
    """contexts += steps.T @ words. Meanwhile the next window's contexts come into the cache."""
    for first in range(0, len(targets), GROUP):
        group, next_group = group_at(targets, first), group_at(upcoming, first)
        for column in range(0, model.words.shape[1], LANES):
            prefetch(model.contexts, next_group, column)
            change = zeros()
            for i in range(size):
                change += load_as_column(scratch.steps, i, first) * load(scratch.words, i, column)
            add_to(model.contexts, group, column, change)


@inlined
def window_loss(size: int, targets: Ints, scratch: Scratch) -> float:
    """The sum of -log s(x), where x is the score of a true pair or minus that of a negative."""
    total = 0.0
    for i in range(size):
        for j in range(len(targets)):
            if j == 0 or targets[j] != targets[0]:
                x = scratch.scores[i, j] * (1.0 if j == 0 else -1.0)
                total += math.log1p(math.exp(-abs(x))) - min(x, 0.0)
    return total


@inlined
def sigmoid(x: Any) -> Any:
    """e^x / (e^x + 1), to within 1e-6, by arithmetic that a vector register can do.

    For small y, e^y is very nearly (1 + y/2 + y²/12) / (1 - y/2 + y²/12). Take y = x/16.
    """
    y = min(max(x, -20.0), 20.0) * (1 / 16)
    even = 1.0 + y * y * (1 / 12)
    above, below = sixteenth_power(even + y * 0.5), sixteenth_power(even - y * 0.5)
    return above / (above + below)


@inlined
def sixteenth_power(x: Any) -> Any:
    fourth = (x * x) * (x * x)
    return (fourth * fourth) * (fourth * fourth)


@inlined
def group_at(ids: Ints, j: int) -> tuple[int, ...]:
    """`GROUP` ids as a tuple, which stays in registers."""
    rest = ids[j:]
    return rest[0], rest[1], rest[2], rest[3], rest[4], rest[5]
