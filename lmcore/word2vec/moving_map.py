"""A map that follows the vectors as they train, without jumping, mirroring or spinning.

A fresh PCA of each frame would jump whenever the second and third components changed places. So
each frame starts from the last one's plane and tilts it towards the directions of most variance
(subspace iteration). The picture is then turned to match the last (orthogonal Procrustes).
"""

from collections.abc import Sequence

import numpy as np

from lmcore.arrays import Floats
from lmcore.word2vec.projection import principal_axes
from lmcore.word2vec.vectors import unit_rows

TILTS = 2  # for each frame: more would follow PCA more closely, and less smoothly


def procrustes(points: Floats, reference: Floats) -> Floats:
    """The rotation or reflection R that brings `points @ R` nearest to `reference`."""
    left, _, right = np.linalg.svd(points.T @ reference)
    return left @ right


class MovingMap:
    """The words in the rows `shown` decide the plane, and fill the square from -1 to 1."""

    def __init__(self, shown: Sequence[int]) -> None:
        self.shown = list(shown)
        self._last: tuple[Floats, Floats] | None = None  # the plane, and the points in it

    def place(self, matrix: Floats) -> tuple[Floats, float]:
        """A point for every row of the next frame, and the share of variance that the map shows."""
        unit = unit_rows(matrix[self.shown].astype(np.float64))
        centre = unit.mean(axis=0)
        centred = unit - centre
        plane = self._follow(centred)
        shown = centred @ plane
        self._last = plane, shown

        points = unit_rows(matrix) @ plane.astype(np.float32)
        low, high = shown.min(axis=0), shown.max(axis=0)
        middle = centre @ plane + (low + high) / 2
        fitted = (points - middle) / np.maximum((high - low) / 2, 1e-6)
        return fitted.clip(-1, 1), float((shown**2).sum() / ((centred**2).sum() or 1))

    def _follow(self, centred: Floats) -> Floats:
        if self._last is None or min(centred.shape) < 2:
            return principal_axes(centred, 2)[0]
        plane, points = self._last
        for _ in range(TILTS):
            plane = np.linalg.qr(centred.T @ (centred @ plane))[0]
        return plane @ procrustes(centred @ plane, points)
