"""Names for the kinds of array that the lab passes around, and how it ranks them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def largest(values: Ints | Floats, limit: int) -> Ints:
    """The positions of the largest values, largest first; among equals, earliest first."""
    threshold = np.partition(values, -limit)[-limit] if limit < len(values) else -np.inf
    candidates = np.flatnonzero(values >= threshold)
    return candidates[np.argsort(-values[candidates], kind="stable")[:limit]]
