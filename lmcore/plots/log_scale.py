"""Logarithmic axes with ticks that can be read, and names that stand beside them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lmcore.plots.echarts import label, labels
from lmcore.plots.style import Options

MOST_TICKS = 9
NARROWEST = 1.1  # the least ratio between the ends of an axis
LABELS_THAT_FIT = 15  # one above another

Named = tuple[str, float, str | None]  # a text, its place on the axis and a colour


def log_axis(low: float, high: float, whole: bool = False) -> Options:
    """Options for `x_axis` or `y_axis`. ECharts alone would mark only the powers of ten."""
    marks = {"customValues": [tick for tick in ticks(low, high) if not (whole and tick % 1)]}
    printed = marks | {"hideOverlap": True}
    return {"type": "log", "min": low, "max": high, "axisLabel": printed, "axisTick": marks}


def span(values: ArrayLike, margin: float = 0.06) -> tuple[float, float]:
    """A range that holds the finite values, with a share of itself to spare at each end."""
    finite = np.extract(np.isfinite(values), values)
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (1.0, 10.0)
    spare = max((high / low) ** margin, math.sqrt(NARROWEST * low / high))
    return low / spare, high * spare


def ticks(low: float, high: float) -> list[float]:
    """Round numbers in a range, as many as fit.

    >>> ticks(91, 104), ticks(8, 700)
    ([92, 94, 96, 98, 100, 102, 104], [10, 20, 50, 100, 200, 500])
    >>> ticks(1e-4, 3)
    [0.0001, 0.001, 0.01, 0.1, 1]
    """
    if high < 3 * low:
        unit = 10 ** math.floor(math.log10((high - low) / MOST_TICKS))
        steps = [unit * step for step in (1, 2, 5, 10)]
        choices = [[n * s for n in range(int(low / s), int(high / s) + 1)] for s in steps]
    else:
        powers = [10**n for n in range(math.floor(math.log10(low)), int(math.log10(high)) + 1)]
        leading = [(1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1,)]
        choices = [[digit * power for power in powers for digit in digits] for digits in leading]
    inside = [[round(tick, 12) for tick in choice if low <= tick <= high] for choice in choices]
    fitting = next((choice for choice in inside if len(choice) <= MOST_TICKS), inside[-1])
    return fitting[:: math.ceil(len(fitting) / MOST_TICKS) or 1]


def names_beside(named: Sequence[Named], x: float, low: float, high: float) -> Options:
    """Each name beside its line's end, moved up or down just enough to cover no other."""
    named = sorted(named, key=lambda entry: entry[1])
    room = math.log(high / low) / LABELS_THAT_FIT * np.arange(len(named))
    wanted = np.log(np.minimum([value for _, value, _ in named], high)) - room
    pushed_up = np.maximum.accumulate(wanted)
    pushed_down = np.minimum.accumulate(wanted[::-1])[::-1]
    places = np.clip((pushed_up + pushed_down) / 2, math.log(low), math.log(high) - room[-1]) + room
    return labels(
        [
            label(text, [x, y], colour, "right")
            for (text, _, colour), y in zip(named, np.exp(places) * 0.9999, strict=True)
        ]
    )
