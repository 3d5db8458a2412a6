"""word2vec's update: one step of gradient descent for each window of the text.

    scores = w @ c.T
    steps = rate * (labels - sigmoid(scores))
    w += steps @ c
    c += steps.T @ w                               with w as it was before

The rows of w are word vectors, and the rows of c are context vectors. A label of 1 pulls a pair
together, and a label of 0 pushes it apart. The variants differ in which rows they choose:

    skip-gram              w is the centre word's neighbours, which all meet the same c
    CBOW                   w is one row, the neighbours' mean
    negative sampling      c is the centre word, labelled 1, and k noise words, labelled 0
    hierarchical softmax   c is the nodes above the centre word in a tree, labelled by the turns
    full softmax           c is every word, labelled 1 for the centre; softmax replaces the sigmoid

The products are in simd/rows.py, and the sigmoid and the softmax in simd/functions.py.
"""

import math
from typing import NamedTuple

from numba import int64

from lmcore.arrays import Ints
from lmcore.simd import GROUP, LANES
from lmcore.simd.compiler import compiled, inlined
from lmcore.simd.functions import log_sum_exp, sigmoid, softmax
from lmcore.simd.rows import (
    PickedRows,
    add_difference,
    add_product,
    add_transposed_product,
    copy_mean,
    dot_products,
    prefetch_row,
)
from lmcore.simd.tiles import all_below, keep_loops_rolled, load, load_bytes, prefetch, store
from lmcore.word2vec.training.weights import RUNAWAY, Recipe, Scratch, Weights
from lmcore.word2vec.training.windows import Windows


class Goal(NamedTuple):
    """What one window's scores should say, and how hard to correct them."""

    signs: Ints  # one row: 1 for a label of 1, -1 for a label of 0, and 0 to leave a context alone
    rate: float
    full_softmax: bool


@inlined
def update(w: PickedRows, c: PickedRows, goal: Goal, work: Scratch, upcoming: PickedRows) -> bool:
    """The four lines above. Returns False, and moves nothing, if the scores have run away."""
    keep_loops_rolled()
    dot_products(work.scores, w, c, work.old_w)  # w @ c.T
    healthy = choose_steps(w.size, c.size, goal, work)  # rate * (labels - sigmoid(scores))
    if healthy:
        add_product(w, work.steps, c)  # steps @ c
        add_transposed_product(c, work.steps, work.old_w, w.size, upcoming)  # steps.T @ w
    return healthy


@inlined
def update_mean(
    neighbours: PickedRows, c: PickedRows, goal: Goal, work: Scratch, upcoming: PickedRows
) -> bool:
    """CBOW. As in word2vec.c, each neighbour takes the whole of the mean's step."""
    keep_loops_rolled()
    copy_mean(work.mean, neighbours)
    healthy = update(PickedRows(work.mean, work.first_row, 1), c, goal, work, upcoming)
    if healthy:
        add_difference(neighbours, work.mean, work.old_w)
    return healthy


@inlined
def choose_steps(rows: int, columns: int, goal: Goal, work: Scratch) -> bool:
    """`steps = rate * (labels - probabilities)`. Returns whether the scores are still healthy."""
    healthy = True
    padded = (columns + GROUP - 1) // GROUP * GROUP  # A group's spare places get steps of 0.
    if goal.full_softmax:
        for i in range(rows):
            softmax(work.scores, i, columns, work.probabilities)
    for j in range(0, padded, LANES):
        signs = load_bytes(goal.signs, 0, j)
        labels, rates = max(signs, 0), goal.rate * signs * signs
        for i in range(rows):
            scores = load(work.scores, i, j)
            probabilities = load(work.probabilities, i, j) if goal.full_softmax else sigmoid(scores)
            store(work.probabilities, i, j, probabilities)
            store(work.steps, i, j, rates * (labels - probabilities))
            healthy &= all_below(scores * scores, RUNAWAY * RUNAWAY)
    return healthy


@inlined
def total_loss(rows: int, columns: int, goal: Goal, work: Scratch) -> float:
    """The sum of -log(the probability that the scores gave to the right answer)."""
    total = 0.0
    for i in range(rows):
        for j in range(columns):
            sign, score = goal.signs[0, j], float(work.scores[i, j])
            if goal.full_softmax and sign > 0:
                total += log_sum_exp(work.scores[i, :columns]) - score
            elif not goal.full_softmax and sign:
                total += math.log1p(math.exp(-abs(score))) - min(sign * score, 0.0)
    return total


@compiled
def learn(
    model: Weights, windows: Windows, recipe: Recipe, epoch_start: int, work: Scratch
) -> tuple[int, float, int]:
    """Train on each window in turn, stopping short of one whose scores have run away.

    Returns how many windows were done, and the total loss and the pairs of those measured.
    """
    keep_loops_rolled()
    loss, pairs = 0.0, 0
    for n in range(len(windows.sizes)):
        neighbours = PickedRows(model.words, windows.neighbours[n], int64(windows.sizes[n]))
        if neighbours.size == 0:
            continue
        c, upcoming = contexts_of(model, windows, n), look_ahead(model, windows, n, recipe.sampled)
        rate = recipe.rate - recipe.fall * (epoch_start + windows.places[n])
        goal = Goal(windows.contexts.signs[windows.lists[n] :], rate, recipe.full_softmax)

        if recipe.cbow:
            rows, healthy = 1, update_mean(neighbours, c, goal, work, upcoming)
        else:
            rows, healthy = neighbours.size, update(neighbours, c, goal, work, upcoming)
        if not healthy:
            return n, loss, pairs
        if windows.places[n] % recipe.measure_every == 0:
            loss += total_loss(rows, c.size, goal, work)
            pairs += rows
    return len(windows.sizes), loss, pairs


@inlined
def contexts_of(model: Weights, windows: Windows, n: int) -> PickedRows:
    ids, sizes, row = windows.contexts.ids, windows.contexts.sizes, windows.lists[n]
    return PickedRows(model.contexts, ids[min(row, len(ids) - 1)], int64(sizes[row]))


@inlined
def look_ahead(model: Weights, windows: Windows, n: int, sampled: bool) -> PickedRows:
    """Start to bring later windows' rows into the cache. Returns the contexts still to bring."""
    keep_loops_rolled()
    last = len(windows.sizes) - 1
    newcomer = min(n + 1 + windows.neighbours.shape[1] // 2, last)  # about to come within reach
    prefetch_row(model.words, windows.centres[newcomer])
    prefetch(windows.contexts.ids, windows.lists[newcomer], 0)
    prefetch(windows.contexts.signs, windows.lists[newcomer], 0)
    c = contexts_of(model, windows, min(n + 2, last))
    # The top of the tree is always in the cache, and the full softmax reads its rows in order.
    skipped = 0 if sampled else max(c.size - GROUP, 0)
    return PickedRows(c.matrix, c.ids[skipped:], c.size - skipped)
