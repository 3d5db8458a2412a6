"""The terms that are particular to counts. The rest of a formula comes from `lmcore.term`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lmcore.arrays import Floats
from lmcore.term import Term, constant, named

__all__ = ["lower_order", "named", "tabulated"]


def lower_order(probability: Floats | float) -> Term:
    meaning = "the estimate from the next shorter history, or 1/V if there is none"
    return named(r"P(w \mid h')", probability, meaning)


def tabulated(formula: Callable[[Any], Term], count: Any, highest: int) -> Term:
    """A formula that treats all counts from `highest` up alike, worked out once for each count."""
    if np.size(count) == 1:
        return formula(np.minimum(count, highest))
    return constant(formula(np.arange(highest + 1)).value.take(count, mode="clip"))
