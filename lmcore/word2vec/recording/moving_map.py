"""A map that follows the vectors as they train, without jumping, mirroring or spinning.

A fresh projection of each frame would jump about, and one flat shadow can't keep many clusters
apart. So each frame starts from the last and takes a few steps of t-SNE: words with a high cosine
attract, and all words repel. The picture is then turned to match the last (orthogonal Procrustes),
and each word drifts towards its place in it.
"""

from collections.abc import Sequence

import numpy as np

from lmcore.arrays import Floats
from lmcore.word2vec.analysis.projection import principal_axes
from lmcore.word2vec.vectors import unit_rows

STEPS = 10  # for each frame
TEMPERATURES = (0.06, 0.15)  # A cosine that is higher by one temperature attracts e times as much.
FOLLOW = 0.25  # the share of the way to its new place that a word goes in one frame
WIDTH, HEIGHT = 800, 370  # of the map on a projector, in pixels
NUDGES = 8  # for each frame
PUSH = 0.6  # the share of their overlap by which each of two labels is nudged
REACH = 40  # pixels; labels that start further apart than this are not compared
MARGIN = 0.84
RIDGE = 0.3
NEAR = 10
NOT_A_COSINE = -2  # keeps a word from being its own neighbour


class MovingMap:
    """The words in the rows `shown` are laid out to fill the square from -1 to 1.

    Each is given room for a label: as long as its entry in `words`, or else of five letters.
    `width` is the map's on a projector, in pixels.
    """

    def __init__(self, shown: Sequence[int], words: Sequence[str] = (), width: int = WIDTH) -> None:
        self.shown, self._box = list(shown), (width, HEIGHT)
        self._sizes = label_sizes([len(words[row]) if words else 5 for row in self.shown])
        self._layout: Floats | None = None  # t-SNE's own points
        self._points: Floats | None = None  # those on the map, which follow them

    def place(self, matrix: Floats) -> tuple[Floats, float]:
        """A point for every row of the next frame, and how faithful the map is, from 0 to 1."""
        unit = unit_rows(matrix).astype(np.float32, copy=False)
        shown = unit[self.shown]
        centre = shown.mean(axis=0)
        centred, cosines = shown - centre, shown @ shown.T
        np.fill_diagonal(cosines, NOT_A_COSINE)
        laid_out = _fitted(self._lay_out(centred, cosines))

        # Any other word goes where the best linear fit to the shown words would put it.
        gram = centred @ centred.T + RIDGE * np.eye(len(shown), dtype=np.float32)
        linear = centred.T @ np.linalg.solve(gram, laid_out)
        goal = (unit @ linear + (laid_out.mean(axis=0) - centre @ linear)).clip(-1, 1)
        goal[self.shown] = laid_out

        last = goal if self._points is None else self._points
        self._points = points = last + FOLLOW * (goal - last)
        points[self.shown] = spread_apart(points[self.shown], self._sizes, self._box, NUDGES)
        return points, _faithfulness(points[self.shown], cosines)

    def _lay_out(self, centred: Floats, cosines: Floats) -> Floats:
        from scipy.linalg import orthogonal_procrustes  # on first use: scipy is slow to import

        last = self._layout
        if last is None:
            last = (centred @ principal_axes(centred, 2)[0]).astype(np.float32)
            last /= last.std() or 1
        moved = _settle(last, _attraction(cosines))
        self._layout = moved @ orthogonal_procrustes(moved, last)[0]
        return self._layout


def label_sizes(letters: Sequence[int]) -> Floats:
    """Roughly the width and height, in pixels, of labels with so many letters."""
    return np.array([(12 + 6.7 * count, 21) for count in letters], np.float32).reshape(-1, 2)


def spread_apart(points: Floats, sizes: Floats, box: tuple[int, int], nudges: int) -> Floats:
    """Nudge apart labels that overlap, mostly across or mostly up: whichever way is shorter.

    The points run from -1 to 1, which on the screen is a `box` of so many pixels.
    """
    half = np.array(box, np.float32) / 2
    pixels = (points * half).astype(np.float32)
    first, second = np.triu_indices(len(points), 1)
    needed = (sizes[first] + sizes[second]) / 2
    near = (np.abs(pixels[first] - pixels[second]) < needed + REACH).all(axis=1)
    first, second, needed = first[near], second[near], needed[near]
    for _ in range(nudges):
        apart = pixels[first] - pixels[second]
        overlap = np.maximum(needed - np.abs(apart), 0)
        # A choice of one way or the other would flip from frame to frame, so the two are blended.
        ease = (overlap**2 / needed)[:, ::-1]
        push = PUSH * np.copysign(overlap, apart) * ease / (ease.sum(axis=1, keepdims=True) + 1e-9)
        for axis in (0, 1):
            pixels[:, axis] += np.bincount(first, push[:, axis], len(points))
            pixels[:, axis] -= np.bincount(second, push[:, axis], len(points))
        pixels = pixels.clip(-half, half)
    return pixels / half


def _attraction(cosines: Floats) -> Floats:
    """t-SNE's joint probabilities. The temperature follows the spread of the cosines."""
    spread = cosines[cosines > NOT_A_COSINE].std() if len(cosines) > 1 else 0
    weights = np.exp(cosines / float(np.clip(spread, *TEMPERATURES)))
    weights /= weights.sum(axis=1, keepdims=True)
    return (weights + weights.T) / (2 * len(weights))


def _settle(points: Floats, attraction: Floats) -> Floats:
    """Gradient descent on the divergence between `attraction` and closeness on the map."""
    for _ in range(STEPS):
        closeness = 1 / (1 + _squared_distances(points))
        np.fill_diagonal(closeness, 0)
        pull = (attraction - closeness / (closeness.sum() or 1)) * closeness
        points = points + len(points) / 2 * (pull @ points - pull.sum(axis=1)[:, None] * points)
    return points - points.mean(axis=0)


def _fitted(points: Floats) -> Floats:
    low, high = points.min(axis=0), points.max(axis=0)
    return MARGIN * (2 * points - low - high) / np.maximum(high - low, 1e-6)


def _faithfulness(points: Floats, cosines: Floats) -> float:
    """The share of words whose nearest word by cosine is among their `NEAR` nearest on the map."""
    distances = _squared_distances(points)
    to_nearest = np.take_along_axis(distances, cosines.argmax(axis=1)[:, None], axis=1)
    return float(((distances < to_nearest).sum(axis=1) <= NEAR).mean())


def _squared_distances(points: Floats) -> Floats:
    x, y = points.T
    return (x[:, None] - x) ** 2 + (y[:, None] - y) ** 2
