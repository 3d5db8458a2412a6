"""From a number to the strength of its colour, and to its printed form."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lmcore.arrays import Floats

Palette = Literal["rising", "grey", "warm", "diverging"]  # The colours are in style.css.

WIDEST_RATIO = 2  # powers of ten


@dataclass(frozen=True)
class Scale:
    """Colours from `low` to `high`. If it is logarithmic, those are powers of ten."""

    low: float
    high: float
    logarithmic: bool = False
    palette: Palette = "rising"

    @classmethod
    def covering(
        cls, matrices: Iterable[Floats], logarithmic: bool = False, palette: Palette = "rising"
    ) -> "Scale":
        """One scale for all the matrices. A diverging one is centred on 0, or on a ratio of 1."""
        values = np.concatenate([np.ravel(matrix) for matrix in matrices]).astype(float)
        values = values[np.isfinite(values)]
        if logarithmic:
            values = np.log10(values[values > 0])
        if palette == "diverging":
            reach = float(np.abs(values).max(initial=0.1))
            reach = min(reach, WIDEST_RATIO) if logarithmic else reach
            return cls(-reach, reach, logarithmic, palette)
        high = float(values.max()) if len(values) else 0.0
        if logarithmic:  # Whole powers, so that the colours hold still while a parameter moves.
            return cls(math.floor(values.min(initial=high - 0.5)), math.ceil(high), True, palette)
        low = float(values.min(initial=0))
        return cls(low, high if high > low else low + 1, False, palette)

    def strengths(self, values: Floats) -> Floats:
        """From 0 to 1, or from −1 to 1 if it diverges. NaN is left blank, as a true zero is."""
        values = np.asarray(values, float)
        with np.errstate(divide="ignore", invalid="ignore"):
            places = np.log10(values) if self.logarithmic else values
        shares = np.clip((places - self.low) / (self.high - self.low), 0, 1)
        if self.palette == "diverging":
            return 2 * shares - 1
        if self.logarithmic:
            shares **= 2  # Or a few tiny values would take half the colours.
        return np.where(values == 0, np.nan, shares)

    def samples(self, count: int) -> Floats:
        """Values spread evenly along the scale, for its key."""
        places = np.linspace(self.low, self.high, count)
        return 10**places if self.logarithmic else places


def three_figures(value: float) -> str:
    """Whole numbers exactly, and others to three figures.

    >>> [three_figures(x) for x in (1200, 1026.8, 2 / 3, 0.000243, 2.43e-6, math.inf, math.nan)]
    ['1,200', '1,027', '0.667', '0.000243', '2.43e-6', '∞', '–']
    """
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if 100 <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return f"{value:.3g}".replace("e-0", "e-")
