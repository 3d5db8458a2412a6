"""Matrices laid out so that tiles can be loaded from them whole."""

import math

import numpy as np

from lmcore.arrays import Floats
from lmcore.simd import LANES


def aligned_zeros(rows: int, columns: int) -> Floats:
    """A float32 matrix, padded and placed so that each row fills whole cache lines."""
    width = round_up(columns, LANES)
    space = np.zeros(rows * width + LANES, np.float32)
    start = -(space.ctypes.data // space.itemsize) % LANES
    return space[start : start + rows * width].reshape(rows, width)


def round_up(number: int, unit: int) -> int:
    return math.ceil(number / unit) * unit
