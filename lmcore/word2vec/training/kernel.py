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

from lmcore.arrays import Ints
from lmcore.simd import LANES
from lmcore.simd.compiler import compiled, inlined
from lmcore.simd.functions import log_sum_exp, sigmoid, softmax
from lmcore.simd.rows import (
    Rows,
    add_difference,
    add_product,
    add_transposed_product,
    copy_mean,
    dot_products,
    prefetch_row,
)
from lmcore.simd.tiles import all_below, load, load_bytes, store
from lmcore.word2vec.training.weights import RUNAWAY, Recipe, Scratch, Weights
from lmcore.word2vec.training.windows import Windows


@inlined
def update(w: Rows, c: Rows, rate: float, goal: "Goal", work: Scratch, upcoming: Rows) -> bool:
    """The four lines above. Returns False, and moves nothing, if the scores have run away."""
    old_w = work.words[: w.size]
    dot_products(work.scores, w, c, old_w)
    healthy = choose_steps(w.size, c.size, rate, goal, work)
    if healthy:
        add_product(w, work.steps, c)
        add_transposed_product(c, work.steps, old_w, upcoming)
    return healthy


class Goal(NamedTuple):
    """What the scores should say."""

    signs: Ints  # one row: 1 for a label of 1, -1 for a label of 0, and 0 to leave a context alone
    full_softmax: bool


@inlined
def choose_steps(rows: int, columns: int, rate: float, goal: Goal, work: Scratch) -> bool:
    """`steps = rate * (labels - probabilities)`. Returns whether the scores are still healthy."""
    healthy = True
    for i in range(rows):
        if goal.full_softmax:
            softmax(work.scores, i, columns, work.probabilities)
        for j in range(0, columns, LANES):
            scores, signs = load(work.scores, i, j), load_bytes(goal.signs, 0, j)
            if not goal.full_softmax:
                store(work.probabilities, i, j, sigmoid(scores))
            labels, counted = max(signs, 0), signs * signs
            store(work.steps, i, j, rate * counted * (labels - load(work.probabilities, i, j)))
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
    loss, pairs, last = 0.0, 0, len(windows.sizes) - 1
    for n in range(last + 1):
        neighbours = Rows(model.words, windows.neighbours[n], windows.sizes[n])
        if neighbours.size == 0:
            continue
        w, c = neighbours, contexts_of(model, windows, n)
        rate = recipe.rate - recipe.fall * (epoch_start + windows.places[n])
        goal = Goal(windows.contexts.signs[windows.lists[n] :], recipe.full_softmax)

        if recipe.cbow:
            copy_mean(work.mean, neighbours)
            w = Rows(work.mean, work.first_row, 1)
        if not update(w, c, rate, goal, work, contexts_of(model, windows, min(n + 1, last))):
            return n, loss, pairs
        if recipe.cbow:  # As in word2vec.c, each neighbour takes the whole of the mean's step.
            add_difference(neighbours, work.mean, work.words)

        if windows.places[n] % recipe.measure_every == 0:
            loss += total_loss(w.size, c.size, goal, work)
            pairs += w.size
        # The word that is about to come within reach is not in the cache yet.
        prefetch_row(model.words, windows.centres[min(n + 1 + len(neighbours.ids) // 2, last)])
    return last + 1, loss, pairs


@inlined
def contexts_of(model: Weights, windows: Windows, n: int) -> Rows:
    ids, sizes, row = windows.contexts.ids, windows.contexts.sizes, windows.lists[n]
    return Rows(model.contexts, ids[min(row, len(ids) - 1)], sizes[row])
