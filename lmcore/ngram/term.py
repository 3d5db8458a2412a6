"""What a smoother's formula is written with: `lmcore.term`, and the terms particular to counts."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lmcore.arrays import Floats
from lmcore.term import Definition, Part, Term, constant, maximum, minimum, named, where

__all__ = [
    "Definition",
    "Part",
    "Term",
    "constant",
    "lower_order",
    "maximum",
    "minimum",
    "named",
    "tabulated",
    "where",
]


def lower_order(probability: Floats | float) -> Term:
    meaning = "the estimate from the next shorter history, or 1/V if there is none"
    return named(r"P(w \mid h')", probability, meaning)


def tabulated(formula: Callable[[Any], Term], count: Any, highest: int) -> Term:
    """A formula that treats all counts from `highest` up alike, worked out once for each count."""
    if np.size(count) == 1:
        return formula(np.minimum(count, highest))
    return constant(formula(np.arange(highest + 1)).value.take(count, mode="clip"))
