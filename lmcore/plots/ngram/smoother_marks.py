"""How a model is drawn: it keeps one colour and one shape in every figure."""

import math
from collections.abc import Iterable, Mapping
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from lmcore.ngram import ALL
from lmcore.plots.echarts import line
from lmcore.plots.style import GREY, PALETTE, Options

# Paul Tol's muted colours, for the models that the main palette has no room for.
MORE_COLOURS = ("#44aa99", "#cc6677", "#6655cc", "#a0522d", "#117733", "#882255")
SYMBOLS = ("emptyCircle", "circle", "rect", "diamond", "triangle", "emptyRect", "emptyTriangle")

_KNOWN = ("mle", *ALL, "mixture", "neural", "stupid_backoff")
_PLACES = {name: place for place, name in enumerate(_KNOWN)}


def colours(names: Iterable[str]) -> dict[str, str]:
    """The lab's smoothers keep theirs. Any other model takes one that none of these has."""
    every = (GREY, *PALETTE, *MORE_COLOURS)
    return {name: every[place % len(every)] for name, place in _places(names).items()}


def curve(name: str, titles: Mapping[str, str], x: ArrayLike, y: ArrayLike) -> Options:
    """The line of one of the models in `titles`. It has a gap wherever it is infinite."""
    points = [
        [at, float(f"{value:.5g}") if math.isfinite(value) else None]
        for at, value in np.c_[x, y].tolist()
    ]
    symbol = SYMBOLS[_places(titles)[name] % len(SYMBOLS)]
    marks = {"symbol": symbol, "symbolSize": 10, "showSymbol": True}
    return line("", [], colours(titles)[name]) | marks | {"name": titles[name], "data": points}


def printed(value: float, layout: str) -> str:
    return format(value, layout) if np.isfinite(value) else "∞"


def _places(names: Iterable[str]) -> dict[str, int]:
    spare = count(len(_PLACES))
    return {name: _PLACES[name] if name in _PLACES else next(spare) for name in names}
