"""A number opened into its formula, and the formula that every view shares: the cosine."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from lmcore import display
from lmcore.arrays import Floats, largest
from lmcore.term import Definition, Part, Term, constant, latex_number, named

PRODUCTS_SHOWN = 4


@dataclass(frozen=True, eq=False)
class Working:
    symbol: str  # LaTeX
    term: Term

    @property
    def value(self) -> float:
        return self.term.item()

    @property
    def lines(self) -> list[str]:
        """LaTeX: the formula, and then the same with its numbers."""
        steps = dict.fromkeys([self.term.numbers, latex_number(self.value)])
        return [f"{self.symbol} = {self.term.symbols}", "= " + " = ".join(steps)]

    @property
    def aligned(self) -> str:
        """The same lines as one formula, with one under the other."""
        body = r" \\[2ex] ".join(line.replace("= ", "&= ", 1) for line in self.lines)
        return rf"\begin{{aligned}} {body} \end{{aligned}}"

    @property
    def definitions(self) -> list[Definition]:
        """What each symbol stands for, once."""
        return list({entry.symbol: entry for entry in self.term.definitions}.values())

    def _repr_html_(self) -> str:
        rows = [(display.Formula(entry.latex), entry.meaning) for entry in self.definitions]
        return display.formulas(*self.lines) + display.table(["Where", ""], rows)


def cosine_working(u: Floats, v: Floats, name_of: Callable[[int], str]) -> Working:
    r"""The cosine of two rows, whose columns are named by `name_of`.

    >>> print(*cosine_working(np.array([3, 4]), np.array([2, 0]), str).lines)
    \cos(u, v) = \frac{u \cdot v}{\lVert u \rVert \cdot \lVert v \rVert} = \frac{6}{5 \cdot 2} = 0.6
    """
    u, v = u.astype(np.float64), v.astype(np.float64)
    dot = named(
        r"u \cdot v", u @ v, "the sum of the products", lambda: _largest_products(u, v, name_of)
    )
    first = named(r"\lVert u \rVert", np.linalg.norm(u), "the root of the sum of u's squares")
    second = named(r"\lVert v \rVert", np.linalg.norm(v), "the same for v")
    if not first.item() or not second.item():
        return Working(r"\cos(u, v)", named("0", 0, "a vector of zeros has no direction"))
    return Working(r"\cos(u, v)", dot / (first * second))


def _largest_products(u: Floats, v: Floats, name_of: Callable[[int], str]) -> Iterator[Part]:
    products = u * v
    shown = largest(np.abs(products), min(PRODUCTS_SHOWN, int(np.count_nonzero(products))) or 1)
    for column in shown.tolist():
        yield Part.of(name_of(column), constant(u[column]) * v[column])
    if others := np.count_nonzero(rest := np.delete(products, shown)):
        yield Part.of(f"{others:,} more", float(rest.sum()))
