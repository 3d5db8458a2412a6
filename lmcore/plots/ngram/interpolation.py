"""Interpolation's weights, and how expectation-maximisation finds them."""

from collections.abc import Sequence

import numpy as np

from lmcore.ngram.smoothers.interpolation import EmStep, Interpolation
from lmcore.plots.ngram.smoother_marks import colours
from lmcore.plots.tables import Bar, Bars, Matrices, Matrix, Scale

EARLY_STEPS = (0, 1, 2, 3, 4, 5, 10, 20, 50)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def em_table(steps: Sequence[EmStep]) -> Matrices:
    """A row for each of the first steps and for a few later ones, and a column for each weight."""
    last = len(steps) - 1
    shown = [*(step for step in EARLY_STEPS if step < last), last]
    weights = np.array([steps[step].weights for step in shown])
    perplexities = {"Perplexity": [f"{steps[step].perplexity:,.2f}" for step in shown]}
    title = "EM's steps, on held-out training text"
    matrix = Matrix(title, weights, Scale(0, 1), "{:.3f}".format, totals=perplexities)
    rows = [f"Step {step}" if step else "Start" for step in shown]
    return Matrices(rows, _names(weights.shape[1]), {"em": matrix}, title)


def weight_bars(weights: Sequence[float]) -> Bars:
    (colour,) = colours([Interpolation.name]).values()
    named = zip(_names(len(weights)), weights, strict=True)
    bars = {name: Bar(name, [weight], f"{weight:.3f}", colour) for name, weight in named}
    return Bars(bars, "The weights", longest=1)


def _names(count: int) -> list[str]:
    orders = ["uniform", *(f"{n}-gram" for n in range(1, count))]
    return [f"λ{str(n).translate(_SUBSCRIPTS)} {order}" for n, order in enumerate(orders)]
