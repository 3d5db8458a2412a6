"""Vectors by counting: a part of the table, the singular values, and the cosines at each step."""

from collections.abc import Mapping, Sequence

import numpy as np

from lmcore.arrays import Floats
from lmcore.plots.echarts import chart, grid, x_axis, y_axis
from lmcore.plots.style import BLUE, GREY, Options
from lmcore.plots.tables import Matrices, Matrix, Scale
from lmcore.word2vec.counting.counted import Counted
from lmcore.word2vec.counting.settings import WEIGHTINGS
from lmcore.word2vec.counting.table import TablePart

Cell = tuple[int, int]


def count_matrix(part: TablePart, title: str = "Counts", marked: Cell | None = None) -> Matrices:
    counts = part.counts.astype(float)
    matrix = Matrix("Counts", counts, Scale.covering([counts], palette="grey"), "{:,.0f}".format)
    return Matrices(part.words, part.contexts, {"counts": matrix}, title, marked)


def weight_matrix(part: TablePart, title: str = "", marked: Cell | None = None) -> Matrices:
    name = WEIGHTINGS[part.weighting]
    printed = "{:,.0f}".format if part.weighting == "counts" else _two_places
    matrix = Matrix(name, part.weights, Scale.covering([part.weights]), printed)
    return Matrices(part.words, part.contexts, {"weights": matrix}, title or name, marked)


def cosine_matrix(
    word: str, others: Sequence[str], steps: Mapping[str, Floats], marked: Cell | None = None
) -> Matrices:
    """One word's cosine with each of the others (rows) after each step (columns)."""
    cosines = np.column_stack(list(steps.values()))
    matrix = Matrix("Cosine", cosines, Scale(-1, 1, palette="diverging"), _two_places)
    return Matrices(others, list(steps), {"cosines": matrix}, f"Cosine with “{word}”", marked)


def singular_values(counted: Counted) -> Options:
    """A bar for each value. Those that the vectors keep are coloured."""
    values, dim = counted.singular_values.round(3).tolist(), counted.settings.dim
    data = [
        {"value": value, "itemStyle": {"color": BLUE if place < dim else GREY}}
        for place, value in enumerate(values)
    ]
    bars = {"type": "bar", "name": "Singular value", "barCategoryGap": "10%", "data": data}
    places = list(range(1, len(values) + 1))
    x = x_axis("", type="category", data=places, axisLabel={"interval": len(values) // 11})
    room = grid(left=16 + 8 * len(f"{values[0]:,.0f}"), right=8, top=8, bottom=24)
    return chart([bars], x, y_axis("", splitNumber=2), grid=room, tooltip={"trigger": "axis"})


def _two_places(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−") if value else "0"
